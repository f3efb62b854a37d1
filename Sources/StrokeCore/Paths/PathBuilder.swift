import StrokeSystem

/// Turns lines, curves and shapes into strokes. Each subpath becomes one stroke, and corners stay samples.
///
/// ```swift
/// var path = PathBuilder()
/// path.move(to: Point(x: 50, y: 10))
/// path.addLine(to: Point(x: 90, y: 80))
/// path.addLine(to: Point(x: 10, y: 80))
/// path.close()
/// let triangle = Drawing(path.strokes(brush: Brush(width: 4), fill: Fill(.white)))
/// ```
public struct PathBuilder: Sendable {
    /// How far the samples' polyline may stray from a true curve, after the transform.
    public var tolerance: Double
    /// Applies to everything that is added from now on.
    public var transform: Transform
    /// Where the next line or curve starts, before the transform.
    public private(set) var currentPoint: Point?

    /// The samples so far, for callers that keep to a limit.
    package private(set) var sampleCount = 0
    /// The power of ten by which samples inside curves are rounded, if they are.
    private var gridScale: Double?
    private var finished: [Stroke] = []
    private var (x, y): ([Double], [Double]) = ([], [])
    private var subpathStart = Point.zero

    /// One curve gives at most this many samples, however small the tolerance.
    private static let stepLimit = 4096.0

    /// Creates an empty path.
    public init(tolerance: Double = 0.05, transform: Transform = .identity) {
        self.tolerance = tolerance
        self.transform = transform
    }

    /// Makes the samples inside curves keep only the decimals that the tolerance calls for, so that they store small.
    package mutating func roundCurveSamples() {
        if case 1e-9...10 = tolerance { gridScale = pow(10, (1 - log10(tolerance)).rounded(.up)) }
    }

    /// Starts a subpath. One that gets nothing more gives no stroke.
    public mutating func move(to point: Point) {
        finishSubpath(isClosed: false)
        (currentPoint, subpathStart) = (point, point)
    }

    /// Adds a straight line. On an empty path, this and the curves first move to their own first point.
    public mutating func addLine(to end: Point) {
        guard currentPoint != nil else { return move(to: end) }
        beginSegment(orAt: end)
        endSegment(at: end)
    }

    /// Adds a quadratic Bézier curve.
    public mutating func addQuadCurve(to end: Point, control: Point) {
        let (a, b, c) = (beginSegment(orAt: control), transform.apply(to: control), transform.apply(to: end))
        let steps = stepCount(bend: 2 * (a - b * 2 + c).length)
        for step in 1..<steps {
            let t = Double(step) / Double(steps)
            appendInside(a.interpolated(to: b, by: t).interpolated(to: b.interpolated(to: c, by: t), by: t))
        }
        endSegment(at: end)
    }

    /// Adds a cubic Bézier curve.
    public mutating func addCurve(to end: Point, control1: Point, control2: Point) {
        let (a, b) = (beginSegment(orAt: control1), transform.apply(to: control1))
        let (c, d) = (transform.apply(to: control2), transform.apply(to: end))
        let steps = stepCount(bend: 6 * max((a - b * 2 + c).length, (b - c * 2 + d).length))
        let (linear, square, cube) = ((b - a) * 3, (a - b * 2 + c) * 3, d - a + (b - c) * 3)
        for step in 1..<steps {
            let t = Double(step) / Double(steps)
            appendInside(a + (linear + (square + cube * t) * t) * t)
        }
        endSegment(at: end)
    }

    /// Adds part of a circle, joined by a line to what came before.
    ///
    /// Angles are in radians from the positive x axis. A positive `sweep` turns clockwise on screen.
    public mutating func addArc(center: Point, radius: Double, startAngle: Double, sweep: Double) {
        let arc = EllipticalArc(center: center, radii: Point(x: radius, y: radius), start: startAngle, sweep: sweep)
        if currentPoint != arc.point(at: 0) { addLine(to: arc.point(at: 0)) }
        add(arc, end: arc.point(at: 1))
    }

    /// Adds part of an ellipse as SVG's `A` command does. Radii that cannot reach `end` grow until they do.
    ///
    /// Of the four arcs that fit, `isLarge` chooses one of over half a turn, and `isClockwise` its direction on screen.
    public mutating func addArc(
        to end: Point, radiusX: Double, radiusY: Double, rotation: Double = 0, isLarge: Bool = false,
        isClockwise: Bool = true
    ) {
        let arc = EllipticalArc(
            from: currentPoint ?? end, to: end, radii: Point(x: abs(radiusX), y: abs(radiusY)), rotation: rotation,
            isLarge: isLarge, isClockwise: isClockwise)
        if let arc { add(arc, end: end) } else { addLine(to: end) }
    }

    /// Adds a closed ellipse, clockwise from its rightmost point.
    public mutating func addEllipse(in box: Rect) {
        let radii = Point(x: box.width / 2, y: box.height / 2)
        let (center, right) = (box.center, Point(x: box.maxX, y: box.center.y))
        let ends = [Point(x: center.x, y: box.maxY), Point(x: box.x, y: center.y), Point(x: center.x, y: box.y), right]
        move(to: right)
        for (quarter, end) in ends.enumerated() {
            add(EllipticalArc(center: center, radii: radii, start: Double(quarter) * .pi / 2, sweep: .pi / 2), end: end)
        }
        close()
    }

    /// Adds a closed rectangle, clockwise from the left of its top edge. Corner radii stop at half a side.
    public mutating func addRectangle(_ box: Rect, cornerRadius: Double = 0, cornerRadiusY: Double? = nil) {
        var (across, down) = (min(cornerRadius, box.width / 2), min(cornerRadiusY ?? cornerRadius, box.height / 2))
        if !(across > 0 && down > 0) { (across, down) = (0, 0) }
        let corners = [
            (Point(x: box.maxX - across, y: box.y), Point(x: box.maxX, y: box.y + down)),
            (Point(x: box.maxX, y: box.maxY - down), Point(x: box.maxX - across, y: box.maxY)),
            (Point(x: box.x + across, y: box.maxY), Point(x: box.x, y: box.maxY - down)),
            (Point(x: box.x, y: box.y + down), Point(x: box.x + across, y: box.y)),
        ]
        move(to: corners[3].1)
        for (start, end) in corners {
            if start != currentPoint { addLine(to: start) }
            if across > 0 { addArc(to: end, radiusX: across, radiusY: down) }
        }
        close()
    }

    /// Joins the subpath's end to its start, where anything that follows will begin.
    public mutating func close() {
        guard currentPoint != nil else { return }
        beginSegment(orAt: subpathStart)
        if x.count > 1 && x.last == x.first && y.last == y.first {
            x.removeLast()
            y.removeLast()
        }
        finishSubpath(isClosed: true)
        currentPoint = subpathStart
    }

    /// Returns a stroke for each subpath. They are the contours of one shape, so they share its paint and cut its holes.
    ///
    /// Give the brush a width of 0 for a fill without a border.
    public func strokes(brush: Brush = Brush(), fill: Fill? = nil) -> [Stroke] {
        var copy = self
        copy.finishSubpath(isClosed: false)
        var strokes = copy.finished
        for index in strokes.indices {
            (strokes[index].brush, strokes[index].fill, strokes[index].continues) = (brush, fill, index > 0)
        }
        return strokes
    }

    /// Returns the placed start of the segment, which becomes a sample if it begins a subpath.
    @discardableResult
    private mutating func beginSegment(orAt fallback: Point) -> Point {
        if let lastX = x.last, let lastY = y.last { return Point(x: lastX, y: lastY) }
        if currentPoint == nil { move(to: fallback) }
        let start = transform.apply(to: subpathStart)
        append(start)
        return start
    }

    private mutating func endSegment(at end: Point) {
        append(transform.apply(to: end))
        currentPoint = end
    }

    private mutating func appendInside(_ point: Point) {
        guard let scale = gridScale else { return append(point) }
        append(Point(x: (point.x * scale).rounded() / scale, y: (point.y * scale).rounded() / scale))
    }

    private mutating func append(_ point: Point) {
        x.append(point.x)
        y.append(point.y)
        sampleCount += 1
    }

    private mutating func add(_ arc: EllipticalArc, end: Point) {
        beginSegment(orAt: arc.point(at: 0))
        var placed = arc
        placed.frame = arc.frame.then(transform)
        let steps = stepCount(bend: placed.frame.greatestScale * arc.sweep * arc.sweep)
        for step in 1..<steps { appendInside(placed.point(at: Double(step) / Double(steps))) }
        endSegment(at: end)
    }

    /// A chord over a share h of a curve strays by at most h² / 8 times `bend`, its largest second derivative.
    private func stepCount(bend: Double) -> Int {
        let steps = (bend / (8 * max(tolerance - 0.71 / (gridScale ?? .infinity), 0))).squareRoot().rounded(.up)
        return steps > 1 ? Int(min(steps, Self.stepLimit)) : 1
    }

    private mutating func finishSubpath(isClosed: Bool) {
        guard !x.isEmpty else { return }
        finished.append(Stroke(Samples(x: x, y: y), curve: .linear, isClosed: isClosed))
        (x, y) = ([], [])
    }
}
