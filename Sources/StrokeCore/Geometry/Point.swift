/// A position or an offset in drawing units, with y pointing down.
public struct Point: Hashable, Sendable {
    /// The distance to the right of the origin.
    public var x: Double
    /// The distance below the origin.
    public var y: Double

    /// Creates a point.
    @inlinable public init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }

    /// The origin.
    @inlinable public static var zero: Point { Point(x: 0, y: 0) }

    /// Returns the straight distance to `other`.
    @inlinable public func distance(to other: Point) -> Double { (other - self).length }

    @inlinable package var length: Double { dot(self).squareRoot() }
    @inlinable package var isFinite: Bool { x.isFinite && y.isFinite }

    @inlinable package func dot(_ other: Point) -> Double { x * other.x + y * other.y }
    @inlinable package func cross(_ other: Point) -> Double { x * other.y - y * other.x }
    @inlinable package func midpoint(to other: Point) -> Point { self * 0.5 + other * 0.5 }

    @inlinable package func interpolated(to other: Point, by fraction: Double) -> Point {
        self + (other - self) * fraction
    }

    @inlinable package static func + (a: Point, b: Point) -> Point { Point(x: a.x + b.x, y: a.y + b.y) }
    @inlinable package static func - (a: Point, b: Point) -> Point { Point(x: a.x - b.x, y: a.y - b.y) }
    @inlinable package static func * (a: Point, scale: Double) -> Point { Point(x: a.x * scale, y: a.y * scale) }
}
