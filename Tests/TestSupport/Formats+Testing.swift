@_exported import StrokeCore
@_exported import SyntheticInk

/// What one reader made of some bytes, before validation.
package struct Decoded {
    package var header = Header()
    package var drawings: [Drawing] = []
    package var diagnostics: [Diagnostic] = []
}

extension ReadableFormat {
    package func decode(_ bytes: [UInt8], options: ReadOptions = ReadOptions()) throws -> Decoded {
        var decoded = Decoded()
        let reading = Reading(options: options, fileName: nil) { decoded.drawings.append($1) }
        try split(Input(.memory(bytes)), options: options) { try $0(reading) }
        decoded.header = reading.header
        decoded.diagnostics = reading.log.entries
        return decoded
    }

    package func decode(_ text: String, options: ReadOptions = ReadOptions()) throws -> Decoded {
        try decode(Array(text.utf8), options: options)
    }

    package func match(_ bytes: some Sequence<UInt8>) -> FormatMatch {
        match(Probe(head: Array(bytes), isWholeFile: true))
    }
}

/// What one writer made of some drawings.
package struct Encoded {
    package var bytes: [UInt8] = []
    package var diagnostics: [Diagnostic] = []
    package var text: String { String(decoding: bytes, as: UTF8.self) }
}

extension WritableFormat {
    package func encode(
        _ drawings: [Drawing], header: Header = Header(), options: WriteOptions = WriteOptions(), jobs: Int = 1
    ) throws -> Encoded {
        var encoded = Encoded()
        let writing = Writing(header: header, options: options, jobs: jobs) { encoded.bytes += $0 }
        var writer = try makeWriter(for: writing)
        try writer.write(drawings)
        try writer.finish()
        try writing.flush()
        encoded.diagnostics = writing.log.entries
        return encoded
    }
}
