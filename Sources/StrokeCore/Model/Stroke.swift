/// One contour of ink: a pen stroke, or one outline of a shape.
public struct Stroke: Equatable, Sendable {
    /// How the line passes through or near the samples.
    public enum Curve: String, CaseIterable, Sendable {
        /// Quadratics between the midpoints of neighbouring samples.
        case midpoint
        /// Straight lines, which keep corners.
        case linear
        /// A uniform cubic B-spline whose ends are extended by mirrored points, as in PencilKit.
        case bspline
        /// A uniform Catmull-Rom spline through every sample, whose ends are extended by repeated points.
        case catmullRom
    }

    /// Where the `t` channel comes from.
    public enum Timing: String, CaseIterable, Sendable {
        /// A device measured it.
        case recorded
        /// A model made it up.
        case synthesized
    }

    /// The measurements.
    public var samples: Samples
    /// How the line follows the samples.
    public var curve: Curve
    /// Whether the times are real.
    public var timing: Timing
    /// Whether the last sample is joined to the first.
    public var isClosed: Bool
    /// Whether this is a further contour of the stroke before it, sharing that stroke's brush, fill and layer.
    public var continues = false
    /// An index into the drawing's layers.
    public var layer: Int
    /// A name for the stroke, ideally unique in its drawing.
    public var id: String?
    @usableFromInline var shared = SharedFields()

    /// How the line is painted.
    @inlinable public var brush: Brush {
        @inline(__always) get { shared.box.isEmpty ? Brush() : shared.box[0].brush }
        _modify { yield &shared.values.brush }
    }

    /// How the inside is painted, if at all.
    @inlinable public var fill: Fill? {
        @inline(__always) get { shared.box.isEmpty ? nil : shared.box[0].fill }
        _modify { yield &shared.values.fill }
    }

    /// Free-form data.
    @inlinable public var metadata: JSONObject {
        @inline(__always) get { shared.box.isEmpty ? JSONObject() : shared.box[0].metadata }
        _modify { yield &shared.values.metadata }
    }

    /// Keys from a later version of the format, which are written back unchanged.
    @inlinable public var unknownFields: JSONObject {
        @inline(__always) get { shared.box.isEmpty ? JSONObject() : shared.box[0].unknownFields }
        _modify { yield &shared.values.unknownFields }
    }

    /// Creates a stroke. Without a brush, it is drawn by a black pen.
    @inlinable public init(
        _ samples: Samples = Samples(), brush: Brush? = nil, curve: Curve = .midpoint, timing: Timing = .recorded,
        isClosed: Bool = false, fill: Fill? = nil, layer: Int = 0, id: String? = nil
    ) {
        self.samples = samples
        self.curve = curve
        self.timing = timing
        self.isClosed = isClosed
        self.layer = layer
        self.id = id
        if let brush { self.brush = brush }
        if let fill { self.fill = fill }
    }

    /// Creates a stroke from columns of equal length.
    public init(
        x: [Double], y: [Double], t: [Double]? = nil, width: [Double]? = nil, pressure: [Double]? = nil,
        brush: Brush? = nil, curve: Curve = .midpoint
    ) {
        self.init(Samples(x: x, y: y, t: t, width: width, pressure: pressure), brush: brush, curve: curve)
    }
}

extension Stroke: RandomAccessCollection {
    /// Always 0.
    @inlinable public var startIndex: Int { 0 }
    /// The number of samples.
    @inlinable public var endIndex: Int { samples.endIndex }

    /// The sample at `index`.
    @inlinable public subscript(index: Int) -> Sample { samples[index] }
}
