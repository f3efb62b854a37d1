/// How the inside of a stroke, together with the contours that continue it, is painted.
public struct Fill: Equatable, Sendable {
    /// Which parts of crossing or nested contours count as inside.
    public enum Rule: String, CaseIterable, Sendable {
        case nonZero = "nonzero"
        case evenOdd = "evenodd"
    }

    /// The colour, unless there is a gradient.
    public var color: InkColor
    /// A gradient that takes the place of `color`.
    public var gradient: InkGradient?
    /// Which parts count as inside.
    public var rule: Rule
    /// Keys from a later version of the format, which are written back unchanged.
    public var unknownFields: JSONObject = [:]

    /// Creates a fill of one colour.
    public init(_ color: InkColor = .black, rule: Rule = .nonZero) {
        self.color = color
        self.rule = rule
    }

    /// Creates a gradient fill, whose first colour stands in for it in formats without gradients.
    public init(_ gradient: InkGradient, rule: Rule = .nonZero) {
        self.init(gradient.stops.first?.color ?? .black, rule: rule)
        self.gradient = gradient
    }
}

/// Colours that change along a line, and stay the same beyond its ends.
public struct InkGradient: Equatable, Sendable {
    /// A colour at one place of a gradient.
    public struct Stop: Equatable, Sendable {
        /// From 0 at the gradient's start to 1 at its end.
        public var offset: Double
        /// The colour there.
        public var color: InkColor
        /// Keys from a later version of the format, which are written back unchanged.
        public var unknownFields: JSONObject = [:]

        /// Creates a stop.
        public init(_ color: InkColor, at offset: Double) {
            self.offset = offset
            self.color = color
        }
    }

    /// Where offset 0 lies, in drawing units.
    public var start: Point
    /// Where offset 1 lies, in drawing units.
    public var end: Point
    /// The colours, by rising offset.
    public var stops: [Stop]
    /// Keys from a later version of the format, which are written back unchanged.
    public var unknownFields: JSONObject = [:]

    /// Creates a linear gradient.
    public init(from start: Point, to end: Point, stops: [Stop]) {
        self.start = start
        self.end = end
        self.stops = stops
    }
}
