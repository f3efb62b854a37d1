import StrokeSystem

/// Part of an ellipse, held as part of the unit circle and the transform that places it.
struct EllipticalArc {
    var frame: Transform
    let start: Double
    let sweep: Double

    init(center: Point, radii: Point, start: Double, sweep: Double) {
        frame = Transform(a: radii.x, b: 0, c: 0, d: radii.y, tx: center.x, ty: center.y)
        (self.start, self.sweep) = (start, sweep)
    }

    /// Finds the arc between two points, or returns `nil` if they are equal or the ellipse is flat.
    init?(from first: Point, to last: Point, radii: Point, rotation: Double, isLarge: Bool, isClockwise: Bool) {
        let shape = Transform.scale(x: radii.x, y: radii.y).then(.rotation(radians: rotation))
        guard let halfChord = shape.inverse?.apply(to: (last - first) * 0.5), halfChord.length > 0,
            halfChord.length.isFinite
        else { return nil }
        let growth = max(halfChord.length, 1)
        let (direction, sine) = (halfChord * (1 / halfChord.length), halfChord.length / growth)
        let rise = (1 - sine * sine).squareRoot() * (isLarge == isClockwise ? -1 : 1)
        let toFirst = direction * -sine - Point(x: -direction.y, y: direction.x) * rise
        frame = Transform.scale(x: growth, y: growth).then(shape)
        let center = first - frame.apply(to: toFirst)
        (frame.tx, frame.ty) = (center.x, center.y)
        start = atan2(toFirst.y, toFirst.x)
        sweep = (isLarge ? 2 * .pi - 2 * asin(sine) : 2 * asin(sine)) * (isClockwise ? 1 : -1)
    }

    func point(at share: Double) -> Point {
        let angle = start + sweep * share
        return frame.apply(to: Point(x: cos(angle), y: sin(angle)))
    }
}

extension Transform {
    /// The most by which any length grows.
    var greatestScale: Double { (Point(x: a + d, y: b - c).length + Point(x: a - d, y: b + c).length) / 2 }
}
