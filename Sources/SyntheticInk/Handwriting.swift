import StrokeCore
import StrokeSystem

extension Drawing {
    /// Returns lines of cursive loops from two coupled oscillators, timed and rounded as a tablet would record them.
    package static func handwriting(seed: UInt64, strokes: Int = 8, samplesPerStroke: Int = 60) -> Drawing {
        var random = SeededGenerator(seed: seed)
        var (pen, clock) = (Point(x: 40, y: 60), 0.0)
        return Drawing(
            (0..<strokes).map { _ in
                var (phase, height) = (Double.random(in: 0..<6.3, using: &random), 12.0)
                let slant = Double.random(in: 0.6...1.6, using: &random)
                var (x, y, t): ([Double], [Double], [Double]) = ([], [], [])
                for _ in 0..<samplesPerStroke {
                    let interval = Double(Int.random(in: 7...9, using: &random))
                    clock += interval
                    phase += interval * 0.032
                    height = min(max(height + .random(in: -1...1, using: &random), 5), 24)
                    pen.x += interval * 0.07
                    if pen.x > 760 { pen = Point(x: 40, y: pen.y + 60) }
                    x.append(((pen.x + 7 * sin(phase + slant)) * 10).rounded() / 10)
                    y.append(((pen.y + height * sin(phase)) * 10).rounded() / 10)
                    t.append(clock)
                }
                pen.x += 14
                clock += Double(Int.random(in: 80...300, using: &random))
                return Stroke(x: x, y: y, t: t)
            })
    }
}
