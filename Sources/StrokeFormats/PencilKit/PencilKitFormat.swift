/// What `PKDrawing.dataRepresentation()` returns, raw or in Base64. Apple publishes no specification of it.
package struct PencilKitFormat: WholeFileFormat {
    private static let magic: [UInt8] = [0x77, 0x72, 0x64, 0xf0]

    package let name = "pencilkit"
    package let summary = "Apple PencilKit drawing data"
    package let fileExtensions = ["drawing", "pkdrawing"]

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch {
        if probe.head.starts(with: Self.magic) || Self.isBase64(probe.head) { return .certain }
        guard probe.head.starts(with: [0x08, 0x00, 0x12]) else { return .no }
        // The legacy container has no mark, but its table of inks comes early.
        return probe.contains("com.apple.ink.") ? .certain : .no
    }

    /// `JSONEncoder` writes a drawing as a string in quotation marks.
    private static func isBase64(_ bytes: [UInt8]) -> Bool {
        bytes.drop { $0.isWhitespace || $0 == UInt8(ascii: "\"") }.starts(with: "d3Jk8".utf8)
    }

    package func read(_ bytes: [UInt8], into reading: Reading) throws {
        let bytes = Self.isBase64(bytes) ? Base64.decode(bytes) : bytes
        var decoder = PencilKitDecoder(reading: reading, byteCount: bytes.count)
        try reading.salvaging {
            guard bytes.starts(with: Self.magic) else {
                let file = ProtobufMessage(salvaging: bytes[...])
                let wrapper = file.salvaging(2)
                try decoder.read(wrapper.salvaging(3), isLegacy: true)
                if let damage = file.damage ?? wrapper.damage { throw damage }
                guard wrapper.has(3) else {
                    throw Diagnostic(.malformed, "the data is not a PencilKit drawing", at: .byte(0))
                }
                return
            }
            var reader = ByteReader(bytes.dropFirst(Self.magic.count))
            let version = try reader.read(UInt16.self)
            if version > 2 { reading.warn(.unknownValue, "PencilKit version \(version) is read as version 2") }
            let message = ProtobufMessage(salvaging: reader.rest)
            try decoder.read(message, isLegacy: false)
            // The drawing's clock and id follow the last stroke, so a cut between two strokes shows too.
            if !message.has(7) && !message.has(8) {
                reading.warn(.irregular, "the drawing lacks its closing fields, so it may be cut")
            }
        } then: {
            try reading.emit(decoder.finish(), isDamaged: $0)
        }
    }
}
