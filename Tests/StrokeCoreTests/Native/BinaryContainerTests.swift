import TestSupport
import Testing

@testable import StrokeCore

private let drawings = (0..<12).map { (number: UInt64) in
    var drawing = Drawing.handwriting(seed: number, strokes: 2, samplesPerStroke: 6)
    drawing.id = "d\(number)"
    return drawing
}

/// A file with a block for every three drawings, and so with an index.
private func indexedFile() throws -> [UInt8] {
    var bytes: [UInt8] = []
    let writer = try BinaryWriter(Writing(header: Header(metadata: ["title": "T"])) { bytes += $0 })
    for start in stride(from: 0, to: drawings.count, by: 3) { try writer.write(Array(drawings[start..<start + 3])) }
    try writer.finish()
    return bytes
}

private func blocks(of bytes: [UInt8]) throws -> [Chunk] {
    try FileLayout(.memory(bytes), limits: Limits()).blocks.compactMap(\.chunk)
}

@Test func everyCutIsToldAsACutAndRepairKeepsTheWholeBlocks() throws {
    let bytes = try indexedFile()
    let ends = try blocks(of: bytes).map(\.end)
    for length in 1..<bytes.count {
        #expect(failure { try Document(native: bytes[..<length]) }?.code == .truncated, "\(length)")
        let kept = try? Document(native: bytes[..<length], options: .repairing).drawings
        #expect(kept ?? [] == Array(drawings.prefix(3 * ends.count { $0 <= length })))
    }
}

@Test func everyFlippedBitIsToldAsCorruption() throws {
    var bytes = try Document([drawings[0]]).bytes(as: "stroke")
    for bit in 0..<bytes.count * 8 {
        bytes[bit / 8] ^= 1 << (bit % 8)
        #expect(failure { try Document(native: bytes) }?.code == (bit < 64 ? .malformed : .checksumMismatch), "\(bit)")
        bytes[bit / 8] ^= 1 << (bit % 8)
    }
}

@Test(arguments: [2, 6, 30], [false, true])
func repairGoesOnAfterADamagedBlockAndNamesTheLoss(offset: Int, removesBytes: Bool) throws {
    var bytes = try indexedFile()
    let place = try blocks(of: bytes)[1].offset + offset
    if removesBytes { bytes.removeSubrange(place..<place + 20) } else { bytes[place] ^= 0xff }
    let repaired = try Document(native: bytes, options: .repairing)
    #expect(repaired.drawings == Array(drawings[..<3]) + Array(drawings[6...]))
    #expect(repaired.header.metadata == ["title": "T"])
    #expect(repaired.diagnostics.last?.message == "drawings 4 to 6 are lost")
}

@Test func aRemovedLastBlockAndADamagedIndexAreNoticed() throws {
    var bytes = try indexedFile()
    let last = try blocks(of: bytes)[3]
    #expect(failure { try Document(native: bytes[..<last.offset] + bytes[last.end...]) }?.code == .malformed)
    bytes[last.end + 20] ^= 1
    #expect(failure { try Document(native: bytes) }?.code == .checksumMismatch)
}

@Test(arguments: [
    (Selection(numbers: [8...9]), [7, 8]), (Selection(numbers: [12...99], ids: ["d6", "none"]), [6, 11]),
])
func aSelectionReadsOnlyItsBlocks(selection: Selection, expected: [Int]) throws {
    var bytes = try indexedFile()
    for block in try blocks(of: bytes).prefix(2) {
        bytes.replaceSubrange(block.offset..<block.end, with: repeatElement(7, count: block.end - block.offset))
    }
    var options = ReadOptions()
    options.selection = selection
    #expect(try Document(native: bytes, options: options).drawings == expected.map { drawings[$0] })
}

@Test func theIndexHoldsTheSummary() throws {
    let index = try FileIndex.find(in: .memory(indexedFile()), limits: Limits())?.index
    #expect(index?.summary == drawings.reduce(into: InkSummary()) { $0.add(InkSummary($1)) })
}

@Test(arguments: [
    (header: [1, 9] + #"{"later":1}"#.utf8, chunk: "note", code: Diagnostic.Code?.none),
    ([1, 9], "MESH", .unsupportedFeature),
    ([1, 9] + #"{"requires":["mesh"]}"#.utf8, "note", .unsupportedFeature),
    ([2, 0, 0xff], "note", .unsupportedVersion),
])
func filesFromTheFuture(header: [UInt8], chunk: String, code: Diagnostic.Code?) throws {
    var file = ByteBuffer()
    file.append(bytes: Chunk.magic)
    try file.append(chunk: .header, payload: header)
    try file.append(chunk: Chunk.Kind(chunk), payload: [1, 2, 3])
    try file.append(commitAt: file.count)
    let bytes = file.bytes
    #expect(failure { try Document(native: bytes) }?.code == code)
    #expect(failure { try Document(native: bytes, options: .repairing) }?.code == code)
}

@Test func aHugeDrawingIsCutIntoChunksWhateverTheThreads() throws {
    var random = SeededGenerator(seed: 1)
    let noise = (0..<45_000).map { _ in Double.random(in: 0...1, using: &random) }
    let ink = [
        drawings[0], Drawing([Stroke(x: noise, y: noise, brush: Brush(.marker)), drawings[1].strokes[0]], id: "huge"),
        drawings[2],
    ]
    let bytes = try BinaryFormat().encode(ink, jobs: 4).bytes
    #expect(try bytes == BinaryFormat().encode(ink).bytes)
    #expect(try Document(native: bytes).drawings == ink)
    let chunks = try FileLayout(.memory(bytes), limits: Limits()).blocks.flatMap {
        [$0.chunk?.length ?? 0] + $0.continuations.map(\.length)
    }
    #expect(chunks.max() ?? 0 < 320 << 10)
}
