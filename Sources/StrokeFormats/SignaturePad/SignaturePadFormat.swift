/// What `toData()` returns in the JavaScript library signature_pad, versions 2 to 5, and jSignature's native form.
package struct SignaturePadFormat: WholeFileFormat, SingleDrawingFormat {
    private static let pixelsPerInch = 96.0
    private static let erasing = "destination-out"

    package let name = "signature-pad"
    package let summary = "signature_pad point groups"
    package let fileExtensions = ["json"]
    /// Widths, the curve and the scale are held only as the library has them. The writer reports all others.
    package let holds: Features = [.time, .pressure, .varyingWidth, .color, .brushWidth, .erasers, .curves, .units]

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch {
        guard let entries = probe.json?.array else { return .no }
        if entries.isEmpty { return probe.jsonProblem == nil && !probe.hasTextAfterJSON ? .plausible : .no }
        return entries.contains(where: Self.fits) ? .certain : .no
    }

    static func fits(_ entry: JSONValue) -> Bool {
        if entry["penColor"] != nil || entry["dotSize"] != nil && entry["minWidth"] != nil { return true }
        if entry.object?.members.count == 2, entry["x"]?.array != nil, entry["y"]?.array != nil { return true }
        guard entry["lineWidth"] == nil, let point = (entry["points"] ?? entry).array?.first else { return false }
        return ["x", "y", "time"].allSatisfy { point[$0]?.numberOrItsText != nil }
    }

    package func read(_ bytes: [UInt8], into reading: Reading) throws {
        var drawing = Drawing(unitsPerInch: Self.pixelsPerInch)
        try reading.salvaging {
            try JSONReader.reading(bytes[...], limits: reading.options.limits) { reader in
                try reader.readArray { reader in
                    let stroke = try readStroke(&reader, for: reading)
                    if !stroke.isEmpty { drawing.strokes.append(stroke) }
                }
            }
        } then: {
            try reading.emit(drawing, isDamaged: $0)
        }
    }

    private func readStroke(_ reader: inout JSONReader, for reading: Reading) throws -> Stroke {
        let limits = reading.options.limits
        var (points, settings, plain) = (JSONPoints?.none, JSONObject(), Samples())
        if try reader.peek() == .array {
            points = try JSONPoints(&reader, limits: limits)
        } else {
            try reader.readObject { reader, key in
                switch key {
                case "points": points = try JSONPoints(&reader, limits: limits)
                case "x": plain.x = try reader.readDoubles()
                case "y": plain.y = try reader.readDoubles()
                case "penColor", "color", "compositeOperation", "dotSize", "minWidth", "maxWidth",
                    "velocityFilterWeight":
                    settings.append(key, try reader.readValue())
                default:
                    reading.leftOut("\(key.quoted) values of strokes")
                    try reader.skipValue()
                }
            }
        }
        guard let points else {
            if plain.isEmpty { throw reader.error(.missingField, "a stroke has no \"points\"") }
            return Stroke(plain)
        }
        // The library's curves pass through the points.
        var stroke = Stroke(points.samples(channels: ["time": .t], for: reading), curve: .catmullRom)
        if stroke.samples.pressure?.commonValue == 0 { stroke.samples.pressure = nil }
        let color = (settings["penColor"] ?? settings["color"])?.string ?? points.color
        stroke.brush.color = color.map(reading.color) ?? .black
        switch settings["compositeOperation"]?.string ?? "source-over" {
        case "source-over": break
        case Self.erasing: stroke.brush.tool = .eraser
        case let operation:
            stroke.brush.blend = Blend(rawValue: operation)
            if stroke.brush.blend == nil {
                reading.warn(.unknownValue, "the operation \(operation.quoted) is drawn as plain ink")
            }
        }
        SignaturePadPen(settings).apply(to: &stroke)
        return stroke
    }

    package func encode(_ drawing: Drawing, for writing: Writing) throws -> [UInt8] {
        if drawing.unitsPerInch ?? Self.pixelsPerInch != Self.pixelsPerInch {
            writing.reportLoss("signature-pad cannot hold physical units other than CSS pixels")
        }
        // The library replaces a time of 0 with its own clock.
        let hasZero = drawing.strokes.contains { $0.samples.t?.contains(0) == true }
        let delay = hasZero ? 1 - (drawing.timeRange?.lowerBound ?? 0) : 0
        var buffer = ByteBuffer()
        buffer.append("[")
        for (index, stroke) in drawing.strokes.filter({ !$0.isEmpty }).enumerated() {
            buffer.append(index == 0 ? "{" : ",{")
            buffer.append(jsonMembers: settings(of: stroke, for: writing))
            buffer.append(",\"points\":[")
            let (pressures, range) = (stroke.samples.pressure, drawing.channels[.pressure] ?? ChannelRange())
            for row in stroke.samples.indices {
                buffer.append(row == 0 ? "{" : ",{")
                if let times = stroke.samples.t {
                    buffer.append("\"time\":")
                    buffer.append(exactly: (times[row] + delay).isFinite ? times[row] + delay : times[row])
                    buffer.append(",")
                }
                buffer.append("\"x\":")
                buffer.append(exactly: stroke.samples.x[row])
                buffer.append(",\"y\":")
                buffer.append(exactly: stroke.samples.y[row])
                buffer.append(",\"pressure\":")
                buffer.append(
                    exactly: pressures.map { Double.minimum(Double.maximum(range.normalized($0[row]), 0), 1) } ?? 0)
                buffer.append("}")
            }
            buffer.append("]}")
        }
        buffer.append("]\n")
        return buffer.bytes
    }

    private func settings(of stroke: Stroke, for writing: Writing) -> JSONObject {
        let pen = SignaturePadPen(for: stroke)
        if !pen.draws(stroke) {
            writing.reportLoss("signature-pad cannot hold widths that do not follow its own speed rule")
        }
        if stroke.curve == .linear || stroke.curve == .bspline {
            writing.reportLoss("signature-pad cannot hold curve types")
        }
        if stroke.count == 2 {
            writing.warn(.irregular, "signature_pad itself draws nothing for a stroke of two points")
        }
        let blend = stroke.brush.resolvedBlend
        let operation = stroke.brush.tool == .eraser ? Self.erasing : blend == .normal ? "source-over" : blend.rawValue
        return JSONObject(
            [("penColor", .string(stroke.brush.color.description))] + pen.settings.members
                + [("compositeOperation", .string(operation))])
    }
}
