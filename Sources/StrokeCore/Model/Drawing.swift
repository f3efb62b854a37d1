/// One signature, page or data set row.
public struct Drawing: Equatable, Sendable {
    /// The ink, in paint order within each layer.
    public var strokes: [Stroke]
    /// A name for the drawing, ideally unique in its file.
    public var id: String?
    /// The page. Without one, a picture fits the ink.
    public var canvas: Rect?
    /// How many drawing units make an inch, where that is known.
    public var unitsPerInch: Double?
    /// The colour of the paper. Without one, the paper is transparent.
    public var background: InkColor?
    /// Free-form data. By convention, `label` says what the drawing shows.
    public var metadata: JSONObject
    /// The source's own range and unit, for channels that are not in the standard ones.
    public var channels: [Channel: ChannelRange] = [:]
    /// The layers, bottom first. A drawing without any has one plain layer.
    public var layers: [Layer] = []
    /// Labelled sets of strokes, which never affect painting.
    public var groups: [StrokeGroup] = []
    /// Where a gathered drawing came from: its `file`, and that file's `header` if it differs from this file's.
    public var source: JSONObject = [:]
    /// Keys from a later version of the format, which are written back unchanged.
    public var unknownFields: JSONObject = [:]

    /// Creates a drawing.
    public init(
        _ strokes: [Stroke] = [], id: String? = nil, canvas: Rect? = nil, unitsPerInch: Double? = nil,
        background: InkColor? = nil, metadata: JSONObject = [:]
    ) {
        self.strokes = strokes
        self.id = id
        self.canvas = canvas
        self.unitsPerInch = unitsPerInch
        self.background = background
        self.metadata = metadata
    }

    /// The number of samples in all strokes.
    public var sampleCount: Int { strokes.indices.reduce(0) { $0 + strokes[$1].samples.count } }

    /// The box around all sample positions, without their widths, or `nil` if there are none.
    public var bounds: Rect? {
        var bounds: Rect?
        for index in strokes.indices {
            guard let box = strokes[index].samples.bounds else { continue }
            bounds = bounds?.union(box) ?? box
        }
        return bounds
    }

    /// The earliest and latest time in milliseconds, or `nil` if no stroke is timed.
    public var timeRange: ClosedRange<Double>? {
        var range: ClosedRange<Double>?
        for index in strokes.indices {
            guard let next = strokes[index].samples.t?.valueRange else { continue }
            range = range.map { min($0.lowerBound, next.lowerBound)...max($0.upperBound, next.upperBound) } ?? next
        }
        return range
    }
}

/// A sheet of ink that is painted as one and then laid over the layers below it.
public struct Layer: Equatable, Sendable {
    /// The name that an editor shows.
    public var name: String?
    /// Whether pictures show the layer.
    public var isVisible: Bool
    /// From 0, invisible, to 1.
    public var opacity: Double
    /// How the layer mixes with what lies below.
    public var blend: Blend
    /// The standard deviation of a Gaussian blur, in drawing units.
    public var blur: Double
    /// From 0, grey, through 1, unchanged, and upward.
    public var saturation: Double
    /// Keys from a later version of the format, which are written back unchanged.
    public var unknownFields: JSONObject = [:]

    /// Creates a layer.
    public init(
        name: String? = nil, isVisible: Bool = true, opacity: Double = 1, blend: Blend = .normal, blur: Double = 0,
        saturation: Double = 1
    ) {
        self.name = name
        self.isVisible = isVisible
        self.opacity = opacity
        self.blend = blend
        self.blur = blur
        self.saturation = saturation
    }
}

/// A labelled set of strokes, such as one symbol of a formula.
public struct StrokeGroup: Equatable, Sendable {
    /// A name for the group.
    public var id: String?
    /// What the strokes mean.
    public var label: String?
    /// Indices into the drawing's strokes.
    public var strokes: [Int]
    /// The groups inside this one.
    public var groups: [StrokeGroup]
    /// Free-form data.
    public var metadata: JSONObject
    /// Keys from a later version of the format, which are written back unchanged.
    public var unknownFields: JSONObject = [:]

    /// Creates a group.
    public init(
        id: String? = nil, label: String? = nil, strokes: [Int] = [], groups: [StrokeGroup] = [],
        metadata: JSONObject = [:]
    ) {
        self.id = id
        self.label = label
        self.strokes = strokes
        self.groups = groups
        self.metadata = metadata
    }
}
