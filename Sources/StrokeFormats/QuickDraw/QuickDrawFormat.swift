/// Google's Quick, Draw! rows: `word` is the label, `key_id` the id, and every other key is metadata.
package struct QuickDrawFormat: LineFormat, WritableFormat {
    package let name = "quickdraw"
    package let summary = "Quick, Draw! ndjson, raw or simplified"
    package let fileExtensions = ["ndjson"]
    package let holds: Features = [.time, .curves, .drawingIDs, .drawingMetadata]
    package let holdsManyDrawings = true

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch {
        guard let row = probe.json?.array?.first ?? probe.json, let strokes = row["drawing"]?.array else { return .no }
        if row["word"] != nil || row["key_id"] != nil { return .certain }
        return strokes.first?.array?.first?.array != nil ? .plausible : .no
    }

    package func readRecord(_ reader: inout JSONReader, into reading: Reading) throws {
        try reading.emit(readRow(&reader))
    }

    private func readRow(_ reader: inout JSONReader) throws -> Drawing {
        var (members, strokes, id) = ([JSONObject.Member](), [Stroke]?.none, String?.none)
        members.reserveCapacity(4)
        try reader.readObject { reader, key in
            if key == "drawing" {
                strokes = try readStrokes(&reader)
            } else if try key == "key_id" && reader.peek() == .string {
                id = try reader.readString()
            } else {
                members.append((key, try reader.readValue()))
            }
        }
        guard let strokes else { throw Diagnostic.missing("drawing") }
        if !members.contains(where: { $0.key == "label" }), let word = members.firstIndex(where: { $0.key == "word" }) {
            members[word].key = "label"
        }
        return Drawing(strokes, id: id, metadata: JSONObject(members))
    }

    private func readStrokes(_ reader: inout JSONReader) throws -> [Stroke] {
        var strokes: [Stroke] = []
        strokes.reserveCapacity(8)
        try reader.readArray { reader in
            var (samples, count) = (Samples(), 0)
            try reader.readArray { reader in
                switch count {
                case 0: samples.x = try reader.readDoubles()
                case 1: samples.y = try reader.readDoubles()
                case 2: samples.t = try reader.readDoubles()
                default: try reader.skipValue()
                }
                count += 1
            }
            guard count == 2 || count == 3 else {
                let message = "a stroke must have 2 or 3 arrays (x, y, time), but has \(count)"
                throw Diagnostic(.invalidValue, message, at: .path("drawing[\(strokes.count)]"))
            }
            strokes.append(Stroke(samples, curve: Self.curve(of: samples)))
        }
        return strokes
    }

    /// Rows without time are simplified down to their corners.
    private static func curve(of samples: Samples) -> Stroke.Curve { samples.t == nil ? .linear : .midpoint }

    package func makeWriter(for writing: Writing) -> any DrawingWriter { Writer(writing: writing) }

    private struct Writer: DrawingWriter {
        let writing: Writing

        func write(_ drawings: [Drawing]) throws {
            for drawing in drawings {
                if drawing.strokes.contains(where: { $0.curve != curve(of: $0.samples) && $0.count > 2 }) {
                    writing.reportLoss("quickdraw draws timed strokes smooth and others straight, whatever their curve")
                }
                if drawing.metadata["drawing"] != nil || drawing.metadata["key_id"] != nil && drawing.id != nil {
                    writing.reportLoss("quickdraw has its own use for the metadata keys \"drawing\" and \"key_id\"")
                }
            }
            try writing.write(encoding: {
                var buffer = ByteBuffer()
                for drawing in drawings { buffer.append(row: drawing) }
                return buffer.bytes
            })
        }

        func finish() {}
    }
}

extension ByteBuffer {
    fileprivate mutating func append(row drawing: Drawing) {
        let hasWord = drawing.metadata["word"] != nil
        var fields = JSONObject(drawing.metadata.members.map { ($0 == "label" && !hasWord ? "word" : $0, $1) })
        fields["drawing"] = nil
        if let id = drawing.id { fields["key_id"] = .string(id) }
        append("{")
        append(jsonMembers: fields)
        append(fields.isEmpty ? "\"drawing\":[" : ",\"drawing\":[")
        for (index, stroke) in drawing.strokes.enumerated() {
            append(index == 0 ? "[" : ",[")
            append(jsonNumbers: stroke.samples.x)
            append(",")
            append(jsonNumbers: stroke.samples.y)
            if let times = stroke.samples.t {
                append(",")
                append(jsonNumbers: times)
            }
            append("]")
        }
        append("]}\n")
    }
}
