import FuzzHarness
import StrokeKit
import TestSupport
import Testing

private let registry = FormatRegistry.standard
private let roundTrips = registry.writers.map { $0.name }.filter { name in registry.readers.contains { $0.name == name }
}

/// Whole numbers from 0 to 255, which every format can hold.
private let ink = Drawing([
    Stroke(x: [10, 40, 90, 120], y: [20, 80, 30, 70], t: [0, 16, 33, 50]), Stroke(x: [200], y: [100], t: [300]),
    Stroke(x: [150, 180], y: [40, 45], t: [500, 520]),
])

private func file(_ drawing: Drawing, as format: String) throws -> [UInt8] {
    Array(try Document([drawing]).data(as: format) { _ in })
}

@Test(arguments: roundTrips)
func whatIsWrittenIsDetectedAndComesBackWithItsDots(format: String) throws {
    let bytes = try file(ink, as: format)
    let content = try registry.unwrap(Input(.memory(bytes)), Limits())
    // One line is both a JSON document and JSON Lines.
    #expect(try registry.detect(content.probe(), fileName: nil).name == (format == "jsonl" ? "json" : format))
    let back = try #require(Document(bytes: bytes).drawings.first).strokes
    try #require(back.count == 3)
    #expect(back[0].samples.x == ink.strokes[0].samples.x && back[0].samples.y == ink.strokes[0].samples.y)
    #expect(Set(back[1].map(\.point)) == [Point(x: 200, y: 100)])
    #expect(back[2].map(\.point) == ink.strokes[2].map(\.point))
}

@Test(arguments: roundTrips.filter { $0 != "svg" })
func whatAFormatClaimsToHoldComesBackOrIsReported(format: String) throws {
    var page = Document.everything.drawings[0]
    page.strokes[0].samples[.tiltX] = [10, 20, 30]
    var (document, losses) = (Document([page], metadata: ["title": "T"]), [String]())
    document.header.unknownFields = ["later": true]
    let bytes = try document.data(as: format) { losses.append($0.message) }
    let back = try Document(bytes: bytes)
    let used = Features(usedBy: page).union(Features(usedBy: document.header))
    let kept = back.drawings.reduce(Features(usedBy: back.header)) { $0.union(Features(usedBy: $1)) }
    let holds = try registry.writer(named: format).holds
    #expect(used.subtracting(holds).names.allSatisfy { name in losses.contains { $0.contains(name) } })
    // A format that holds a feature only in part says so in a loss of its own.
    let hasOwnLosses = losses.count > 1
    #expect((hasOwnLosses ? [] : used.intersection(holds).subtracting(kept).names) == [])
}

@Test(arguments: roundTrips)
func emptyInkComesBackEmpty(format: String) throws {
    var options = ReadOptions()
    options.format = format
    #expect(try Document(bytes: file(Drawing(), as: format), options: options).drawings.allSatisfy(\.strokes.isEmpty))
}

@Test(arguments: roundTrips.filter { $0 != "csv" && $0 != "tsv" })
func aCutFileIsRefused(format: String) throws {
    let bytes = try file(ink, as: format)
    for length in stride(from: 1, to: bytes.count - 3, by: 7) {
        #expect(failure { try Document(bytes: bytes[..<length]) } != nil, "\(length) of \(bytes.count)")
    }
}

@Test(arguments: [
    "# Notes\n\nNo ink here.\n", #"{"name":"app","version":"1.0"}"#, "name,age\nA,3\n", "<html></html>",
    "\u{89}PNG\r\n",
])
func otherFilesFitNoFormat(text: String) {
    #expect(failure { try Document(bytes: text.utf8) }?.code == .unknownFormat)
}

@Test(arguments: roundTrips)
func mutatedFilesEndInAnAnswer(format: String) throws {
    var random = SeededGenerator(seed: 9)
    let written = try file(Document.everything.drawings[0], as: format)
    let original = try registry.unwrap(Input(.memory(written)), Limits()).readToEnd(within: Limits())
    #expect(exercise(original, format: format) <= 1)
    var opened = 0
    for turn in 0..<150 {
        var bytes = original
        for _ in 0...turn % 3 {
            bytes[.random(in: bytes.indices, using: &random)] =
                Array("\0\u{7f}9e-.,1\"".utf8).randomElement(using: &random) ?? 0
        }
        opened += exercise(bytes, format: format)
    }
    #expect(opened > 0, "no mutation got past the first checks")
}

@Test func anAppCanRegisterAFormatOfItsOwn() throws {
    struct Taps: WholeFileFormat, SingleDrawingFormat {
        let name = "taps"
        let summary = "One byte for each tap"
        let fileExtensions = ["taps"]
        let holds: Features = []

        func match(_ probe: Probe) -> FormatMatch { probe.starts(with: "TAPS") ? .certain : .no }

        func read(_ bytes: [UInt8], into reading: Reading) throws {
            try reading.emit(Drawing(bytes.dropFirst(4).map { Stroke(x: [Double($0)], y: [0]) }))
        }

        func encode(_ drawing: Drawing, for writing: Writing) -> [UInt8] {
            "TAPS".utf8 + drawing.strokes.map { UInt8($0[0].x) }
        }
    }
    var formats = FormatRegistry.standard
    formats.register(Taps())
    var document = try Document(bytes: "TAPSab".utf8, formats: formats)
    #expect(try Array(document.data(as: "taps", formats: formats)) == Array("TAPSab".utf8))
    document.drawings[0].id = "a"
    #expect(failure { try document.data(as: "taps", formats: formats) }?.message == "taps does not hold drawing ids")
}

@Test func aDocumentIsSavedByItsNameWholeOrNotAtAll() throws {
    let folder = try Folder()
    try Document.everything.write(to: folder.url("a.stroke.jsonl.gz"))
    #expect(try folder.bytes("a.stroke.jsonl.gz").starts(with: [0x1f, 0x8b]))
    #expect(try Document(contentsOf: folder.url("a.stroke.jsonl.gz")) == .everything)
    #expect(failure { try Document.everything.write(to: folder.url("a.ndjson")) }?.code == .notExported)
    #expect(folder.files() == ["a.stroke.jsonl.gz"])
}
