extension Drawing {
    /// Rounds the samples so that they take less room. No value moves by more than half of `step`.
    ///
    /// Positions and widths go to multiples of `step`, though no width becomes 0. Times go no coarser than a
    /// millisecond and other channels no coarser than 0.001, so a step that suits positions does not flatten pressure.
    /// A step that is not positive changes nothing.
    public mutating func round(toStep step: Double) {
        guard step > 0, step.isFinite else { return }
        let (places, times, others) = (DecimalGrid(step), DecimalGrid(min(step, 1)), DecimalGrid(min(step, 0.001)))
        for index in strokes.indices {
            strokes[index].samples = strokes[index].samples.mapColumns { channel, values in
                switch channel {
                case .x, .y: values.map(places.nearest)
                case .width: values.map { places.nearest(to: $0) == 0 ? $0 : places.nearest(to: $0) }
                case .t: values.map(times.nearest)
                default: values.map(others.nearest)
                }
            }
        }
    }
}

/// The multiples of a step. Dividing by a power of ten gives 0.3 where multiplying would give 0.30000000000000004.
private struct DecimalGrid {
    private let step: Double
    private let numerator: Double
    private let denominator: Double

    init(_ step: Double) {
        self.step = step
        denominator = (0...19).map { Double(powerOfTen($0)) }.first { (step * $0).rounded() / $0 == step } ?? 1
        numerator = denominator > 1 ? (step * denominator).rounded() : step
    }

    func nearest(to value: Double) -> Double {
        let scaled = (value / step).rounded() * numerator
        // Adding 0 turns −0 into 0. Beyond 2⁵³ the grid is finer than a Double.
        return abs(scaled) < 0x1p53 ? scaled / denominator + 0 : value
    }
}
