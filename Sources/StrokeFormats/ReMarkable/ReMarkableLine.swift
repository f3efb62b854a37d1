/// One stroke as the tablet stores it.
struct ReMarkableLine {
    /// The direction of travel. Packed points keep their own unit, 255 steps to the turn.
    static let direction: Channel = "direction"
    static let packedDirection = ChannelRange(minimum: 0, maximum: 255, unit: "turn", resolution: 255)

    private static let palette: [UInt32] = [
        0x000000, 0x909090, 0xffffff, 0xfbf719, 0x00ff00, 0xffc0cb, 0x4e69c9, 0xb33e39, 0x7d7d7d, 0xfbf719, 0xa1d87d,
        0x8bd0e5, 0xb782cd, 0xf7e851,
    ]

    var tool: UInt32
    var color: UInt32
    var size = 2.0
    /// 0xAARRGGBB, which takes the place of the palette.
    var exactColor: UInt32?
    var isPacked = false
    var points: ArraySlice<UInt8> = []

    var pointSize: Int { isPacked ? 14 : 24 }

    /// The maker's name for the tool, and the share of the stored width that shows.
    private var look: (name: String, tool: Brush.Tool, visibleShare: Float)? {
        switch tool {
        case 0, 12: ("paintbrush", .pen, 13 / 16)
        case 1, 14: ("pencil", .pencil, 5 / 8)
        case 2, 15: ("ballpoint", .pen, 1)
        case 3, 16: ("marker", .marker, 13 / 16)
        case 4, 17: ("fineliner", .pen, 1)
        case 5, 18: ("highlighter", .highlighter, 1)
        case 6: ("eraser", .eraser, 1)
        case 7, 13: ("mechanical pencil", .pencil, 5 / 8)
        case 8: ("area eraser", .eraser, 0)
        case 21: ("calligraphy", .pen, 1)
        case 23: ("shader", .pen, 1)
        default: nil
        }
    }

    func stroke(for reading: Reading) throws -> Stroke {
        if self.look == nil { reading.warn(.unknownValue, "the reMarkable tool \(tool) is drawn as a pen") }
        let look = self.look ?? ("tool \(tool)", .pen, 1)
        // Samples are dense, and the corners of snapped shapes must stay.
        var stroke = Stroke(try samples(visibleShare: look.visibleShare), brush: Brush(look.tool), curve: .linear)
        stroke.brush.widthModel = ["kind": "remarkable", "tool": .string(look.name), "size": JSONValue(size)]
        if let width = stroke.samples.width?.commonValue {
            stroke.samples.width = nil
            stroke.brush.width = width > 0 || !size.isFinite ? width : max(size, 1)
        }
        if look.tool != .eraser { stroke.brush.color = inkColor(for: reading) }
        switch look.name {
        case "area eraser":
            (stroke.brush.width, stroke.isClosed, stroke.fill) = (0, true, Fill())
        case "marker": stroke.brush.cap = .round
        case "highlighter" where exactColor == nil && color <= 1: stroke.brush.color = InkColor(rgb: Self.palette[3])
        case "shader" where stroke.brush.color.alpha == 255: stroke.brush.color.alpha = 64
        case "pencil":
            // A light touch leaves less graphite.
            let pressures = stroke.samples.pressure ?? []
            stroke.brush.color = stroke.brush.color.opacity(
                0.4 + pressures.reduce(0, +) / Double(max(pressures.count, 1)))
        default: break
        }
        return stroke
    }

    private func inkColor(for reading: Reading) -> InkColor {
        if let exactColor {
            return InkColor(rgb: exactColor, alpha: exactColor >> 24 == 0 ? 255 : UInt8(exactColor >> 24))
        }
        if color < Self.palette.count { return InkColor(rgb: Self.palette[Int(color)]) }
        reading.warn(.unknownValue, "the reMarkable colour \(color) is drawn as black")
        return .black
    }

    private func samples(visibleShare: Float) throws -> Samples {
        let (size, count) = (pointSize, points.count / pointSize)
        guard count * size == points.count else {
            throw Diagnostic(.malformed, "a stroke ends inside a point", at: .byte(points.endIndex))
        }
        // The length is checked once, which is faster than reading value by value.
        func integer(_ at: Int) -> UInt32 { UInt32(points[at]) | UInt32(points[at + 1]) << 8 }
        func float(_ at: Int) -> Float { Float(bitPattern: integer(at) | integer(at + 2) << 16) }
        func column() -> [Double] { Array(repeating: 0, count: count) }
        var (x, y, speed, direction, width, pressure) = (column(), column(), column(), column(), column(), column())
        for index in 0..<count {
            let start = points.startIndex + index * size
            x[index] = Double(float(start))
            y[index] = Double(float(start + 4))
            if isPacked {
                speed[index] = Double(integer(start + 8)) / 4
                width[index] = Double(Float(integer(start + 10)) / 4 * visibleShare)
                direction[index] = Double(points[start + 12])
                pressure[index] = Double(points[start + 13]) / 255
            } else {
                speed[index] = Double(float(start + 8))
                direction[index] = Double(float(start + 12))
                width[index] = Double(max(float(start + 16), 0) * visibleShare)
                pressure[index] = Double(float(start + 20))
            }
        }
        var samples = Samples(x: x, y: y, width: width)
        samples.otherColumns = [Column(Self.direction, direction), Column(.pressure, pressure), Column("speed", speed)]
        return samples
    }
}
