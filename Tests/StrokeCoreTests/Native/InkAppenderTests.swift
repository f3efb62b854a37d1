import Foundation
import TestSupport
import Testing

private let strokes = Drawing.handwriting(seed: 1, strokes: 4, samplesPerStroke: 8).strokes

private func start(of stroke: Stroke, count: Int) -> Stroke {
    Stroke(stroke.samples.mapColumns { Array($1.prefix(count)) })
}

/// Appends in several ways, and returns the file's size and content after each flush.
private func writeJournal(at url: URL) throws -> [(size: Int, drawings: [Drawing])] {
    let appender = try InkAppender(at: url)
    var history: [(size: Int, drawings: [Drawing])] = []
    func flush(expecting drawings: [[Stroke]]) throws {
        try appender.flush()
        history.append((try Data(contentsOf: url).count, drawings.map { Drawing($0) }))
    }
    try flush(expecting: [])
    try appender.append(strokes[0])
    try flush(expecting: [[strokes[0]]])
    try appender.append(Drawing())
    try appender.append(start(of: strokes[1], count: 3), isFinished: false)
    try flush(expecting: [[strokes[0]], [start(of: strokes[1], count: 3)]])
    try appender.append(strokes[2], toDrawing: 0)
    try appender.append(start(of: strokes[1], count: 5), isFinished: false)
    try appender.append(strokes[1])
    try appender.append(strokes[3])
    try flush(expecting: [[strokes[0], strokes[2]], [strokes[1], strokes[3]]])
    return history
}

@Test func aCutAtAnyByteLosesOnlyWhatWasNotFlushed() throws {
    let folder = try Folder()
    let history = try writeJournal(at: folder.url("whole"))
    let bytes = try folder.bytes("whole")
    for length in 0...bytes.count {
        try folder.save("cut", bytes[..<length])
        let expected = history.last { $0.size <= length }
        #expect(try InkAppender(at: folder.url("cut")).droppedByteCount == length - (expected?.size ?? length))
        #expect(try Document(native: folder.bytes("cut")).drawings == expected?.drawings ?? [])
    }
}

@Test func appendingLeavesTheOldBytesAsTheyAre() throws {
    let folder = try Folder()
    var book = Document((0..<3).map { .handwriting(seed: $0) })
    let before = try book.bytes(as: "stroke")
    try folder.save("book", before + repeatElement(0, count: 40))
    try InkAppender(at: folder.url("book")).append(strokes[0], toDrawing: 1)
    book.drawings[1].strokes.append(strokes[0])
    #expect(try folder.bytes("book").starts(with: before))
    #expect(try Document(native: folder.bytes("book")) == book)
}

@Test func anAppenderNeverDropsWhatRepairCouldSave() throws {
    let folder = try Folder()
    let history = try writeJournal(at: folder.url("journal"))
    var corrupt = try folder.bytes("journal")
    corrupt[history[1].size + 5] ^= 1
    let uncommitted = Array(try Document([Drawing(strokes)]).bytes(as: "stroke").dropLast(3))
    for (bytes, code) in [
        (corrupt, Diagnostic.Code.checksumMismatch), (uncommitted, .truncated), (Array("notes".utf8), .malformed),
    ] {
        try folder.save("bad", bytes)
        #expect(failure { try InkAppender(at: folder.url("bad")) }?.code == code)
        #expect(try folder.bytes("bad") == bytes)
    }
}

@Test func misuseIsRefused() throws {
    let folder = try Folder()
    let appender = try InkAppender(at: folder.url("a"))
    #expect(failure { try InkAppender(at: folder.url("a")) }?.code == .writeFailed)
    #expect(failure { try appender.append(strokes[0], toDrawing: 4) }?.code == .usage)
    #expect(failure { try appender.append(Stroke(x: [1], y: [])) }?.code == .raggedColumns)
    try appender.append(strokes[0], isFinished: false)
    #expect(failure { try appender.append(strokes[1]) }?.code == .usage)
}

@Test(arguments: [1, 4, 9])
func aKilledProcessKeepsAllThatItFlushed(strokeCount: Int) throws {
    let (folder, process, messages) = (try Folder(), Process(), Pipe())
    process.executableURL = builtProducts.appendingPathComponent("Journal")
    process.arguments = [folder["journal"], "100000"]
    process.standardError = messages
    try process.run()
    var confirmed = 0
    while confirmed < strokeCount, case let more = messages.fileHandleForReading.availableData, !more.isEmpty {
        confirmed += more.count { $0 == 0x0a }
    }
    kill(process.processIdentifier, SIGKILL)
    process.waitUntilExit()
    #expect(process.terminationReason == .uncaughtSignal)

    _ = try InkAppender(at: folder.url("journal"))
    let kept = try Document(native: folder.bytes("journal")).drawings[0].strokes
    #expect(kept.count >= confirmed)
    #expect(kept.prefix(confirmed).allSatisfy { $0.count == 60 })
}
