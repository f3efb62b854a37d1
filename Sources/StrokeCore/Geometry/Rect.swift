/// An upright rectangle in drawing units.
public struct Rect: Hashable, Sendable {
    /// The left edge.
    public var x: Double
    /// The top edge.
    public var y: Double
    /// The horizontal extent, which is never negative.
    public var width: Double
    /// The vertical extent, which is never negative.
    public var height: Double

    /// Creates a rectangle from its top left corner and its size.
    @inlinable public init(x: Double = 0, y: Double = 0, width: Double, height: Double) {
        self.x = x
        self.y = y
        self.width = width
        self.height = height
    }

    /// The right edge.
    @inlinable public var maxX: Double { x + width }
    /// The bottom edge.
    @inlinable public var maxY: Double { y + height }
    /// The middle of the rectangle.
    @inlinable public var center: Point { Point(x: x + width / 2, y: y + height / 2) }

    /// Returns the smallest rectangle that holds this one and `other`.
    @inlinable public func union(_ other: Rect) -> Rect {
        let (left, top) = (min(x, other.x), min(y, other.y))
        return Rect(x: left, y: top, width: max(maxX, other.maxX) - left, height: max(maxY, other.maxY) - top)
    }

    /// Returns the rectangle with `margin` added on every side.
    @inlinable public func expanded(by margin: Double) -> Rect {
        Rect(x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin)
    }

    /// Returns whether `other` lies wholly inside, edges included.
    @inlinable public func contains(_ other: Rect) -> Bool {
        other.x >= x && other.y >= y && other.maxX <= maxX && other.maxY <= maxY
    }

    @inlinable package func intersects(_ other: Rect) -> Bool {
        other.x <= maxX && other.y <= maxY && other.maxX >= x && other.maxY >= y
    }

    @inlinable package var diagonal: Double { Point(x: width, y: height).length }
    @inlinable package var isFinite: Bool { x.isFinite && y.isFinite && width.isFinite && height.isFinite }
}
