/// The native format with a whole document on each line.
package struct JSONLinesFormat: LineFormat, WritableFormat {
    package let name = "jsonl"
    package let summary = "StrokeKit JSON Lines"
    package let fileExtensions = ["stroke.jsonl", "jsonl"]
    package let holds = Features.all
    package let holdsManyDrawings = true

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch {
        if probe.json?.array?.first?["format"] == "stroke" { return .certain }
        return probe.hasTextAfterJSON ? JSONFormat.matchFirstValue(probe) : .no
    }

    package func readRecord(_ reader: inout JSONReader, into reading: Reading) throws {
        try JSONFormat.readDocument(&reader, into: reading)
    }

    package func makeWriter(for writing: Writing) -> any DrawingWriter {
        var opening = ByteBuffer()
        opening.append(jsonOpening: writing.header)
        return Writer(writing: writing, opening: opening.bytes)
    }

    private struct Writer: DrawingWriter {
        let writing: Writing
        let opening: [UInt8]
        var hasDrawings = false

        mutating func write(_ drawings: [Drawing]) throws {
            hasDrawings = hasDrawings || !drawings.isEmpty
            try writing.write(encoding: { [opening] in
                var buffer = ByteBuffer()
                for drawing in drawings {
                    buffer.append(bytes: opening)
                    buffer.append(json: drawing)
                    buffer.append("]}\n")
                }
                return buffer.bytes
            })
        }

        func finish() throws {
            if !hasDrawings { try writing.write(opening + "]}\n".utf8) }
        }
    }
}
