extension Drawing {
    /// Drops samples that lie within `tolerance` of a straight line between the ones that stay.
    ///
    /// Ends stay, and so do samples where the width changes by more than `tolerance` or the opacity by more than 5%.
    /// A stroke that loses samples becomes `linear`, since a smooth curve would cut its corners.
    public mutating func simplify(tolerance: Double) {
        for index in strokes.indices where strokes[index].count > 2 && strokes[index].samples.isRectangular {
            let samples = strokes[index].samples
            let kept = samples.essentialIndices(tolerance: tolerance, opacityRange: channels[.opacity])
            guard kept.count < samples.count else { continue }
            strokes[index].samples = samples.mapColumns { _, values in kept.map { values[$0] } }
            strokes[index].curve = .linear
        }
    }
}

extension Samples {
    fileprivate func essentialIndices(tolerance: Double, opacityRange: ChannelRange?) -> [Int] {
        var isKept = [Bool](repeating: false, count: count)
        let opacity = self[.opacity]?.map((opacityRange ?? ChannelRange()).normalized)
        var last = count - 1
        isKept[last] = true
        // A segment is drawn as its last sample says, so the search for changes runs backward.
        for index in (0..<last).reversed() {
            let widens = width.map { abs($0[index] - $0[last]) > tolerance } ?? false
            let fades = opacity.map { abs($0[index] - $0[last]) > 0.05 } ?? false
            guard index == 0 || widens || fades else { continue }
            isKept[index] = true
            markVerticesToKeep(from: index, to: last, tolerance: tolerance, in: &isKept) {
                point(at: $1).distance(toSegmentFrom: point(at: $0), to: point(at: $2))
            }
            last = index
        }
        return isKept.indices.filter { isKept[$0] }
    }
}
