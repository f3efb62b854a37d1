extension Canvas {
    /// cairo's coordinates are fixed-point numbers, which wrap around not far beyond this many pixels.
    private static let farthest = 1e6

    func draw(_ shape: DisplayList.Shape, with mixing: Cairo.Operator) {
        cairo.setOperator(context, mixing.rawValue)
        setPaint(shape.paint)
        addPath(shape.path)
        switch shape.style {
        case .fill(let rule):
            setFillRule(rule)
            cairo.fill(context)
        case .stroke(let line):
            cairo.setLineWidth(context, min(line.width, Self.farthest / view.scale))
            cairo.setLineCap(context, line.cap == .butt ? 0 : line.cap == .round ? 1 : 2)
            cairo.setLineJoin(context, line.join == .miter ? 0 : line.join == .round ? 1 : 2)
            cairo.setMiterLimit(context, line.miterLimit)
            cairo.setDash(context, line.dash, Int32(clamping: line.dash.count), line.dashOffset)
            cairo.stroke(context)
        }
    }

    func setFillRule(_ rule: Fill.Rule) { cairo.setFillRule(context, rule == .nonZero ? 0 : 1) }

    func addPath(_ path: InkPath) {
        let (context, safe) = (context, view.frame.expanded(by: Self.farthest / view.scale))
        func clamped(_ point: Point) -> Point {
            Point(x: min(max(point.x, safe.x), safe.maxX), y: min(max(point.y, safe.y), safe.maxY))
        }
        var pen = InkPath.Pen()
        for element in path.elements {
            let (curve, end) = (pen.trace(element), clamped(pen.position))
            switch element {
            case .move: cairo.moveTo(context, end.x, end.y)
            case .line: cairo.lineTo(context, end.x, end.y)
            case .close: cairo.closePath(context)
            case .circle(_, let radius):
                cairo.newSubPath(context)
                cairo.arc(context, end.x, end.y, min(radius, Self.farthest / view.scale), 0, 2 * .pi)
            case .quadCurve, .curve:
                let (first, second) = (clamped(curve?.control1 ?? end), clamped(curve?.control2 ?? end))
                cairo.curveTo(context, first.x, first.y, second.x, second.y, end.x, end.y)
            }
        }
    }

    private func setPaint(_ paint: DisplayList.Paint) {
        switch paint {
        case .color(let color): setColor(color)
        case .gradient(let gradient):
            let pattern = cairo.linearPattern(gradient.start.x, gradient.start.y, gradient.end.x, gradient.end.y)
            defer { cairo.destroyPattern(pattern) }
            for stop in gradient.stops {
                let (red, green, blue) = (Double(stop.color.red), Double(stop.color.green), Double(stop.color.blue))
                cairo.addColorStop(pattern, stop.offset, red / 255, green / 255, blue / 255, stop.color.opacity)
            }
            cairo.setSource(context, pattern)
        }
    }
}
