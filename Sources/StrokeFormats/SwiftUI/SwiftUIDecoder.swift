/// Reads any of the shapes of ``SwiftUIFormat``, with keys in any order.
struct SwiftUIDecoder {
    let reading: Reading
    private(set) var drawing = Drawing()

    init(reading: Reading) { self.reading = reading }

    mutating func read(_ reader: inout JSONReader) throws {
        guard try reader.peek() == .object else { return try readStrokes(&reader) }
        var (path, breaks, hasList) = (Samples?.none, [Double](), false)
        try reader.readObject { reader, key in
            if key == "points" {
                path = try readSamples(&reader)
            } else if key == "breaks" {
                breaks = try reader.readDoubles()
            } else if SwiftUIFormat.listKeys.contains(key) {
                hasList = true
                try readStrokes(&reader)
            } else {
                drawing.metadata.append(key, try reader.readValue())
            }
        }
        guard let path else {
            if hasList { return }
            throw Diagnostic(.missingField, "the object has no \"points\", \"strokes\" or \"lines\"")
        }
        // A break is the index of the point at which the next stroke starts.
        let starts = try breaks.map { value in
            guard let index = Int(exactly: value), (0...path.count).contains(index) else {
                throw Diagnostic(
                    .invalidValue, "the break \(value.digits) is not an index of a point", at: .path("breaks"))
            }
            return index
        }
        let cuts = Set(starts + [0, path.count]).sorted()
        drawing.strokes += zip(cuts, cuts.dropFirst()).map { Stroke(path.rows($0..<$1)) }
    }

    private func readSamples(_ reader: inout JSONReader) throws -> Samples {
        try JSONPoints(&reader, limits: reading.options.limits).samples(channels: ["lineWidth": .width], for: reading)
    }

    private mutating func readStrokes(_ reader: inout JSONReader) throws {
        try reader.readArray { reader in
            let isBare = try reader.peek() == .array
            drawing.strokes.append(isBare ? Stroke(try readSamples(&reader)) : try readStyledStroke(&reader))
        }
    }

    private func readStyledStroke(_ reader: inout JSONReader) throws -> Stroke {
        var (stroke, hasPoints, opacity) = (Stroke(), false, 1.0)
        try reader.readObject { reader, key in
            guard key != "points" else { return (stroke.samples, hasPoints) = (try readSamples(&reader), true) }
            let value = try reader.readValue()
            // The compiler codes a case of an enum without raw values as {"pen": {}}.
            let caseName = value.string ?? value.object.flatMap { $0.members.count == 1 ? $0.members[0].key : nil }
            if key == "lineWidth" || key == "width", let width = value.double {
                stroke.brush.width = width
            } else if key == "opacity", let share = value.double {
                opacity = share
            } else if key == "tool", let caseName {
                let known = Brush.Tool(caseName.lowercased())
                stroke.brush.tool = known.isKnown ? known : Brush.Tool(caseName)
            } else if key == "color" || key == "colour", value != .null {
                stroke.brush.color =
                    Self.color(components: value) ?? reading.color(css: Self.css(caseName ?? value.description))
            } else if key == "id", let id = value.string {
                stroke.id = id
            } else {
                stroke.metadata.append(key, value)
            }
        }
        guard hasPoints else { throw reader.error(.missingField, "a stroke has no \"points\"") }
        stroke.brush.color = stroke.brush.color.opacity(opacity)
        return stroke
    }

    /// Spells the colours of SwiftUI that CSS lacks, and hexadecimal digits without their `#`.
    private static func css(_ name: String) -> String {
        if [6, 8].contains(name.count), name.allSatisfy(\.isHexDigit) { return "#" + name }
        return ["primary": "black", "secondary": "gray", "mint": "#00c7be", "clear": "transparent"][name] ?? name
    }

    private static func color(components value: JSONValue) -> InkColor? {
        let list = (value["components"] ?? value).array?.compactMap(\.double) ?? []
        let opacity = (value["opacity"] ?? value["alpha"] ?? value["a"])?.double ?? (list.count == 4 ? list[3] : 1)
        func three(_ keys: String...) -> [Double]? {
            let numbers = keys.compactMap { value[$0]?.double }
            return numbers.count == 3 ? numbers : nil
        }
        if let hsb = three("hue", "saturation", "brightness") {
            return InkColor(hue: hsb[0], saturation: hsb[1], brightness: hsb[2], opacity: opacity)
        }
        guard
            let rgb = three("red", "green", "blue") ?? three("r", "g", "b")
                ?? ((3...4).contains(list.count) ? list : nil)
        else { return nil }
        // Wide-gamut components exceed 1 a little, and bytes by far.
        let scale: Double = rgb.contains { $0 >= 2 } ? 255 : 1
        return InkColor(
            red: rgb[0] / scale, green: rgb[1] / scale, blue: rgb[2] / scale,
            opacity: opacity >= 2 ? opacity / 255 : opacity)
    }
}
