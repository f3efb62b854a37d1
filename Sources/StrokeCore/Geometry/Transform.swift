import StrokeSystem

/// An affine map, laid out as in SVG and Core Graphics: x′ = a·x + c·y + tx and y′ = b·x + d·y + ty.
public struct Transform: Hashable, Sendable {
    /// The part of x′ that comes from x.
    public var a: Double
    /// The part of y′ that comes from x.
    public var b: Double
    /// The part of x′ that comes from y.
    public var c: Double
    /// The part of y′ that comes from y.
    public var d: Double
    /// The horizontal shift.
    public var tx: Double
    /// The vertical shift.
    public var ty: Double

    /// Creates a transform from its six entries.
    @inlinable public init(a: Double, b: Double, c: Double, d: Double, tx: Double, ty: Double) {
        (self.a, self.b, self.c, self.d, self.tx, self.ty) = (a, b, c, d, tx, ty)
    }

    /// The transform that changes nothing.
    @inlinable public static var identity: Transform { translation(x: 0, y: 0) }

    /// Returns a shift.
    @inlinable public static func translation(x: Double, y: Double) -> Transform {
        Transform(a: 1, b: 0, c: 0, d: 1, tx: x, ty: y)
    }

    /// Returns a scaling about the origin.
    @inlinable public static func scale(x: Double, y: Double) -> Transform {
        Transform(a: x, b: 0, c: 0, d: y, tx: 0, ty: 0)
    }

    /// Returns a rotation about `center`, clockwise on screen.
    public static func rotation(radians: Double, around center: Point = .zero) -> Transform {
        let (sine, cosine) = (sin(radians), cos(radians))
        return translation(x: -center.x, y: -center.y)
            .then(Transform(a: cosine, b: sine, c: -sine, d: cosine, tx: center.x, ty: center.y))
    }

    /// Returns the transform that applies this one first and `next` after it.
    @inlinable public func then(_ next: Transform) -> Transform {
        Transform(
            a: a * next.a + b * next.c, b: a * next.b + b * next.d,
            c: c * next.a + d * next.c, d: c * next.b + d * next.d,
            tx: tx * next.a + ty * next.c + next.tx, ty: tx * next.b + ty * next.d + next.ty)
    }

    /// Returns where `point` lands.
    @inlinable public func apply(to point: Point) -> Point {
        Point(x: a * point.x + c * point.y + tx, y: b * point.x + d * point.y + ty)
    }

    /// The transform that undoes this one, or `nil` if this one flattens the plane.
    public var inverse: Transform? {
        let scale = 1 / determinant
        guard scale.isFinite else { return nil }
        return Transform.translation(x: -tx, y: -ty)
            .then(Transform(a: d * scale, b: -b * scale, c: -c * scale, d: a * scale, tx: 0, ty: 0))
    }

    @inlinable package var determinant: Double { a * d - b * c }

    /// The factor by which line widths grow.
    @inlinable package var widthScale: Double { abs(determinant).squareRoot() }
}
