/// How the line of a stroke is painted.
public struct Brush: Equatable, Sendable {
    /// The kind of tip. A name that is not listed here is kept, and drawn as a pen.
    public struct Tool: Hashable, Sendable, ExpressibleByStringLiteral {
        /// The tool's name in the native formats.
        public let name: String

        /// Creates a tool with any name.
        @inlinable public init(_ name: String) { self.name = name }
        /// Creates a tool with any name.
        @inlinable public init(stringLiteral name: String) { self.name = name }

        /// Solid ink with round ends.
        @inlinable public static var pen: Tool { "pen" }
        /// Grainy ink.
        @inlinable public static var pencil: Tool { "pencil" }
        /// Solid ink with square ends.
        @inlinable public static var marker: Tool { "marker" }
        /// Translucent ink that is multiplied with what lies below. An opaque colour is drawn at 40%.
        @inlinable public static var highlighter: Tool { "highlighter" }
        /// Removes earlier ink of its layer along its path, and inside the path if the stroke is filled.
        @inlinable public static var eraser: Tool { "eraser" }

        package var isKnown: Bool {
            self == .pen || self == .pencil || self == .marker || self == .highlighter || self == .eraser
        }
    }

    /// The shape of a line's ends.
    public enum Cap: String, CaseIterable, Sendable {
        case round, square, butt
    }

    /// The shape of a line's corners.
    public enum Join: String, CaseIterable, Sendable {
        case round, miter, bevel
    }

    /// The kind of tip.
    public var tool: Tool
    /// The colour of the line, unless it has a gradient.
    public var color: InkColor
    /// The width where the samples have none. 0 draws only the fill, and `nil` suits the width to the ink's size.
    public var width: Double?
    /// The shape of the ends. `nil` is square for a marker and round for other tools.
    public var cap: Cap?
    /// The shape of the corners.
    public var join: Join
    /// How the ink mixes with what lies below. `nil` is multiply for a highlighter and normal for other tools.
    public var blend: Blend?
    /// The longest mitre, in widths, before a corner is bevelled.
    public var miterLimit: Double = 4
    /// Alternating lengths of ink and gap, in drawing units. Empty for a solid line.
    public var dash: [Double]
    /// How far into the dash pattern the line starts.
    public var dashOffset: Double = 0
    /// A gradient that takes the place of `color`.
    public var gradient: InkGradient?
    /// Chooses the grain of a pencil.
    public var seed: UInt32?
    /// A record of how the width channel was made: a `kind` and its parameters. It does not affect painting.
    public var widthModel: JSONObject = [:]
    /// Keys from a later version of the format, which are written back unchanged.
    public var unknownFields: JSONObject = [:]

    /// Creates a brush.
    @inlinable public init(
        _ tool: Tool = .pen, color: InkColor = .black, width: Double? = nil, cap: Cap? = nil, join: Join = .round,
        blend: Blend? = nil, dash: [Double] = []
    ) {
        self.tool = tool
        self.color = color
        self.width = width
        self.cap = cap
        self.join = join
        self.blend = blend
        self.dash = dash
    }

    package var resolvedCap: Cap { cap ?? (tool == .marker ? .square : .round) }
    package var resolvedBlend: Blend { blend ?? (tool == .highlighter ? .multiply : .normal) }
}

/// How paint mixes with what lies below it.
public enum Blend: String, CaseIterable, Sendable {
    case normal, multiply, screen
}
