extension Drawing {
    /// Gives time to the strokes that have none, in their order, and marks it as synthesized.
    ///
    /// Strokes that have time keep it, and the others follow the last of them. No sample is added, moved or dropped.
    /// A speed or duration that is not positive is ignored.
    public mutating func synthesizeTiming(_ options: TimingOptions = TimingOptions()) {
        var (untimed, sampleCount) = ([Int](), 0)
        for index in strokes.indices where strokes[index].samples.t == nil {
            let count = strokes[index].samples.x.count
            if strokes[index].samples.y.count == count { untimed.append(index) }
            sampleCount += count
        }
        guard !untimed.isEmpty else { return }
        var schedule = Schedule(of: self, strokes: untimed, sampleCount: sampleCount, options: options)
        for (position, index) in untimed.enumerated() {
            strokes[index].samples.t = schedule.takeTimes(at: position)
            strokes[index].timing = .synthesized
        }
    }
}
