extension Drawing {
    /// Returns a valid drawing that mixes ordinary numbers with the largest and smallest, in every tool and style.
    package static func extreme(seed: UInt64) -> Drawing {
        var random = SeededGenerator(seed: seed)
        func pick<Value>(_ values: [Value]) -> Value { values[Int.random(in: values.indices, using: &random)] }
        let oddities: [Double] = [0, .leastNonzeroMagnitude, 1e-160, 1e-9, 1e7, 1e18, 1e29, 1e155, 1.7e308]
        func number() -> Double {
            Int.random(in: 0..<8, using: &random) == 0
                ? pick(oddities) * pick([1, 1, -1]) : pick([1, 2, 8, 8, 20, 50])
        }
        func column(_ count: Int) -> [Double] { (0..<count).map { _ in number() } }

        var drawing = Drawing()
        for _ in 0..<5 {
            let count = pick([0, 1, 2, 3, 6])
            var stroke = Stroke(
                x: column(count), y: column(count), t: pick([nil, column(count)]), width: pick([nil, column(count)]))
            stroke.samples[.opacity] = pick([nil, nil, column(count).map { $0 / 50 }])
            stroke.brush = Brush(
                pick([.pen, .pencil, .marker, .highlighter, .eraser, .eraser]), width: pick([nil, number()]),
                cap: pick(Brush.Cap.allCases), join: pick(Brush.Join.allCases), dash: pick([[], [], column(2)]))
            (stroke.brush.dashOffset, stroke.brush.miterLimit) = (number(), number())
            let stops = [InkGradient.Stop(.white, at: number()), InkGradient.Stop(.black, at: number())]
            stroke.fill = pick([
                nil, nil, Fill(), Fill(InkGradient(from: .zero, to: Point(x: number(), y: 0), stops: stops)),
            ])
            (stroke.curve, stroke.isClosed) = (pick(Stroke.Curve.allCases), pick([true, false]))
            stroke.continues = pick([true, false, false, false])
            drawing.strokes.append(stroke)
        }
        drawing.canvas = pick([nil, Rect(x: number(), y: 0, width: abs(number()), height: 60)])
        drawing.layers = pick([[], [], [Layer(opacity: number(), blur: number(), saturation: number())]])
        drawing.unitsPerInch = pick([nil, abs(number()) + .leastNonzeroMagnitude])
        return drawing
    }
}
