/// Things that a drawing may use and a format may hold. What is used but not held goes into the loss report.
public struct Features: OptionSet, Hashable, Sendable {
    /// One bit for each feature.
    public let rawValue: UInt32

    /// Creates a set from its bits.
    public init(rawValue: UInt32) { self.rawValue = rawValue }

    /// The `t` channel.
    public static let time = Features(rawValue: 1 << 0)
    /// The mark that times were synthesized.
    public static let timingMark = Features(rawValue: 1 << 1)
    /// The `pressure` channel.
    public static let pressure = Features(rawValue: 1 << 2)
    /// The `width` channel.
    public static let varyingWidth = Features(rawValue: 1 << 3)
    /// The `opacity` channel.
    public static let varyingOpacity = Features(rawValue: 1 << 4)
    /// Any other channel, such as tilt.
    public static let otherChannels = Features(rawValue: 1 << 5)
    /// The table of channel ranges and units.
    public static let channelRanges = Features(rawValue: 1 << 6)
    /// A brush colour other than opaque black.
    public static let color = Features(rawValue: 1 << 7)
    /// A brush width.
    public static let brushWidth = Features(rawValue: 1 << 8)
    /// Tools other than pen and eraser.
    public static let tools = Features(rawValue: 1 << 9)
    /// Eraser strokes.
    public static let erasers = Features(rawValue: 1 << 10)
    /// Caps, joins, dashes and blend modes.
    public static let lineStyles = Features(rawValue: 1 << 11)
    /// Curves other than the midpoint curve.
    public static let curves = Features(rawValue: 1 << 12)
    /// Closed strokes, fills and further contours.
    public static let shapes = Features(rawValue: 1 << 13)
    /// Gradients.
    public static let gradients = Features(rawValue: 1 << 14)
    /// Layers.
    public static let layers = Features(rawValue: 1 << 15)
    /// A layer's visibility, opacity, blend mode, blur and saturation.
    public static let layerEffects = Features(rawValue: 1 << 16)
    /// Labelled groups of strokes.
    public static let groups = Features(rawValue: 1 << 17)
    /// The canvas.
    public static let canvas = Features(rawValue: 1 << 18)
    /// The physical scale.
    public static let units = Features(rawValue: 1 << 19)
    /// The colour of the paper.
    public static let background = Features(rawValue: 1 << 20)
    /// The ids of drawings.
    public static let drawingIDs = Features(rawValue: 1 << 21)
    /// The ids of strokes.
    public static let strokeIDs = Features(rawValue: 1 << 22)
    /// Metadata on the file.
    public static let fileMetadata = Features(rawValue: 1 << 23)
    /// Metadata on drawings.
    public static let drawingMetadata = Features(rawValue: 1 << 24)
    /// Metadata on strokes.
    public static let strokeMetadata = Features(rawValue: 1 << 25)
    /// Keys from a later version of the native format.
    public static let unknownFields = Features(rawValue: 1 << 26)

    /// Everything in the model.
    public static let all = Features(rawValue: 1 << UInt32(allNames.count) - 1)

    /// What a picture shows.
    public static let visible: Features = [
        .varyingWidth, .varyingOpacity, .color, .brushWidth, .tools, .erasers, .lineStyles, .curves, .shapes,
        .gradients, .layers, .layerEffects, .canvas, .units, .background,
    ]

    private static let allNames = [
        "time", "the mark on synthesized time", "pressure", "varying width", "varying opacity", "other channels",
        "channel ranges", "colour", "brush width", "tools", "erasers", "line styles", "curve types",
        "fills and closed shapes", "gradients", "layers", "layer effects", "groups", "canvas", "physical units",
        "background", "drawing ids", "stroke ids", "file metadata", "drawing metadata", "stroke metadata",
        "unknown keys",
    ]

    /// The features in words, as the loss report and the manual name them.
    public var names: [String] {
        Self.allNames.indices.filter { rawValue >> UInt32($0) & 1 == 1 }.map { Self.allNames[$0] }
    }
}
