/// A box that grows around points.
@usableFromInline package struct Extent {
    @usableFromInline package var low = Point(x: .infinity, y: .infinity)
    @usableFromInline package var high = Point(x: -.infinity, y: -.infinity)

    @inlinable package init() {}

    /// The box, or `nil` if nothing was added.
    @inlinable package var rect: Rect? {
        low.x <= high.x ? Rect(x: low.x, y: low.y, width: high.x - low.x, height: high.y - low.y) : nil
    }

    @inlinable package mutating func add(_ point: Point) { add(from: point, to: point) }

    @inlinable package mutating func add(_ center: Point, radius: Double) {
        add(from: center - Point(x: radius, y: radius), to: center + Point(x: radius, y: radius))
    }

    @inlinable package mutating func add(_ rect: Rect) {
        add(from: Point(x: rect.x, y: rect.y), to: Point(x: rect.maxX, y: rect.maxY))
    }

    @inlinable package mutating func add(from least: Point, to most: Point) {
        low = Point(x: least.x < low.x ? least.x : low.x, y: least.y < low.y ? least.y : low.y)
        high = Point(x: most.x > high.x ? most.x : high.x, y: most.y > high.y ? most.y : high.y)
    }

    @inlinable package func contains(_ point: Point) -> Bool {
        point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y
    }

    @inlinable package func intersects(_ other: Extent) -> Bool {
        other.low.x <= high.x && other.high.x >= low.x && other.low.y <= high.y && other.high.y >= low.y
    }
}
