extension Mark {
    /// Turns the times of samples into the times, since `start`, at which the pen reaches the end of each element.
    mutating func prepareReplay(from start: Double) {
        guard let sampled = times?.map({ min(max($0 - start, 0), 1e12) }) else { return }
        var (reached, pen, first, length) = (sampled, InkPath.Pen(), 0, 0.0)
        for (index, element) in path.elements.enumerated() {
            guard let curve = pen.trace(element) else {
                (first, length) = (index, 0)
                continue
            }
            if case .quadCurve = element, !path.startsContour(at: index + 1) {
                reached[index] = (sampled[index] + sampled[index + 1]) / 2
            } else if element == .close && length > 0 {
                // The closing line has no sample of its own, so it is drawn at the stroke's mean speed.
                reached[index] += (reached[index - 1] - reached[first]) * min(curve.length / length, 1)
            }
            reached[index] = max(reached[index], reached[index - 1])
            length += curve.length
        }
        times = reached
    }
}
