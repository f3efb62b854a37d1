/// Microsoft's Ink Serialized Format: raw, in Base64, or in a comment of a GIF.
package struct ISFFormat: WholeFileFormat {
    private static let base64Mark = "base64:"

    package let name = "isf"
    package let summary = "Microsoft Ink Serialized Format"
    package let fileExtensions = ["isf"]

    package init() {}

    /// The format has no mark, so a file fits if it decodes: to its stated end, or with ink up to a cut.
    package func match(_ probe: Probe) -> FormatMatch {
        guard let first = probe.head.first, first == 0 || "AGb".utf8.contains(first) else { return .no }
        if probe.starts(with: Self.base64Mark + "R0lGOD") && !probe.isWholeFile { return .plausible }
        guard let stream = Self.stream(in: probe.head) else { return .no }
        var decoder = ISFDecoder(reading: Reading(options: ReadOptions(), fileName: nil) { _, _ in })
        let isSound = (try? decoder.read(stream)) != nil
        let hasInk = decoder.drawing.strokes.contains { $0.count > 1 || isSound }
        return hasInk || isSound && decoder.byteCount == stream.count && probe.isWholeFile ? .plausible : .no
    }

    package func read(_ bytes: [UInt8], into reading: Reading) throws {
        guard let stream = Self.stream(in: bytes) else {
            let message = bytes.starts(with: "GIF8".utf8) ? "the GIF has no ink in a comment" : "the data is not ISF"
            throw Diagnostic(.malformed, message, at: .byte(0))
        }
        var decoder = ISFDecoder(reading: reading)
        try reading.salvaging {
            try decoder.read(stream)
        } then: {
            try reading.emit(decoder.drawing, isDamaged: $0)
        }
    }

    private static func stream(in bytes: [UInt8]) -> [UInt8]? {
        var bytes = bytes
        if bytes.starts(with: base64Mark.utf8) {
            bytes = Base64.decode(bytes.dropFirst(base64Mark.count))
        } else if bytes.first == UInt8(ascii: "A"), !bytes.prefix(32).contains(where: { $0 <= 0x20 || $0 == 0x2c }) {
            bytes = Base64.decode(bytes)
        }
        if bytes.starts(with: "GIF8".utf8) { return try? comment(inGIF: bytes) }
        return bytes.first == 0 ? bytes : nil
    }

    /// Returns the first comment that starts as ISF does, as far as the file goes.
    private static func comment(inGIF bytes: [UInt8]) throws -> [UInt8]? {
        var reader = ByteReader(bytes)
        func skipPalette(after headerSize: Int, then trailerSize: Int) throws {
            try reader.skip(byteCount: headerSize)
            let flags = try reader.readByte()
            try reader.skip(byteCount: trailerSize + (flags < 0x80 ? 0 : 6 << Int(flags & 7)))
        }
        try skipPalette(after: 10, then: 2)
        while true {
            var isComment = false
            switch try reader.readByte() {
            case 0x21: isComment = try reader.readByte() == 0xfe
            case 0x2c: try skipPalette(after: 8, then: 1)
            default: return nil
            }
            var content: [UInt8] = []
            while let size = try? reader.readByte(), size > 0 {
                let block = try reader.take(byteCount: min(Int(size), reader.remainingCount))
                if isComment { content += block }
            }
            if content.first == 0 { return content }
        }
    }
}
