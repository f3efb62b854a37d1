/// The tags of predefined properties, which name both the columns of a stroke and its drawing attributes.
enum ISFProperty {
    static let predefined: Range<UInt64> = 50..<88
    static let firstCustom: UInt64 = 100

    private static let columns: [Channel] = [
        .x, .y, "z", "status", .t, "serialNumber", .pressure, "tangentPressure", "buttonPressure", .tiltX, .tiltY,
        .azimuth, .altitude, .twist, "pitch", "roll", "yaw",
    ]

    static func channel(_ tag: UInt64) -> Channel {
        (50..<50 + UInt64(columns.count)).contains(tag) ? columns[Int(tag) - 50] : Channel("property\(tag)")
    }

    /// Moves past a value whose meaning is of no use here.
    static func skip(_ tag: UInt64, in reader: inout ByteReader) throws {
        switch tag {
        case 54: try reader.skip(byteCount: 8)
        case 56...58, 64...67, 79: try reader.skip(byteCount: 2)
        case 71, 80: try reader.skip(byteCount: 1)
        case 76: try reader.skip(byteCount: 20)
        case 77: try reader.skip(byteCount: 12)
        case 78: try reader.skip(byteCount: 16)
        case 27, 74, 75, 82, firstCustom...:
            // The length does not count the byte that names the compression.
            try reader.skip(byteCount: try reader.readVarint())
            try reader.skip(byteCount: 1)
        default: try reader.skip(byteCount: 4)
        }
    }
}

/// Which columns the strokes have after x and y.
struct ISFDescriptor {
    private(set) var channels: [Channel] = [.x, .y]
    private(set) var buttonCount: UInt64 = 0

    init() {}

    init(_ block: ByteReader) throws {
        var block = block
        while !block.isAtEnd {
            switch try block.readVarint() {
            case 6:
                buttonCount = try block.readVarint()
                return
            case 11: return
            case 7, 8: throw block.error(.unsupportedFeature, "strokes without x or y are not ink")
            case _ where channels.count == 64: throw block.error(.limitExceeded, "strokes have more than 64 channels")
            case let tag: channels.append(ISFProperty.channel(tag))
            }
        }
    }
}

/// The ranges and units that the device gave its channels.
struct ISFMetrics {
    private var ranges: [Channel: ChannelRange] = [:]

    init() {}

    init(_ block: ByteReader) throws {
        var block = block
        while !block.isAtEnd {
            let channel = ISFProperty.channel(try block.readVarint())
            var entry = try block.reader(byteCount: try block.readVarint())
            // An entry may stop after any of its values.
            var range = self[channel] ?? ChannelRange()
            if !entry.isAtEnd { range.minimum = Double(try entry.readSignAndMagnitude()) }
            if !entry.isAtEnd { range.maximum = Double(try entry.readSignAndMagnitude()) }
            if !entry.isAtEnd,
                let unit = [1: "in", 2: "cm", 3: "deg", 4: "rad", 5: "s", 6: "lb", 7: "g"][try entry.readVarint()]
            {
                range.unit = unit
            }
            if let steps = try? entry.readFloat(), steps.isNormal, steps > 0 { range.resolution = Double(steps) }
            ranges[channel] = range
        }
    }

    subscript(channel: Channel) -> ChannelRange? {
        if let stated = ranges[channel] { return stated }
        if channel == .pressure { return ChannelRange(minimum: 0, maximum: 1023) }
        return Channel.angles.contains(channel) ? ChannelRange(unit: "deg", resolution: 10) : nil
    }
}

extension Brush {
    /// The width of the Tablet PC's default pen, in hundredths of a millimetre.
    static let isfDefault = Brush(width: 53)

    /// Reads a block of ISF drawing attributes.
    init(isf block: ByteReader, for reading: Reading) throws {
        var (block, brush) = (block, Brush.isfDefault)
        var (height, isRectangle, transparency) = (Double?.none, false, 0.0)
        while !block.isAtEnd {
            switch try block.readVarint() {
            case 68: brush.color = InkColor(rgb: UInt32(truncatingIfNeeded: try block.readVarint()).byteSwapped >> 8)
            case 69: brush.width = Double(try block.readVarint())
            case 70: height = Double(try block.readVarint())
            case 71: isRectangle = try block.readVarint() == 1
            case 80: transparency = Double(try block.readVarint())
            case 87: if try block.read(UInt32.self) & 0xff == 9 { brush.tool = .highlighter }
            case 67, 72, 81: _ = try block.readVarint()
            case let tag:
                if tag != 27 { reading.leftOut("custom properties") }
                try ISFProperty.skip(tag, in: &block)
            }
        }
        let width = brush.width ?? 0
        if isRectangle { brush.cap = width < height ?? 0 ? .butt : .square }
        // A width of 0 asks for the thinnest line, which is one pixel.
        brush.width = max(width, height ?? 0) > 0 ? max(width, height ?? 0) : 26
        brush.color = brush.color.opacity(1 - transparency / 255)
        self = brush
    }
}

extension Transform {
    static let isfTags: ClosedRange<UInt64> = 16...22

    init(isfTag tag: UInt64, from reader: inout ByteReader) throws {
        func floats(_ count: Int) throws -> [Double] { try (0..<count).map { _ in Double(try reader.readFloat()) } }
        switch tag {
        case 16: self.init(entries: try floats(6))
        case 17, 18:
            let scales = try floats(Int(tag) - 16)
            self = .scale(x: scales[0], y: scales[scales.count - 1])
        case 19: self = .rotation(radians: Double(try reader.readVarint()) / 18000 * .pi)
        case 20: self.init(entries: [1, 0, 0, 1] + (try floats(2)))
        case 21:
            let values = try floats(4)
            self.init(entries: [values[0], 0, 0] + values[1...])
        default: throw reader.error(.unsupportedFeature, "a transform has the unknown tag \(tag)")
        }
    }
}
