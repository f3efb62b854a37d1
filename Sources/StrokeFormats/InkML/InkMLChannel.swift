/// One column of a trace format.
struct InkMLChannel {
    static let names: [(inkML: String, channel: Channel)] = [
        ("X", .x), ("Y", .y), ("T", .t), ("W", .width), ("F", .pressure), ("OTx", .tiltX), ("OTy", .tiltY),
        ("OA", .azimuth), ("OE", .altitude), ("OR", .twist),
    ]
    /// Put before the name of a channel that InkML would take for one of its own.
    static let escape = "stroke:"

    var channel: Channel
    var unit: String?
    /// Stored steps in one unit.
    var resolution: Double?
    var minimum: Double?
    var maximum: Double?
    var defaultValue = 0.0
    var isIntermittent = false
    var isReversed = false
    var isSynthesized = false
    /// The timestamp that times count from. Without one they count from the start of their trace.
    var origin: String?

    init(_ channel: Channel) { self.channel = channel }

    init(_ element: InkMLElement, properties: [InkMLElement], isIntermittent: Bool) {
        let name = element["name"] ?? ""
        channel = Self.channel(named: name)
        unit = element["units"]
        (minimum, maximum) = (element.number("min"), element.number("max"))
        defaultValue = element["default"] == "T" ? 1 : element.number("default") ?? 0
        isReversed = element["orientation"] == "-ve"
        origin = element["respectTo"]?.referencedID
        self.isIntermittent = isIntermittent
        for property in properties where property["channel"] == name {
            if property["name"] == "synthesized" { isSynthesized = property.number("value") == 1 }
            guard property["name"] == "resolution", let value = property.number("value"), value > 0 else { continue }
            // The resolution is steps per unit, or else the size of a step. Its unit is the one to trust.
            let stated = property["units"]
            let isStepSize = stated?.hasPrefix("1/") == false
            resolution = isStepSize ? (1 / value).tidied : value
            unit = stated.map { isStepSize ? $0 : String($0.dropFirst(2)) } ?? unit
        }
    }

    static func channel(named name: String) -> Channel {
        if let known = names.first(where: { $0.inkML == name }) { return known.channel }
        return Channel(name.hasPrefix(escape) ? String(name.dropFirst(escape.count)) : name)
    }

    static func name(of channel: Channel) -> String {
        if let known = names.first(where: { $0.channel == channel }) { return known.inkML }
        return Self.channel(named: channel.name) == channel ? channel.name : escape + channel.name
    }

    var stepsPerInch: Double? { LengthUnit.perInch(unit).map { ($0 * (resolution ?? 1)).tidied } }
    var millisecondsPerStep: Double { (unit == "s" ? 1000 : 1) / (resolution ?? 1) }

    /// The entry for the drawing's channel table, which is `nil` where the values are in the model's own units.
    var range: ChannelRange? {
        if channel == .pressure || channel == .opacity {
            // Producers state these bounds in stored steps, and all others in units.
            guard let maximum, maximum != 1 || minimum ?? 0 != 0 else { return nil }
            return ChannelRange(minimum: minimum, maximum: maximum, unit: unit, resolution: resolution)
        }
        let isAngle = Channel.angles.contains(channel)
        let steps = resolution ?? 1
        let range = ChannelRange(
            minimum: minimum.map { ($0 * steps).tidied }, maximum: maximum.map { ($0 * steps).tidied },
            unit: unit ?? (isAngle ? "deg" : nil), resolution: resolution)
        return range == ChannelRange(unit: isAngle ? "rad" : nil) ? nil : range
    }

    /// The stored value that stands for full pressure, a radian or one unit, by which formats are compared.
    var fullScale: Double {
        if channel == .pressure || channel == .opacity { return maximum.flatMap { $0 > 0 ? $0 : nil } ?? 1 }
        return (resolution ?? 1) * (Channel.angles.contains(channel) && unit != "rad" ? 180 / .pi : 1)
    }
}
