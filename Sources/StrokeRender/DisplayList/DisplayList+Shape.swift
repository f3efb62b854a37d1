extension DisplayList {
    /// A path that is filled or stroked in one go, so that it never darkens itself where it overlaps.
    public struct Shape: Sendable {
        /// What is done with a path.
        public enum Style: Equatable, Sendable {
            /// Its inside is painted.
            case fill(Fill.Rule)
            /// A line of one width is painted along it.
            case stroke(LineStyle)
        }

        /// The geometry.
        public internal(set) var path: InkPath
        /// Whether the path is filled or stroked.
        public internal(set) var style: Style
        /// The colour or gradient.
        public internal(set) var paint: Paint
        /// A box around all that the shape paints.
        public internal(set) var bounds: Rect
        /// How the shape mixes with what lies below.
        public internal(set) var blend = Blend.normal

        /// The strokes that this shape stands for, if it is their outermost item.
        var strokes: Range<Int>?
        /// For SVG's `segments` style, the width of each element of the path.
        var segmentWidths: [Double]?
        /// For a path that is only an approximation, how far off it may be. Finer digits would be wasted on it.
        var tolerance: Double?
        /// The same for each copy of one part of an eraser.
        var eraserKey = SIMD2<Int>.zero
        var replay: Replay?
    }

    /// When a shape is drawn, in milliseconds from the start of the drawing.
    enum Replay {
        case appearing(at: Double)
        /// A tip of some width reaches the end of each element at its time.
        indirect case tracing(InkPath, times: [Double], width: Double)
    }

    /// What a shape is painted with.
    public enum Paint: Equatable, Sendable {
        /// One colour.
        case color(InkColor)
        /// A linear gradient of some length, with two or more stops that rise from 0 to 1.
        case gradient(InkGradient)
    }

    /// How a line of one width is drawn.
    public struct LineStyle: Equatable, Sendable {
        /// The full width.
        public internal(set) var width: Double
        /// The shape of the ends.
        public internal(set) var cap = Brush.Cap.round
        /// The shape of the corners.
        public internal(set) var join = Brush.Join.round
        /// The longest mitre, in widths, before a corner is bevelled.
        public internal(set) var miterLimit = 4.0
        /// An even number of alternating lengths of ink and gap. Empty for a solid line.
        public internal(set) var dash: [Double] = []
        /// How far into the dash pattern the line starts, which is less than the pattern's length.
        public internal(set) var dashOffset = 0.0
    }
}

extension DisplayList.Paint {
    /// Returns `nil` for paint that cannot be seen. `tint` replaces the hue and keeps the opacity.
    init?(color: InkColor, gradient: InkGradient?, tint: InkColor?) {
        func tinted(_ color: InkColor) -> InkColor { tint?.opacity(color.opacity) ?? color }
        var solid = color
        if let gradient, let last = gradient.stops.last {
            if gradient.stops.count > 1, case 1e-12...Mark.farthest = gradient.start.distance(to: gradient.end) {
                var offset = 0.0
                let stops = gradient.stops.map { stop in
                    offset = min(Double.maximum(offset, stop.offset), 1)
                    return InkGradient.Stop(tinted(stop.color), at: offset)
                }
                guard stops.contains(where: { $0.color.alpha > 0 }) else { return nil }
                self = .gradient(InkGradient(from: gradient.start, to: gradient.end, stops: stops))
                return
            }
            solid = last.color
        }
        guard tinted(solid).alpha > 0 else { return nil }
        self = .color(tinted(solid))
    }

    var gradientColors: [InkColor] {
        if case .gradient(let gradient) = self { gradient.stops.map(\.color) } else { [] }
    }

    var isOpaque: Bool {
        switch self {
        case .color(let color): color.alpha == 255
        case .gradient(let gradient): gradient.stops.allSatisfy { $0.color.alpha == 255 }
        }
    }

    func opacity(_ factor: Double) -> Self {
        switch self {
        case .color(let color): return .color(color.opacity(factor))
        case .gradient(var gradient):
            gradient.stops = gradient.stops.map { InkGradient.Stop($0.color.opacity(factor), at: $0.offset) }
            return .gradient(gradient)
        }
    }
}

extension DisplayList.LineStyle {
    init(_ brush: Brush, width: Double) {
        self.init(width: width, cap: brush.resolvedCap, join: brush.join)
        miterLimit = min(Double.maximum(brush.miterLimit, 1), 1000)
        guard !brush.dash.isEmpty, brush.dash.allSatisfy({ $0 >= 0 }) else { return }
        // As in SVG, an odd list is repeated, and a list without any length is a solid line.
        let lengths = brush.dash.count.isMultiple(of: 2) ? brush.dash : brush.dash + brush.dash
        let period = lengths.reduce(0, +)
        guard period > 0, period < Mark.farthest else { return }
        let offset = brush.dashOffset.truncatingRemainder(dividingBy: period)
        (dash, dashOffset) = (lengths, offset < 0 ? offset + period : offset)
    }

    /// How far paint may lie from the path, in widths.
    var reach: Double { max(cap == .square ? 0.5.squareRoot() : 0.5, join == .miter ? miterLimit / 2 : 0) }
}
