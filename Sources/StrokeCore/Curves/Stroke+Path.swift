extension Stroke {
    /// The line along the middle of the stroke: a move, one segment for each further sample, and perhaps a close.
    public var path: InkPath { path(along: curve) }

    package func path(along curve: Curve) -> InkPath {
        let (x, y) = (samples.x, samples.y)
        let last = Swift.min(x.count, y.count) - 1
        guard last >= 0 else { return InkPath() }
        func point(_ index: Int) -> Point { Point(x: x[index], y: y[index]) }

        var elements = [InkPath.Element](repeating: .close, count: last + (isClosed && last > 0 ? 2 : 1))
        elements[0] = .move(to: point(0))
        switch curve {
        case .linear:
            for index in 1..<last + 1 { elements[index] = .line(to: point(index)) }
        case .midpoint:
            for index in 1..<last + 1 {
                let control = point(index)
                let end = index < last ? control.midpoint(to: point(index + 1)) : control
                elements[index] = .quadCurve(to: end, control: control)
            }
        case .bspline:
            for index in 1..<last + 1 {
                let (from, to) = (point(index - 1), point(index))
                let late = from.interpolated(to: to, by: 2 / 3)
                elements[index] = .curve(
                    to: index < last ? late.midpoint(to: to.interpolated(to: point(index + 1), by: 1 / 3)) : to,
                    control1: from.interpolated(to: to, by: 1 / 3), control2: late)
            }
        case .catmullRom:
            for index in 1..<last + 1 {
                let (from, to) = (point(index - 1), point(index))
                let (before, after) = (point(Swift.max(index - 2, 0)), point(Swift.min(index + 1, last)))
                elements[index] = .curve(
                    to: to, control1: from + (to - before) * (1 / 6), control2: to - (after - from) * (1 / 6))
            }
        }
        return InkPath(elements)
    }
}
