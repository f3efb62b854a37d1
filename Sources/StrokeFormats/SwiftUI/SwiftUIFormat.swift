/// What `JSONEncoder` writes for the models of SwiftUI drawing tutorials.
///
/// The shapes are `[[point]]`, `[[{location, width}]]`, `[{tool, points, color, lineWidth}]` and `{points, breaks}`.
package struct SwiftUIFormat: WholeFileFormat, SingleDrawingFormat {
    /// The keys under which a model may hold its list of strokes.
    static let listKeys = ["strokes", "lines"]

    package let name = "swiftui"
    package let summary = "JSON of SwiftUI drawing models"
    package let fileExtensions = ["json"]
    package let holds: Features = [.varyingWidth, .color, .brushWidth, .tools, .erasers, .strokeIDs]

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch {
        guard let json = probe.json else { return .no }
        if let points = json["points"]?.array, json["format"] == nil {
            // The breaks may come after more points than the probe holds.
            let hasBreaks = json["breaks"]?.array != nil || probe.jsonProblem != nil && json.object?.members.count == 1
            return hasBreaks && (points.isEmpty || Self.startsWithPoint(points)) ? .plausible : .no
        }
        guard let entries = json.array ?? Self.listKeys.lazy.compactMap({ json[$0]?.array }).first,
            json.array == nil || !entries.contains(where: SignaturePadFormat.fits)
        else { return .no }
        return entries.contains { Self.startsWithPoint(($0["points"] ?? $0).array ?? []) } ? .plausible : .no
    }

    private static func startsWithPoint(_ points: [JSONValue]) -> Bool {
        guard let first = points.first else { return false }
        let point = first["location"] ?? first["point"] ?? first["position"] ?? first
        return point.array.map { $0.count == 2 && $0.allSatisfy { $0.double != nil } }
            ?? (point["x"]?.double != nil && point["y"]?.double != nil)
    }

    package func read(_ bytes: [UInt8], into reading: Reading) throws {
        var decoder = SwiftUIDecoder(reading: reading)
        try reading.salvaging {
            try JSONReader.reading(bytes[...], limits: reading.options.limits) { try decoder.read(&$0) }
        } then: {
            try reading.emit(decoder.drawing, isDamaged: $0)
        }
    }

    /// Writes the simplest shape that holds the drawing, so that a model which was read decodes its own data again.
    package func encode(_ drawing: Drawing, for writing: Writing) throws -> [UInt8] {
        let isStyled = drawing.strokes.contains {
            $0.brush.color != .black || $0.brush.tool != .pen || $0.brush.width != nil || $0.id != nil
        }
        var buffer = ByteBuffer()
        buffer.append("[")
        for (index, stroke) in drawing.strokes.enumerated() {
            if index > 0 { buffer.append(",") }
            if isStyled {
                buffer.append("{")
                buffer.append(jsonMembers: style(of: stroke))
                buffer.append(",\"points\":")
            }
            buffer.append("[")
            for row in stroke.samples.indices {
                if row > 0 { buffer.append(",") }
                buffer.append(stroke.samples.width == nil ? "[" : "{\"location\":[")
                buffer.append(exactly: stroke.samples.x[row])
                buffer.append(",")
                buffer.append(exactly: stroke.samples.y[row])
                buffer.append("]")
                guard let widths = stroke.samples.width else { continue }
                buffer.append(",\"width\":")
                buffer.append(exactly: widths[row])
                buffer.append("}")
            }
            buffer.append(isStyled ? "]}" : "]")
        }
        buffer.append("]\n")
        return buffer.bytes
    }

    private func style(of stroke: Stroke) -> JSONObject {
        let color = stroke.brush.color
        let components = zip(["red", "green", "blue", "opacity"], [color.red, color.green, color.blue, color.alpha])
        var style = JSONObject()
        style["id"] = stroke.id.map(JSONValue.string)
        style["tool"] = .string(stroke.brush.tool.name)
        style["color"] = .object(JSONObject(components.map { ($0, JSONValue((Double($1) / 255).rounded(steps: 1e4))) }))
        style["lineWidth"] = stroke.brush.width.map { JSONValue($0) }
        return style
    }
}
