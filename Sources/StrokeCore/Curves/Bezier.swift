/// One segment of a path, raised to a cubic so that all kinds are measured and cut in one way.
@usableFromInline package struct Bezier {
    @usableFromInline package var start: Point
    @usableFromInline package var control1: Point
    @usableFromInline package var control2: Point
    @usableFromInline package var end: Point

    @inlinable package init(_ start: Point, _ control1: Point, _ control2: Point, _ end: Point) {
        (self.start, self.control1, self.control2, self.end) = (start, control1, control2, end)
    }

    @inlinable package init(_ element: InkPath.Element, from start: Point, to end: Point) {
        switch element {
        case .curve(_, let first, let second): self.init(start, first, second, end)
        case .quadCurve(_, let control):
            self.init(start, start.interpolated(to: control, by: 2 / 3), end.interpolated(to: control, by: 2 / 3), end)
        default: self.init(start, start.interpolated(to: end, by: 1 / 3), end.interpolated(to: start, by: 1 / 3), end)
        }
    }

    @inlinable package func point(at t: Double) -> Point {
        let s = 1 - t
        let early = start * (s * s * s) + control1 * (3 * s * s * t)
        return early + control2 * (3 * s * t * t) + end * (t * t * t)
    }

    @inlinable package func velocity(at t: Double) -> Point {
        let s = 1 - t
        let early = (control1 - start) * (3 * s * s)
        return early + (control2 - control1) * (6 * s * t) + (end - control2) * (3 * t * t)
    }

    /// The part between two parameters.
    package func part(from low: Double, to high: Double) -> Bezier {
        let (first, last, third) = (point(at: low), point(at: high), (high - low) / 3)
        return Bezier(first, first + velocity(at: low) * third, last - velocity(at: high) * third, last)
    }

    /// The length, by three-point Gauss–Legendre quadrature.
    package var length: Double {
        let outer = velocity(at: 0.112_701_665).length + velocity(at: 0.887_298_335).length
        return (5 * outer + 8 * velocity(at: 0.5).length) / 18
    }

    /// How many equal steps of the parameter keep chords within `tolerance` of the curve (Wang's formula), up to 64.
    @inlinable package func stepCount(tolerance: Double) -> Int {
        let (early, late) = (start - control1 * 2 + control2, control1 - control2 * 2 + end)
        let steps = (0.75 * max(early.dot(early), late.dot(late)).squareRoot() / tolerance).squareRoot()
        return steps > 1 ? Int(min(steps, 63)) + 1 : 1
    }

    /// Adds the points where the curve turns back along either axis.
    package func addTurningPoints(to extent: inout Extent) {
        let (first, second, third) = (control1 - start, control2 - control1, end - control2)
        func addRoots(_ p: Double, _ q: Double, _ r: Double) {
            // This form of the quadratic formula stays exact when the leading term vanishes.
            let (a, half) = (p - 2 * q + r, q - p)
            let sum = -(half + Double(signOf: half, magnitudeOf: (half * half - a * p).squareRoot()))
            if sum / a > 0 && sum / a < 1 { extent.add(point(at: sum / a)) }
            if p / sum > 0 && p / sum < 1 { extent.add(point(at: p / sum)) }
        }
        // The roots are lost if their terms overflow, and the middle then shows how far the curve goes.
        extent.add(point(at: 0.5))
        addRoots(first.x, second.x, third.x)
        addRoots(first.y, second.y, third.y)
    }
}
