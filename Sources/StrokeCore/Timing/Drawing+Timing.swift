extension Drawing {
    /// Gives time to the strokes that have none, in their order, and marks it as synthesized.
    ///
    /// Strokes that have time keep it, and the others follow the last of them. No sample is added, moved or dropped.
    /// A speed or duration that is not positive is ignored.
    public mutating func synthesizeTiming(_ options: TimingOptions = TimingOptions()) {
        let untimed = strokes.indices.filter {
            strokes[$0].samples.t == nil && strokes[$0].samples.y.count == strokes[$0].samples.count
        }
        guard !untimed.isEmpty else { return }
        var schedule = Schedule(of: self, strokes: untimed, options: options)
        for (position, index) in untimed.enumerated() {
            strokes[index].samples.t = schedule.takeTimes(at: position)
            strokes[index].timing = .synthesized
        }
    }
}
