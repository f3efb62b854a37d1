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
            cairo.setLineWidth(context, pixels(line.width))
            cairo.setLineCap(context, line.cap == .butt ? 0 : line.cap == .round ? 1 : 2)
            cairo.setLineJoin(context, line.join == .miter ? 0 : line.join == .round ? 1 : 2)
            cairo.setMiterLimit(context, line.miterLimit)
            // Dashes finer than cairo's coordinates cannot be seen, and it would never finish counting them.
            let dash = pixels(line.dash.reduce(0, +)) > 0.01 * Double(line.dash.count) ? line.dash.map(pixels) : []
            cairo.setDash(context, dash, Int32(clamping: dash.count), pixels(line.dashOffset))
            cairo.stroke(context)
        }
    }

    func setFillRule(_ rule: Fill.Rule) { cairo.setFillRule(context, rule == .nonZero ? 0 : 1) }

    func addPath(_ path: InkPath) {
        var pen = InkPath.Pen()
        for element in path.elements {
            let (curve, end) = (pen.trace(element), place(pen.position))
            switch element {
            case .move: cairo.moveTo(context, end.x, end.y)
            case .line: cairo.lineTo(context, end.x, end.y)
            case .close: cairo.closePath(context)
            case .circle(_, let radius):
                cairo.newSubPath(context)
                cairo.arc(context, end.x, end.y, pixels(radius), 0, 2 * .pi)
            case .quadCurve, .curve:
                guard let curve else { continue }
                let (first, second) = (place(curve.control1), place(curve.control2))
                cairo.curveTo(context, first.x, first.y, second.x, second.y, end.x, end.y)
            }
        }
    }

    private func pixels(_ length: Double) -> Double { min(max(length * view.scale, -Self.farthest), Self.farthest) }

    private func place(_ point: Point) -> Point {
        Point(x: pixels(point.x - view.frame.x), y: pixels(point.y - view.frame.y))
    }

    private func setPaint(_ paint: DisplayList.Paint) {
        switch paint {
        case .color(let color): setColor(color)
        case .gradient(let gradient):
            let (start, end) = (place(gradient.start), place(gradient.end))
            let pattern = cairo.linearPattern(start.x, start.y, end.x, end.y)
            defer { cairo.destroyPattern(pattern) }
            for stop in gradient.stops {
                let (red, green, blue) = (Double(stop.color.red), Double(stop.color.green), Double(stop.color.blue))
                cairo.addColorStop(pattern, stop.offset, red / 255, green / 255, blue / 255, stop.color.opacity)
            }
            cairo.setSource(context, pattern)
        }
    }
}
