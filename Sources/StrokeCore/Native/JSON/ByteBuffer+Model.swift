extension ByteBuffer {
    /// Appends a document up to and including the bracket that opens its drawings.
    package mutating func append(jsonOpening header: Header) {
        append("{")
        append(jsonMembers: header.documentFields)
        append(",\"drawings\":[")
    }

    package mutating func append(json drawing: Drawing) {
        append(opening: drawing.fields(spellingOut: true))
        append("\"strokes\":[")
        var opening: [UInt8] = []
        for index in drawing.strokes.indices {
            if index > 0 { append(",") }
            if index > 0 && drawing.strokes[index].id == nil
                && drawing.strokes[index].hasSameFieldsApartFromID(as: drawing.strokes[index - 1])
            {
                append(bytes: opening)
            } else {
                let start = count
                append(opening: drawing.strokes[index].fields(spellingOut: true))
                opening = Array(UnsafeBufferPointer(start: storage + start, count: count - start))
            }
            appendClosing(drawing.strokes[index].samples)
        }
        append("]}")
    }

    package mutating func append(json stroke: Stroke) {
        append(opening: stroke.fields(spellingOut: true))
        appendClosing(stroke.samples)
    }

    private mutating func append(opening fields: JSONObject) {
        append("{")
        append(jsonMembers: fields)
        if !fields.isEmpty { append(",") }
    }

    private mutating func appendClosing(_ samples: Samples) {
        append("\"samples\":{")
        samples.forEachColumn { channel, values in
            if channel != .x { append(",") }
            append(jsonString: channel.name)
            append(":")
            append(jsonNumbers: values)
        }
        append("}}")
    }
}

extension Header {
    /// The top-level keys of a JSON document, apart from `drawings`.
    var documentFields: JSONObject {
        JSONObject([("format", "stroke"), ("version", "\(Self.majorVersion).\(minorVersion)")] + fields().members)
    }

    init(documentFields: JSONObject) throws {
        var (format, version, rest) = ("", "", Fields(mode: .reading, object: documentFields))
        rest.required("format", &format)
        rest.required("version", &version)
        if let problem = rest.problem { throw problem }
        guard format == "stroke" else { throw format.json.mismatch("\"stroke\"").inside("format") }
        let parts = version.split(separator: ".", omittingEmptySubsequences: false)
        guard parts.count == 2, parts.allSatisfy({ $0.utf8.allSatisfy(\.isDigit) }), let major = Int(parts[0]),
            let minor = Int(parts[1])
        else { throw version.json.mismatch("a version such as \"1.0\"").inside("version") }
        try self.init(fields: rest.object, major: major, minor: minor)
    }
}
