/// Wacom's Universal Ink Model 3.0 and 3.1: protobuf messages in a RIFF file.
package struct UIMFormat: WholeFileFormat {
    package let name = "uim"
    package let summary = "Wacom Universal Ink Model"
    package let fileExtensions = ["uim"]

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch { Self.hasMagic(probe.head) ? .certain : .no }

    private static func hasMagic(_ bytes: [UInt8]) -> Bool {
        bytes.starts(with: "RIFF".utf8) && bytes.dropFirst(8).starts(with: "UINKHEAD".utf8)
    }

    package func read(_ bytes: [UInt8], into reading: Reading) throws {
        var reader = ByteReader(bytes)
        try reader.skip(byteCount: 4)
        let size = Int(try reader.read(UInt32.self))
        try reader.skip(byteCount: 8)
        guard Self.hasMagic(bytes) else {
            throw Diagnostic(.malformed, "the data is not a Universal Ink Model", at: .byte(0))
        }
        let head = Array(try reader.take(byteCount: try reader.read(UInt32.self)))
        guard head.count >= 3, head[0] == 3 else {
            throw Diagnostic(.unsupportedVersion, "only Universal Ink Model 3 is known", at: .byte(20))
        }
        if head[1] > 1 { reading.warn(.unknownValue, "Universal Ink Model 3.\(head[1]) is read as 3.1") }
        var chunks: [String: ProtobufMessage] = [:]
        var decoder = UIMDecoder(reading: reading, isFirstVersion: head[1] == 0)
        try reading.salvaging {
            var damage: (any Error)?
            do { try readChunks(&reader, head: head, end: size + 8, into: &chunks, for: reading) } catch {
                damage = error
            }
            try decoder.read(chunks)
            if let damage { throw damage }
        } then: {
            try reading.emit(decoder.finish(), isDamaged: $0)
        }
    }

    private func readChunks(
        _ reader: inout ByteReader, head: [UInt8], end: Int, into chunks: inout [String: ProtobufMessage],
        for reading: Reading
    ) throws {
        // From 3.1 on, the head describes each later chunk in eight bytes.
        var descriptions = head.dropFirst(4)
        while reader.offset + reader.offset % 2 < end {
            try reader.skip(byteCount: reader.offset % 2)
            let name = String(decoding: try reader.take(byteCount: 4), as: UTF8.self)
            let size = Int(try reader.read(UInt32.self))
            let description = Array(descriptions.prefix(8))
            descriptions = descriptions.dropFirst(8)
            if !["DATA", "PRPS", "INPT", "BRSH", "INKD", "KNWG", "INKS"].contains(name) {
                reading.leftOut("chunks named \(name.quoted)")
            } else if description.count == 8 && (description[3] > 1 || description[4] != 0) {
                throw reader.error(.unsupportedFeature, "the chunk \(name.quoted) is compressed or is not protobuf")
            } else {
                chunks[name] = ProtobufMessage(salvaging: reader.rest.prefix(size))
            }
            try reader.skip(byteCount: size)
            if let damage = chunks[name]?.damage { throw damage }
        }
    }
}
