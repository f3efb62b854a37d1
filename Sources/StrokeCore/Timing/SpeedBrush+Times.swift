extension SpeedBrush {
    /// Printed widths cannot tell speeds under this share of full speed apart.
    private static let leastShare = 0.004

    /// Returns the milliseconds from the first sample that give the samples their widths, or `nil` if they have none.
    ///
    /// A pen beyond full speed is taken to be at full speed.
    func times(for samples: Samples) -> [Double]? {
        guard let widths = samples.width, widths.count == samples.count, thick > thin, fullSpeed > 0, smoothing > 0
        else { return nil }
        var times = [Double](repeating: 0, count: widths.count)
        // A picture does not show the first width, which the brush always makes thick.
        var (kept, width, millisecondsPerUnit) = (0, thick, 1000 / fullSpeed)
        func spreadTime(through last: Int, over milliseconds: Double) {
            for index in kept + 1...last {
                times[index] = times[kept] + milliseconds * Double(index - kept) / Double(last - kept)
            }
        }
        for index in widths.indices.dropFirst() {
            let distance = samples.point(at: kept).distance(to: samples.point(at: index))
            if distance >= minimumDistance || abs(widths[index] - width) > thick * Self.leastShare {
                let target = width + (widths[index] - width) / smoothing
                let share = min(max((thick - target) / (thick - thin), Self.leastShare), 1)
                millisecondsPerUnit = 1000 / (fullSpeed * share)
            } else if index < widths.count - 1 {
                continue
            }
            spreadTime(through: index, over: distance * millisecondsPerUnit)
            (kept, width) = (index, widths[index])
        }
        return times
    }
}
