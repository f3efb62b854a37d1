import StrokeSystem

/// One stroke in the terms that versions 3.0 and 3.1 share.
struct UIMStroke {
    /// What may vary along a spline, in the order of its fields in both versions.
    private static let attributes: [Channel] = [
        .x, .y, "z", "red", "green", "blue", .opacity, .width, "rotation", "scaleX", "scaleY", "scaleZ", "offsetX",
        "offsetY", "offsetZ",
    ]

    let sensorID: ArraySlice<UInt8>?
    private let sensorOffset: UInt64
    private let sensorMapping: [UInt64]
    /// How far into its first and last segment the spline is drawn.
    private let extent: (start: Double, end: Double)
    private var columns: [Channel: [Double]] = [:]
    private var color = InkColor.black
    private var size: Double?
    private var scale: (x: Double?, y: Double?)
    private let brushName: String?
    /// The last part of the URI that says how the stroke mixes with others, such as `DestinationOut`.
    let renderMode: Substring?

    init(firstVersion stroke: ProtobufMessage) throws {
        (sensorOffset, sensorID, sensorMapping) = (stroke.integer(19) ?? 0, stroke.bytes(20), try stroke.integers(21))
        extent = (stroke.float(2) ?? 0, stroke.float(3) ?? 1)
        for (index, channel) in Self.attributes.enumerated() { columns[channel] = try stroke.floats(UInt64(index) + 4) }
        let style = try stroke.message(22) ?? ProtobufMessage()
        (brushName, renderMode) = (style.string(2), style.string(4)?.split(separator: "/").last)
        let properties = try style.message(1) ?? ProtobufMessage()
        func value(_ number: UInt64) throws -> Double? { try properties.message(number).map { $0.float(1) ?? 0 } }
        color = InkColor(
            red: try value(2) ?? 0, green: try value(3) ?? 0, blue: try value(4) ?? 0, opacity: try value(5) ?? 1)
        (size, scale) = (try value(1), (try value(7), try value(8)))
    }

    /// Version 3.1 can refer to tables, counting from 1.
    init(_ stroke: ProtobufMessage, brushes: [String], renderModes: [String], properties table: [ProtobufMessage])
        throws
    {
        func entry<Entry>(_ number: UInt64, of table: [Entry]) -> Entry? {
            stroke.integer(number).flatMap { $0 > 0 && $0 <= table.count ? table[Int($0) - 1] : nil }
        }
        (sensorOffset, sensorID, sensorMapping) = (stroke.integer(14) ?? 0, stroke.bytes(15), try stroke.integers(16))
        extent = (stroke.float(3) ?? 0, stroke.float(4) ?? 1)
        brushName = stroke.string(10) ?? entry(9, of: brushes)
        renderMode = (stroke.string(12) ?? entry(11, of: renderModes))?.split(separator: "/").last
        if let properties = try stroke.message(8) ?? entry(7, of: table) {
            let rgba = UInt32(truncatingIfNeeded: properties.signed(1) ?? 0)
            color = InkColor(rgb: rgba >> 8, alpha: UInt8(rgba & 255))
            (size, scale) = (properties.float(2), (properties.float(4), properties.float(5)))
        }
        let compressed = try stroke.message(6)
        let spline = try compressed ?? stroke.message(5) ?? ProtobufMessage()
        // Four bits each give the decimals of position, size, rotation, scale and offset.
        let precisions = stroke.signed(2) ?? 0
        for (index, nibble) in [0, 0, 0, nil, nil, nil, nil, 1, 2, 3, 3, 3, 4, 4, 4].enumerated() {
            let number = UInt64(index) + 1
            columns[Self.attributes[index]] =
                if let nibble {
                    compressed == nil
                        ? try spline.floats(number)
                        : try spline.runningSums(number, decimals: Int(precisions >> (4 * nibble) & 15))
                } else {
                    try spline.integers(number).map { Double($0) / 255 }
                }
        }
    }

    /// Returns the part that is drawn, joined to what the sensors measured.
    func stroke(sensors: [Column], for reading: Reading) throws -> Stroke? {
        let count = columns[.x]?.count ?? 0
        guard count == columns[.y]?.count else {
            throw Diagnostic(.raggedColumns, "a spline has unequal numbers of x and y")
        }
        guard count > 0 else { return nil }
        var samples = Samples()
        for channel in Self.attributes {
            guard let values = columns[channel], let last = values.last else { continue }
            samples[channel] =
                values.count == count ? values : (0..<count).map { $0 < values.count ? values[$0] : last }
        }
        for column in sensors {
            samples[column.channel] = (0..<count).map { index in
                let mapped = index < sensorMapping.count ? sensorMapping[index] : sensorMapping.last
                return column.values[Int(min(mapped ?? sensorOffset &+ UInt64(index), UInt64(column.values.count - 1)))]
            }
        }
        let brush = brush(for: &samples, reading: reading)
        // The outermost control points only shape the ends.
        let drawn = count < 4 ? samples : samples.stretch(from: 1 + extent.start, to: Double(count - 3) + extent.end)
        return drawn.map { Stroke($0, brush: brush, curve: .catmullRom) }
    }

    private func brush(for samples: inout Samples, reading: Reading) -> Brush {
        let name = brushName?.prefix(200).lowercased() ?? ""
        var brush = Brush(name.contains("pencil") || name.contains("crayon") ? .pencil : .pen, color: color)
        switch renderMode {
        case nil, "", "SourceOver", "DestinationOver": break
        case "DestinationOut": brush.tool = .eraser
        case "Multiply", "Min": brush.blend = .multiply
        case let other?: reading.warn(.unknownValue, "the render mode \(other.quoted) is drawn as plain ink")
        }
        brush.widthModel = brushName.map { ["kind": "uim", "brush": .string($0)] } ?? [:]
        // A nib that is stretched one way is drawn round, with the same area.
        let (across, along) = (samples["scaleX"], samples["scaleY"])
        let widths = (samples.width ?? size.map { Array(repeating: $0, count: samples.count) })?.enumerated().map {
            index, size in
            let stretch = [across?[index] ?? scale.x, along?[index] ?? scale.y].reduce(1) {
                $0 * ($1.flatMap { $0 > 0 ? $0 : nil } ?? 1)
            }
            return stretch == 1 ? size : (size * stretch.squareRoot()).singlePrecision
        }
        (brush.width, samples.width) = widths?.commonValue.map { ($0, nil) } ?? (nil, widths)
        if let alphas = samples[.opacity] {
            brush.color.alpha = 255
            // A raster brush stamps particles, of which about six overlap at any place.
            if name.contains("raster") {
                samples[.opacity] = alphas.map { (1 - pow(1 - min($0, 1), 6)).rounded(steps: 1000) }
            }
        }
        let tints = (["red", "green", "blue"] as [Channel]).map { samples[$0] }
        if tints.contains(where: { $0 != nil }) {
            let own = zip(tints, [color.red, color.green, color.blue]).map { $0?.first ?? Double($1) / 255 }
            brush.color = InkColor(red: own[0], green: own[1], blue: own[2], opacity: brush.color.opacity)
            if tints.contains(where: { $0 != nil && $0?.commonValue == nil }) {
                reading.warn(.unknownValue, "a stroke whose colour varies is drawn in its first colour")
            }
        }
        return brush
    }
}
