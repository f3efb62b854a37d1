/// What the input devices measured. It is stored apart from the splines, and need not have as many samples.
struct UIMSensors {
    private struct Definition {
        var channel: Channel
        /// Stored steps in one metre, second or radian, before the precision is applied.
        var resolution: Double
        var decimals: Int
        var range: ChannelRange
    }

    private static let names: [Substring: Channel] = [
        "Timestamp": .t, "Pressure": .pressure, "Azimuth": .azimuth, "Altitude": .altitude, "Rotation": .twist,
        "X": "sensorX", "Y": "sensorY",
    ]

    private var definitions: [ArraySlice<UInt8>: Definition] = [:]
    private var sequences: [ArraySlice<UInt8>: ProtobufMessage] = [:]
    private var decoded: [ArraySlice<UInt8>: [Column]] = [:]
    /// The unit of each channel that has none in the model, from the first device that has the channel.
    private(set) var ranges: [Channel: ChannelRange] = [:]

    var unusedCount: Int { sequences.count - decoded.count }

    init() {}

    init(_ input: ProtobufMessage) throws {
        for context in try input.message(1)?.messages(5) ?? [] {
            for channel in try context.messages(2).flatMap({ try $0.messages(2) }) {
                guard let id = channel.bytes(1) else { continue }
                let type = channel.string(2)?.split(separator: "/").last ?? ""
                let name = Self.names[type] ?? Channel("sensor" + type)
                let resolution = channel.double(4).flatMap { $0.isNormal ? $0 : nil } ?? 1
                let isLength = ["X", "Y", "Z", "RadiusX", "RadiusY"].contains(type)
                let range =
                    name == .pressure
                    ? ChannelRange(minimum: channel.float(5) ?? 0, maximum: channel.float(6))
                    : ChannelRange(unit: isLength ? "m" : nil, resolution: resolution)
                definitions[id] = Definition(
                    channel: name, resolution: resolution, decimals: Int(min(channel.integer(7) ?? 0, 15)), range: range
                )
            }
        }
        for sequence in try input.messages(2) { sequences[sequence.bytes(1) ?? []] = sequence }
    }

    /// The measurements of one sequence.
    mutating func columns(of id: ArraySlice<UInt8>, for reading: Reading) throws -> [Column] {
        if let known = decoded[id] { return known }
        guard let sequence = sequences[id] else { return [] }
        var columns: [Column] = []
        for data in try sequence.messages(5) {
            guard let definition = data.bytes(1).flatMap({ definitions[$0] }), columns.count < 32,
                !columns.contains(where: { $0.channel == definition.channel })
            else {
                reading.leftOut("repeated or undefined sensor channels")
                continue
            }
            let channel = definition.channel
            var values = try data.runningSums(2, decimals: definition.decimals)
            if channel == .t {
                let start = Double(sequence.integer(4) ?? 0)
                values = values.scaled(by: 1000 / definition.resolution).map { $0 + start }
            } else if channel == .pressure || Channel.angles.contains(channel) {
                values = values.scaled(by: 1 / definition.resolution)
                if channel == .pressure, definition.range.maximum ?? 1 > 1 {
                    ranges[channel] = ranges[channel] ?? definition.range
                }
            } else {
                ranges[channel] = ranges[channel] ?? definition.range
                values = values.scaled(by: (ranges[channel]?.resolution ?? 1) / definition.resolution)
            }
            if !values.isEmpty { columns.append(Column(channel, values)) }
        }
        decoded[id] = columns
        return columns
    }
}

extension ProtobufMessage {
    /// Decodes a list of differences between numbers that have `decimals` places.
    func runningSums(_ number: UInt64, decimals: Int) throws -> [Double] {
        var sum: Int64 = 0
        return try integers(number).map { difference in
            sum &+= Int64(zigzag: difference)
            return Double(sum) / Double(powerOfTen(decimals))
        }
    }
}
