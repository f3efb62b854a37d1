/// Ink as many simple drawing pads keep it: one list of points, and the places where the pen was lifted.
public struct PointList: Equatable, Sendable {
    /// The points of all strokes, in order.
    public var points: [Point]
    /// The indices of the points that start a new stroke.
    public var breaks: [Int]

    /// Creates a list.
    public init(points: [Point] = [], breaks: [Int] = []) {
        self.points = points
        self.breaks = breaks
    }

    /// Lists the positions of strokes, with a break before each stroke but the first.
    public init(_ strokes: [Stroke]) {
        self.init()
        for stroke in strokes where !stroke.isEmpty {
            if !points.isEmpty { breaks.append(points.count) }
            points += zip(stroke.samples.x, stroke.samples.y).map(Point.init)
        }
    }

    /// Returns the strokes. Breaks may come in any order, and ones that repeat or lie outside the list do nothing.
    public func strokes(brush: Brush = Brush()) -> [Stroke] {
        let cuts = [0] + breaks.filter(points.indices.contains).sorted() + [points.count]
        return zip(cuts, cuts.dropFirst()).filter { $0 < $1 }.map {
            Stroke(Samples(Array(points[$0..<$1])), brush: brush)
        }
    }
}
