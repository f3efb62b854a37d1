extension Drawing {
    /// The indices of each stroke together with the contours that continue it.
    package var contourRanges: [Range<Int>] {
        var ranges: [Range<Int>] = []
        ranges.reserveCapacity(strokes.count)
        var start = 0
        for end in 1..<strokes.count + 1 where end == strokes.count || !strokes[end].continues {
            ranges.append(start..<end)
            start = end
        }
        return ranges
    }
}
