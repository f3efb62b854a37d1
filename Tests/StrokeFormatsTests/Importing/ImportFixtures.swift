import StrokeFormats
import TestSupport
import Testing

extension ReadableFormat {
    /// The one drawing of a file.
    func onlyDrawing(_ bytes: some Sequence<UInt8>) throws -> Drawing {
        let drawings = try decode(Array(bytes)).drawings
        #expect(drawings.count == 1)
        return try #require(drawings.first)
    }

    /// What a repair would save, and the error that the file gets.
    func salvage(_ bytes: some Sequence<UInt8>) -> (drawings: [Drawing], error: Diagnostic?) {
        var (drawings, options) = ([Drawing](), ReadOptions())
        options.repairs = true
        let reading = Reading(options: options, fileName: nil) { drawings.append($1) }
        do {
            try split(Input(.memory(Array(bytes))), options: options) { try $0(reading) }
            return (drawings, reading.log.entries.first { $0.severity == .error })
        } catch {
            return (drawings, Diagnostic(error))
        }
    }

    /// Reads seeded cuts and changes of a file, each of which must end in drawings or a diagnostic, never in a trap.
    func expectToSurviveDamage(to file: some Sequence<UInt8>, rounds: Int = 300) {
        let whole = Array(file)
        var (random, refusals) = (SeededGenerator(seed: UInt64(whole.count)), 0)
        for round in 0..<rounds {
            var bytes = round % 4 == 0 ? Array(whole.prefix(.random(in: 1..<whole.count, using: &random))) : whole
            for _ in 0..<round % 4 {
                let values = [0, 0x7f, 0x80, 0xff, .random(in: 0...255, using: &random)] + Array("9e-,\"\n".utf8)
                bytes[.random(in: bytes.indices, using: &random)] = values.randomElement(using: &random) ?? 0
            }
            _ = match(bytes)
            if salvage(bytes).error != nil { refusals += 1 }
        }
        #expect(refusals > 0)
    }
}

extension Decoded {
    var losses: [String] { diagnostics.filter { $0.severity == .loss }.map(\.message) }
}

extension [UInt8] {
    static func littleEndian<Integer: FixedWidthInteger & BitwiseCopyable>(_ values: Integer...) -> [UInt8] {
        values.flatMap { Swift.withUnsafeBytes(of: $0.littleEndian) { [UInt8]($0) } }
    }

    static func floats(_ values: [Float]) -> [UInt8] { values.flatMap { littleEndian($0.bitPattern) } }

    static func varint(_ value: some BinaryInteger) -> [UInt8] {
        var buffer = ByteBuffer()
        buffer.append(varint: UInt64(value))
        return buffer.bytes
    }

    static func joined(_ parts: [UInt8]...) -> [UInt8] { parts.flatMap { $0 } }
}
