/// A page, a shape or another entry of a tldraw file.
struct TldrawRecord {
    /// The app multiplies a pen's pressure by 1.25.
    static let pressureRange = ChannelRange(minimum: 0, maximum: 1.25)

    private static let usedKeys: Set = ["id", "typeName", "type", "name", "parentId", "x", "y", "rotation", "opacity"]
    private static let usedProperties: Set = [
        "color", "size", "dash", "fill", "isPen", "isClosed", "scale", "scaleX", "scaleY",
    ]
    /// The width of a line and the font size, which highlighters follow.
    private static let sizes: [String: (line: Double, font: Double)] = [
        "s": (2, 18), "m": (3.5, 24), "l": (5, 36), "xl": (10, 44),
    ]
    /// The light theme.
    private static let colors: [String: (pen: UInt32, highlight: UInt32)] = [
        "black": (0x1d1d1d, 0xfddd00), "grey": (0x9fa8b2, 0xcbe7f1), "light-violet": (0xe085f4, 0xff88ff),
        "violet": (0xae3ec9, 0xc77cff), "blue": (0x4465e9, 0x10acff), "light-blue": (0x4ba1f1, 0x00f4ff),
        "yellow": (0xf1ac4b, 0xfddd00), "orange": (0xe16919, 0xffa500), "green": (0x099268, 0x00ffc8),
        "light-green": (0x4cb05e, 0x65f641), "light-red": (0xf87777, 0xff7fa3), "red": (0xe03131, 0xff636e),
        "white": (0xffffff, 0xffffff),
    ]

    private(set) var fields = JSONObject()
    /// Sorts siblings into paint order, byte by byte.
    private(set) var index = ""
    private var properties = JSONObject()
    private var segments: [TldrawSegment] = []

    init(_ reader: inout JSONReader) throws {
        try reader.readObject { reader, key in
            if key == "index" { return index = try reader.readValue().string ?? "" }
            if Self.usedKeys.contains(key) { return fields.append(key, try reader.readValue()) }
            guard key == "props", try reader.peek() == .object else { return try reader.skipValue() }
            try reader.readObject { reader, key in
                if Self.usedProperties.contains(key) { return properties.append(key, try reader.readValue()) }
                guard key == "segments", try reader.peek() == .array else { return try reader.skipValue() }
                try reader.readArray { segments.append(try TldrawSegment(&$0)) }
            }
        }
    }

    /// From the shape's coordinates to its parent's.
    var transform: Transform {
        Transform.rotation(radians: fields["rotation"]?.double ?? 0)
            .then(.translation(x: fields["x"]?.double ?? 0, y: fields["y"]?.double ?? 0))
    }

    /// Returns the ink of a draw or highlight shape in the shape's own coordinates, or `nil` if it has no points.
    func stroke(drawVersion: Int, opacity: Double, reading: Reading) throws -> Stroke? {
        var points: [SIMD3<Double>] = []
        do {
            for segment in segments { points += try segment.points(drawVersion: drawVersion) }
        } catch let problem as Diagnostic {
            throw problem.inside(fields["id"]?.string ?? "records")
        }
        guard !points.isEmpty else {
            reading.warn(.noInk, "a shape has no points")
            return nil
        }
        let (scaleX, scaleY) = (properties["scaleX"]?.double ?? 1, properties["scaleY"]?.double ?? 1)
        var stroke = Stroke(x: points.map { $0.x * scaleX }, y: points.map { $0.y * scaleY })
        stroke.id = fields["id"]?.string
        if segments.contains(where: \.isStraight) { stroke.curve = .linear }
        if properties["isPen"] == true { stroke.samples.pressure = points.map(\.z) }

        let colors = look("color", in: Self.colors, fallback: "black", reading: reading) ?? (0, 0)
        let size = look("size", in: Self.sizes, fallback: "m", reading: reading) ?? (0, 0)
        let scale = abs(properties["scale"]?.double ?? 1)
        guard fields["type"] == "draw" else {
            stroke.brush = Brush(
                .highlighter, color: InkColor(rgb: colors.highlight).opacity(0.82 * opacity),
                width: 1.12 * size.font * scale)
            return stroke
        }
        stroke.brush.color = InkColor(rgb: colors.pen).opacity(opacity)
        applyLine(width: (size.line + 1) * scale, to: &stroke)
        stroke.isClosed = properties["isClosed"] == true && points.count > 2
        if stroke.isClosed {
            stroke.fill = fill(InkColor(rgb: colors.pen), reading: reading).map { Fill($0.opacity(opacity)) }
        }
        return stroke
    }

    private func look<Value>(_ key: String, in table: [String: Value], fallback: String, reading: Reading) -> Value? {
        let name = properties[key]?.plainText ?? fallback
        if table[name] == nil {
            reading.warn(.unknownValue, "the \(key) \(name.quoted) is drawn as \(fallback.quoted)")
        }
        return table[name] ?? table[fallback]
    }

    private func applyLine(width: Double, to stroke: inout Stroke) {
        switch properties["dash"]?.string ?? "draw" {
        case "draw":
            stroke.samples.width =
                stroke.samples.pressure?.map(
                    FreehandPen(size: 1 + 1.2 * width, thinning: 0.62, linearShare: 0.65).width)
                ?? FreehandPen(size: width, thinning: 0.5).simulatedWidths(for: stroke.samples, streamline: 0.65)
        case "dashed": (stroke.brush.width, stroke.brush.dash) = (width, [2 * width, 2 * width])
        case "dotted": (stroke.brush.width, stroke.brush.dash) = (width, [0.1, 2 * width])
        default: stroke.brush.width = width
        }
    }

    /// What the app calls solid is a pale tint, and semi is the paper's colour.
    private func fill(_ color: InkColor, reading: Reading) -> InkColor? {
        func pale(_ component: UInt8) -> Double { 0.8 + 0.2 * Double(component) / 255 }
        let style = properties["fill"]?.string ?? "none"
        if style == "pattern" { reading.leftOut("the hatch lines of fills") }
        switch style {
        case "none": return nil
        case "semi": return .white
        case "solid", "pattern": return InkColor(red: pale(color.red), green: pale(color.green), blue: pale(color.blue))
        default: return color
        }
    }
}
