/// One entry of a drawing's table of inks.
struct PencilKitInk {
    private static let prefix = "com.apple.ink."
    /// PencilKit draws nothing at all for the lightest touch, but a picture should still show where the pen went.
    private static let hairline = 0.25

    private let name: String
    let brush: Brush

    var isEraser: Bool { name == "eraser" }

    init(_ message: ProtobufMessage) throws {
        let identifier = message.string(2) ?? "pen"
        name = String(identifier.dropFirst(identifier.hasPrefix(Self.prefix) ? Self.prefix.count : 0))
        var brush =
            switch name {
            case "pen", "monoline", "fountainpen", "watercolor", "eraser": Brush(.pen)
            case "pencil", "crayon": Brush(.pencil)
            case "marker": Brush(.marker, blend: .multiply)
            default: Brush(Brush.Tool(name))
            }
        if let color = try message.message(1) {
            brush.color = InkColor(
                red: color.float(1) ?? 0, green: color.float(2) ?? 0, blue: color.float(3) ?? 0,
                opacity: color.float(4) ?? 1)
        }
        brush.widthModel = ["kind": "pencilkit", "ink": .string(name)]
        brush.widthModel["variant"] = message.string(4).map(JSONValue.string)
        self.brush = brush
    }

    /// The width that shows for a point's size, which already includes its pressure.
    func width(forSize size: Double) -> Double {
        let width =
            switch name {
            case "pen", "monoline", "fountainpen": 2 * size - 4
            case "pencil", "crayon": 1.73 * size
            case "marker": 1.25 * size
            case "watercolor": 2 * size
            default: size
            }
        return max(width, Self.hairline).singlePrecision
    }
}
