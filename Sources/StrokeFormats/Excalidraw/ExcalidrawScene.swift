/// Gathers the elements of one scene or library item as a drawing.
struct ExcalidrawScene {
    private static let usedKeys: Set = [
        "id", "type", "x", "y", "angle", "strokeColor", "backgroundColor", "fillStyle", "strokeWidth", "opacity",
        "simulatePressure", "strokeOptions", "isDeleted", "groupIds", "link",
    ]
    /// A line whose ends are at most this far apart is filled.
    private static let loopGap = 8.0

    var drawing = Drawing(unitsPerInch: ExcalidrawFormat.unitsPerInch)
    private var groupIndices: [String: Int] = [:]

    mutating func readElement(_ reader: inout JSONReader, reading: Reading) throws {
        var (fields, samples, pressures) = (JSONObject(), Samples(), [Double]())
        try reader.readObject { reader, key in
            if try reader.skipNull() { return }
            switch key {
            case "points": try reader.readArray { try Self.readPoint(&$0, into: &samples) }
            case "pressures":
                // A missing reading, which JavaScript saves as null, is taken as the app's own default.
                try reader.readArray { pressures.append(try $0.skipNull() ? 0.5 : $0.readDouble()) }
            case _ where Self.usedKeys.contains(key): fields.append(key, try reader.readValue())
            default: try reader.skipValue()
            }
        }
        guard fields["isDeleted"] != true else { return }
        switch fields["type"]?.string {
        case "freedraw": break
        case "text": return reading.leftOut("text boxes")
        case "image": return reading.leftOut("images")
        case "line", "arrow", "draw": return reading.leftOut("lines and arrows")
        case "selection": return
        default: return reading.leftOut("shapes and frames")
        }
        guard let x = fields["x"]?.double, let y = fields["y"]?.double else {
            throw reader.error(.missingField, "a freehand element needs numbers for \"x\" and \"y\"")
        }
        guard let box = samples.bounds else { return reading.warn(.noInk, "a freehand element has no points") }
        var stroke = Self.stroke(samples, pressures: pressures, fields: fields, reading: reading)
        let angle = fields["angle"]?.double ?? 0
        stroke.apply(
            (angle == 0 ? .identity : Transform.rotation(radians: angle, around: box.center)).then(
                .translation(x: x, y: y)))
        for id in fields["groupIds"]?.array?.compactMap(\.string) ?? [] {
            if groupIndices[id] == nil {
                groupIndices[id] = drawing.groups.count
                drawing.groups.append(StrokeGroup(id: id))
            }
            if let index = groupIndices[id] { drawing.groups[index].strokes.append(drawing.strokes.count) }
        }
        drawing.strokes.append(stroke)
    }

    private static func readPoint(_ reader: inout JSONReader, into samples: inout Samples) throws {
        var (point, count) = (Point.zero, 0)
        try reader.readArray { reader in
            if count == 0 {
                point.x = try reader.readDouble()
            } else if count == 1 {
                point.y = try reader.readDouble()
            } else {
                try reader.skipValue()
            }
            count += 1
        }
        guard count >= 2 else { throw reader.error(.invalidValue, "a point needs two numbers") }
        samples.x.append(point.x)
        samples.y.append(point.y)
    }

    private static func stroke(_ samples: Samples, pressures: [Double], fields: JSONObject, reading: Reading) -> Stroke
    {
        let opacity = (fields["opacity"]?.double ?? 100) / 100
        func color(_ key: String, default fallback: InkColor) -> InkColor {
            guard let text = fields[key]?.string, !text.isEmpty else { return fallback.opacity(opacity) }
            if let color = InkColor(css: text) { return color.opacity(opacity) }
            reading.warn(.unknownValue, "the colour \(text.quoted) is drawn as \(fallback)")
            return fallback.opacity(opacity)
        }
        var stroke = Stroke(
            samples, brush: Brush(color: color("strokeColor", default: .black)), id: fields["id"]?.string)
        if fields["link"]?.string != nil { reading.leftOut("links") }

        let isSimulated = fields["simulatePressure"]?.bool ?? pressures.isEmpty
        if !isSimulated && pressures.count != samples.count {
            reading.warn(.irregular, "an element's pressures do not match its points in number")
        }
        if !isSimulated, let last = pressures.last {
            stroke.samples.pressure = samples.indices.map { $0 < pressures.count ? pressures[$0] : last }
        }
        let strokeWidth = max(fields["strokeWidth"]?.double ?? 2, 0)
        let pen = FreehandPen.excalidraw(strokeWidth: strokeWidth)
        if fields["strokeOptions"]?["variability"] == "constant" {
            stroke.brush.width = 2.8 * strokeWidth
        } else {
            let streamline = min(max(fields["strokeOptions"]?["streamline"]?.double ?? 0.5, 0), 1)
            let widths =
                stroke.samples.pressure?.map(pen.width) ?? pen.simulatedWidths(for: samples, streamline: streamline)
            if widths.allSatisfy({ $0 == widths[0] }) {
                stroke.brush.width = widths[0]
            } else {
                stroke.samples.width = widths
            }
        }

        let inside = color("backgroundColor", default: .clear)
        if inside.alpha > 0, samples.count > 2,
            samples[0].point.distance(to: samples[samples.count - 1].point) <= loopGap
        {
            let isSolid = fields["fillStyle"] ?? "solid" == "solid"
            if !isSolid { reading.leftOut("the hatch lines of fills") }
            stroke.fill = Fill(isSolid ? inside : inside.opacity(0.35))
        }
        return stroke
    }
}
