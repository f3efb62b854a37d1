extension Samples {
    /// Returns the part between two fractional indices, with interpolated ends, or `nil` if there is no such part.
    package func stretch(from start: Double, to end: Double) -> Samples? {
        let (start, end) = (Swift.max(start, 0), Swift.min(end, Double(count - 1)))
        guard start <= end, isRectangular else { return nil }
        let inner = stride(from: start.rounded(.down) + 1, to: end, by: 1)
        return picking([start] + inner + (end > start ? [end] : []), ranges: [:])
    }
}
