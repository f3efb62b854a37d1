/// The name of a sample column. Any name is allowed and kept.
public struct Channel: Hashable, Comparable, Sendable, ExpressibleByStringLiteral, CustomStringConvertible {
    /// The column's key in the native formats.
    public let name: String

    /// Creates a channel with the given key.
    @inlinable public init(_ name: String) { self.name = name }
    /// Creates a channel with the given key.
    @inlinable public init(stringLiteral name: String) { self.name = name }

    /// The horizontal position, in drawing units.
    @inlinable public static var x: Channel { "x" }
    /// The vertical position, in drawing units, growing downward.
    @inlinable public static var y: Channel { "y" }
    /// Milliseconds, on one clock for the whole drawing.
    @inlinable public static var t: Channel { "t" }
    /// The full visible width, in drawing units.
    @inlinable public static var width: Channel { "width" }
    /// The force on the tip, from 0 to 1.
    @inlinable public static var pressure: Channel { "pressure" }
    /// A factor on the brush's own opacity, from 0 to 1.
    @inlinable public static var opacity: Channel { "opacity" }
    /// The pen's lean to the right of upright, in radians.
    @inlinable public static var tiltX: Channel { "tiltX" }
    /// The pen's lean toward the bottom of the page, in radians.
    @inlinable public static var tiltY: Channel { "tiltY" }
    /// The direction in which the pen leans, in radians.
    @inlinable public static var azimuth: Channel { "azimuth" }
    /// The angle between the pen and the page, in radians: π/2 is upright.
    @inlinable public static var altitude: Channel { "altitude" }
    /// The pen's rotation about its own axis, in radians.
    @inlinable public static var twist: Channel { "twist" }

    /// The channel's name.
    public var description: String { name }

    /// Orders channels by the bytes of their names.
    public static func < (a: Channel, b: Channel) -> Bool { a.name.utf8.lexicographicallyPrecedes(b.name.utf8) }
}

/// The range and unit that a source gave a channel whose values were kept as they were.
public struct ChannelRange: Equatable, Sendable {
    /// The least value that the device reports.
    public var minimum: Double?
    /// The greatest value that the device reports.
    public var maximum: Double?
    /// The source's name for the unit, such as `deg`.
    public var unit: String?
    /// How many stored steps make one unit.
    public var resolution: Double?
    /// Keys from a later version of the format, which are written back unchanged.
    public var unknownFields: JSONObject = [:]

    /// Creates a range.
    public init(minimum: Double? = nil, maximum: Double? = nil, unit: String? = nil, resolution: Double? = nil) {
        self.minimum = minimum
        self.maximum = maximum
        self.unit = unit
        self.resolution = resolution
    }

    /// Returns `value` as a share of the range, or unchanged if the range is unknown.
    public func normalized(_ value: Double) -> Double {
        guard let maximum, maximum > minimum ?? 0 else { return value }
        return (value - (minimum ?? 0)) / (maximum - (minimum ?? 0))
    }
}
