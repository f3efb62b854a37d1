import TestSupport
import Testing

@testable import StrokeCore

@Test(arguments: [0, 1, 4, 5, 40, 511, 512, 513, 515, 5000], [0, 1, 5, 44, 49, 64])
func streamsComeBack(count: Int, bits: Int) throws {
    var random = SeededGenerator(seed: UInt64(count + bits))
    let values = (0..<count).map { (index: Int) -> UInt64 in
        let shift: Int = 64 - bits + index / 50 % 3 * 9
        return index % 97 == 96 && bits == 64 ? .max : random.next() >> shift
    }
    var buffer = ByteBuffer()
    buffer.append(stream: values)
    var reader = StreamReader(buffer.bytes[...])
    #expect(try reader.readStream(count: count) == values)
    #expect(reader.bytes.isAtEnd)
}

@Test func checksumIsTheCRCOfPNG() {
    #expect(Checksum.of(Array("123456789".utf8)[...]) == 0xcbf4_3926)
    #expect(Checksum.of(Array("The quick brown fox jumps over the lazy dog".utf8)[...]) == 0x414f_a339)
}

/// Kinds of numbers that real files hold, each made from the same whole numbers, and the bits a value may take.
private let kinds: [(name: String, bits: Double, value: @Sendable (Double) -> Double)] = [
    ("whole", 4, { $0 }), ("decimal", 4, { $0 / 100 }), ("float of a decimal", 4, { Double(Float($0 / 1000)) }),
    ("shifted", 4, { $0 + Double(Float(0.2)) }), ("over 255", 4, { $0 / 255 }),
    ("float over 255", 4, { Double(Float($0 / 255)) }),
    ("common factor", 4, { 1.7e12 + $0 * 8.25 }), ("negative zero", 4, { -($0 - 2000) }),
    ("rounded grid", 6.5, { ($0 * 4_047_619.047).rounded() / 1e8 }), ("constant", 0.5, { _ in 7.5 }),
    ("decimal from an odd origin", 8, { 5.123_456_789_012_345 + ($0 - 2000) * 0.37 }),
    ("palette", 9, { ($0.truncatingRemainder(dividingBy: 64) + 0.1).squareRoot() }),
    ("float", 21, { Double(Float($0.squareRoot())) }), ("double", 52, { $0.squareRoot() }),
    (
        "extremes", 66,
        {
            [.leastNonzeroMagnitude, -.greatestFiniteMagnitude, .greatestFiniteMagnitude, -0.0, 0x1p62, $0][Int($0) % 6]
        }
    ),
]

@Test(arguments: kinds.indices)
func valuesComeBackBitForBitAndSmall(kind: Int) throws {
    var random = SeededGenerator(seed: 5)
    let strokes = (0..<60).map { _ in
        var (position, speed) = (2000.0, 0.0)
        let values = (0..<50).map { _ in
            defer { (speed, position) = (speed + Double(Int.random(in: -2...2, using: &random)), position + speed) }
            return kinds[kind].value(abs(position))
        }
        return Stroke(x: values, y: values)
    }
    let bytes = try Document([Drawing(strokes)]).bytes(as: "stroke")
    let back = try Document(native: bytes).drawings[0].strokes
    #expect(back.map { $0.samples.x.map(\.bitPattern) } == strokes.map { $0.samples.x.map(\.bitPattern) })
    #expect(Double(bytes.count * 8) / 6000 <= kinds[kind].bits, "\(kinds[kind].name)")
}

@Test func randomMixturesComeBack() throws {
    var random = SeededGenerator(seed: 6)
    for _ in 0..<40 {
        let drawings = (0..<random.next() % 4).map { _ in
            Drawing(
                (0..<random.next() % 5).map { _ in
                    let count = Int(random.next() % 24)
                    func column() -> [Double] {
                        let kind = kinds[Int(random.next() % UInt64(kinds.count))]
                        return (0..<count).map { _ in kind.value(Double(random.next() % 3000)) }
                    }
                    return Stroke(
                        x: column(), y: column(), t: count % 2 == 0 ? column() : nil,
                        pressure: count % 3 == 0 ? column() : nil)
                })
        }
        #expect(
            try Document(native: Document(drawings).bytes(as: "stroke")).bytes(as: "json")
                == Document(drawings).bytes(as: "json"))
    }
}

@Test func validatingABlockInPlaceFindsWhatValidatingItsDrawingsFinds() throws {
    var odd = Document.everything.drawings[0]
    (odd.strokes[0].samples.t, odd.strokes[0].samples.pressure, odd.strokes[3].samples.y) = (
        [9, 8, 7], [0, 1, 2], [70, 200]
    )
    (odd.strokes[1].id, odd.strokes[2].layer) = ("s1", 9)
    let bytes = try BinaryFormat().encode([odd, Drawing(), Drawing([Stroke(x: [1, 2], y: [.nan, 1])])]).bytes
    let logs = try [ReadOptions.Demand.drawings, .verdicts].map { demand in
        var options = ReadOptions()
        options.demand = demand
        return try Source(Input(.memory(bytes)), formats: .native, options: options).read(jobs: 1) { _, _ in }.log
            .entries
    }
    #expect(
        logs[0].map(\.code) == [
            .timeStepsBack, .outOfRange, .repeatedID, .danglingReference, .offCanvas, .noInk, .nonFinite,
        ])
    #expect(logs[1] == logs[0])
}

@Test func aTapIsSmall() throws {
    #expect(try Document([Drawing([Stroke(x: [5], y: [5])])]).bytes(as: "stroke").count <= 100)
}

@Test func inkThatCodesToNothingIsPaddedSoThatItOpens() throws {
    var dot = Stroke(x: [0], y: [0])
    dot.metadata["note"] = .string(String(repeating: "a", count: 5000))
    let flat = Stroke(x: Array(repeating: 1, count: 50_000), y: Array(repeating: 1, count: 50_000))
    let document = Document(
        [Drawing([flat] + Array(repeating: dot, count: 200))] + Array(repeating: Drawing(), count: 500))
    #expect(try Document(native: document.bytes(as: "stroke")) == document)
}

@Test func aBlockCannotClaimMoreThanItsSizeAllows() throws {
    var body = ByteBuffer()
    body.append(bytes: [0, 1] as [UInt8])
    body.append(compressing: Array("[[{}],[{}]]".utf8))
    for stream: [UInt64] in [[1], [1], [1 << 40]] { body.append(stream: stream) }
    var file = ByteBuffer()
    try file.append(binaryOpening: Header())
    try file.append(chunk: .block, payload: body.bytes)
    try file.append(commitAt: file.count)
    let bytes = file.bytes
    #expect(failure { try Document(native: bytes) }?.message == "a block claims to hold more than its size allows")
}
