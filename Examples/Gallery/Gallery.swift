import StrokeRender

#if canImport(Glibc)
    import Glibc
#else
    import Darwin
#endif

/// Pictures made from paths, paints and brushes.
enum Gallery {
    static let page = Rect(width: 200, height: 200)
    static let indigo = InkColor(rgb: 0x4b0082)

    static func pictures() throws -> KeyValuePairs<String, Drawing> {
        [
            "triangle": triangle(), "arc": arc(), "flower": flower(), "checkerboard": checkerboard(), "rings": rings(),
            "circles": circles(), "effects": effects(), "spirograph": try spirograph(), "tools": tools(),
        ]
    }

    static func triangle() -> Drawing {
        var path = PathBuilder()
        path.move(to: Point(x: 100, y: 28))
        path.addLine(to: Point(x: 176, y: 168))
        path.addLine(to: Point(x: 24, y: 168))
        path.close()
        let brush = Brush(color: InkColor(rgb: 0xd7263d), width: 10)
        return Drawing(
            path.strokes(brush: brush, fill: Fill(InkColor(rgb: 0xffe3b3))), canvas: page, background: .white)
    }

    /// The border lies inside the arc, so the canvas cuts nothing off.
    static func arc() -> Drawing {
        var path = PathBuilder()
        path.addArc(center: page.center, radius: 100, startAngle: -.pi / 2, sweep: 1.5 * .pi)
        let brush = Brush(color: InkColor(rgb: 0x1b6ac9), cap: .butt)
        return Drawing(path.borderStrokes(width: 36, brush: brush), canvas: page, background: .white)
    }

    static func flower() -> Drawing {
        var path = PathBuilder(tolerance: 0.1)
        for petal in 0..<16 {
            path.transform = Transform.rotation(radians: Double(petal) * .pi / 8).then(.translation(x: 100, y: 100))
            path.addEllipse(in: Rect(x: -12, y: 0, width: 52, height: 92))
        }
        let fill = Fill(InkColor(rgb: 0xd7263d), rule: .evenOdd)
        return Drawing(path.strokes(brush: Brush(width: 0), fill: fill), canvas: page, background: .white)
    }

    static func checkerboard() -> Drawing {
        var path = PathBuilder()
        for row in 0..<8 {
            for column in stride(from: row % 2, to: 8, by: 2) {
                path.addRectangle(Rect(x: Double(column) * 25, y: Double(row) * 25, width: 25, height: 25))
            }
        }
        let stops = [InkGradient.Stop(indigo, at: 0), InkGradient.Stop(InkColor(rgb: 0xff7b54), at: 1)]
        let fill = Fill(InkGradient(from: .zero, to: Point(x: 200, y: 200), stops: stops))
        return Drawing(path.strokes(brush: Brush(width: 0), fill: fill), canvas: page, background: .white)
    }

    /// Each ring has its own hue, and darkens toward the bottom.
    static func rings() -> Drawing {
        let strokes = (0..<24).flatMap { ring in
            var (path, brush) = (PathBuilder(tolerance: 0.15), Brush())
            path.addEllipse(in: page.expanded(by: -4 - 4 * Double(ring)))
            let stops = [0.0, 1].map {
                InkGradient.Stop(InkColor(hue: Double(ring) / 24, saturation: 1, brightness: 1 - $0 / 2), at: $0)
            }
            brush.gradient = InkGradient(from: .zero, to: Point(x: 0, y: 200), stops: stops)
            return path.borderStrokes(width: 5, brush: brush)
        }
        return Drawing(strokes, canvas: page, background: .white)
    }

    static func circles() -> Drawing {
        let lights: [(UInt32, Double, Double)] = [(0xff0000, 45, 18), (0x00ff00, 15, 72), (0x0000ff, 75, 72)]
        let strokes = lights.flatMap { rgb, x, y in
            var path = PathBuilder()
            path.addEllipse(in: Rect(x: x, y: y, width: 110, height: 110))
            return path.strokes(brush: Brush(width: 0, blend: .screen), fill: Fill(InkColor(rgb: rgb)))
        }
        return Drawing(strokes, canvas: page, background: .black)
    }

    static func effects() -> Drawing {
        var drawing = circles()
        drawing.layers = [Layer(blur: 5, saturation: 0.5)]
        return drawing
    }

    /// A point on a wheel that rolls inside a ring. It slows at the tips, where the speed brush makes it thick.
    static func spirograph() throws -> Drawing {
        let (ring, wheel, arm) = (91.0, 35.0, 30.0)
        let angles = (0...1300).map { Double($0) / 1300 * 10 * .pi }
        let stroke = Stroke(
            x: angles.map { 100 + (ring - wheel) * cos($0) + arm * cos($0 * (ring - wheel) / wheel) },
            y: angles.map { 100 + (ring - wheel) * sin($0) - arm * sin($0 * (ring - wheel) / wheel) },
            t: angles.map { $0 * 100 }, brush: Brush(color: indigo))
        var drawing = Drawing([stroke], canvas: page, background: .white)
        try drawing.apply(SpeedBrush(thin: 0.5, thick: 6, fullSpeed: 1000, smoothing: 0.8))
        return drawing
    }

    /// A pen, a pencil and a marker, recorded as an app would, then highlighted and partly erased.
    static func tools() -> Drawing {
        var recorder = Recorder(Drawing(canvas: Rect(width: 400, height: 200), background: InkColor(rgb: 0xfdf8ec)))
        func draw(_ brush: Brush, width: Recorder.Width = .constant, along place: (Double) -> Point) {
            (recorder.brush, recorder.width) = (brush, width)
            let start = recorder.drawing.timeRange?.upperBound ?? 0
            for step in 0...90 { recorder.add(place(Double(step) / 90), milliseconds: start + Double(step) * 12) }
            recorder.end()
        }
        func loops(at y: Double) -> (Double) -> Point {
            { Point(x: 35 + 330 * $0 + 20 * sin($0 * 31.4), y: y + 18 * cos($0 * 31.4)) }
        }
        draw(Brush(color: indigo), width: .speed(SpeedBrush(thin: 1, thick: 9, fullSpeed: 900)), along: loops(at: 38))
        draw(Brush(.pencil, color: InkColor(rgb: 0x26262b), width: 7), along: loops(at: 100))
        draw(Brush(.marker, color: InkColor(rgb: 0x0b8457), width: 8), along: loops(at: 162))
        draw(Brush(.highlighter, color: InkColor(rgb: 0xffd400), width: 28)) {
            Point(x: 110 + 30 * $0, y: 24 + 152 * $0)
        }
        draw(Brush(.eraser, width: 20)) { Point(x: 300 - 30 * $0, y: 10 + 180 * $0) }
        return recorder.drawing
    }
}
