import StrokeSystem

/// When each untimed stroke starts and how long it takes.
struct Schedule {
    private struct Entry {
        /// How far the stroke has got at each sample, from 0, in any unit.
        var progress: [Double]
        var length: Double
        /// The straight way from the end of the stroke before.
        var approach: Double?
        /// The length of a closed stroke's last side, which no sample marks.
        var closingLength: Double
        var start = 0.0
        var duration = 0.0
    }

    /// People cover about this many typical stroke sizes in a second.
    private static let sizesPerSecond = 3.0
    /// People draw long strokes faster, so that time grows as this power of length.
    private static let lengthExponent = 0.7

    private var entries: [Entry] = []
    private var origin = 0.0
    private var latest = -Double.infinity
    private var stretch = 1.0
    private var ticksPerMillisecond = 1.0

    init(of drawing: Drawing, strokes indices: [Int], options: TimingOptions) {
        let recorded = drawing.timeRange
        let size = measure(drawing, strokes: indices)
        let speed = options.speed.flatMap { $0 > 0 && $0.isFinite ? $0 / 1000 : nil }
        shapeProgress(of: drawing, strokes: indices, options: options, size: size)
        if let speed {
            let (length, time) = entries.reduce((0.0, 0.0)) { ($0.0 + $1.length, $0.1 + $1.duration) }
            stretch = time > 0 ? length / speed / time : 1
        }
        let end = layOut(pausing: options.model != .constant, size: size, followsInk: recorded != nil)
        if let duration = options.duration, duration > 0, end > 0 {
            let rest = duration - (recorded.map { $0.upperBound - $0.lowerBound } ?? 0)
            if rest > 0 { stretch = rest / end }
        }
        if !(end * stretch).isFinite { stretch = 1 }
        origin = recorded?.upperBound ?? 0
        let (time, count) = entries.reduce((0.0, 0)) { ($0.0 + $1.duration, $0.1 + $1.progress.count) }
        ticksPerMillisecond = refined(1, giving: 30, to: time * stretch / Double(count))
    }

    /// Makes the entries, with distance as progress, and returns the size of a typical stroke.
    private mutating func measure(_ drawing: Drawing, strokes indices: [Int]) -> Double {
        var (sizes, pen): ([Double], Point?) = ([], nil)
        entries.reserveCapacity(indices.count)
        for index in indices {
            let samples = drawing.strokes[index].samples
            guard var last = samples.first?.point else {
                entries.append(Entry(progress: [], length: 0, closingLength: 0))
                continue
            }
            let first = last
            var length = 0.0
            let distances = samples.indices.map { index in
                length += last.finiteDistance(to: samples.point(at: index))
                last = samples.point(at: index)
                return length
            }
            let end = drawing.strokes[index].isClosed ? first : last
            entries.append(
                Entry(
                    progress: distances, length: length, approach: pen?.finiteDistance(to: first),
                    closingLength: last.finiteDistance(to: end)))
            pen = end
            if let size = samples.bounds?.diagonal, size.isNormal { sizes.append(size) }
        }
        // The mean, unlike the median, is not thrown by the specks that make up most of a traced picture.
        if !sizes.isEmpty { return sizes.reduce(0, +) / Double(sizes.count) }
        return drawing.bounds.flatMap { $0.diagonal.isNormal ? $0.diagonal / 4 : nil } ?? 1
    }

    /// Gives each entry its progress and duration by the model.
    private mutating func shapeProgress(
        of drawing: Drawing, strokes indices: [Int], options: TimingOptions, size: Double
    ) {
        let brush = options.model == .speedBrush ? options.brush ?? .suited(to: drawing) : nil
        var hand = HandModel()
        for (position, index) in indices.enumerated() where entries[position].length > 0 {
            let sizes = entries[position].length / size
            if let times = brush?.times(for: drawing.strokes[index].samples), let end = times.last, end.isFinite {
                (entries[position].progress, entries[position].duration) = (times, end)
            } else if options.model == .constant {
                entries[position].duration = sizes * 1000 / Self.sizesPerSecond
            } else {
                hand.replaceWithShares(
                    &entries[position].progress, x: drawing.strokes[index].samples.x,
                    y: drawing.strokes[index].samples.y)
                entries[position].duration = pow(sizes, Self.lengthExponent) * 1200 / Self.sizesPerSecond
            }
        }
    }

    /// Puts the entries one after another, and returns the time of the last sample.
    private mutating func layOut(pausing: Bool, size: Double, followsInk: Bool) -> Double {
        var (clock, end) = (0.0, 0.0)
        for index in entries.indices where !entries[index].progress.isEmpty {
            if let distance = entries[index].approach ?? (followsInk ? size : nil) {
                clock +=
                    pausing ? 100 + 200 * (distance / size).squareRoot() : distance / size * 1000 / Self.sizesPerSecond
            }
            entries[index].start = clock
            end = clock + entries[index].duration
            let closingShare = entries[index].length > 0 ? entries[index].closingLength / entries[index].length : 0
            clock = end + entries[index].duration * closingShare
        }
        return end
    }

    /// Round times store and print smaller, so the clock's ticks are only as fine as the steps need.
    private func refined(_ ticksPerMillisecond: Double, giving tickCount: Double, to step: Double) -> Double {
        var ticks = ticksPerMillisecond
        while ticks < 1e6 && step > 0 && step * ticks < tickCount { ticks *= 10 }
        return ticks
    }

    /// Returns the times of each entry in turn.
    mutating func takeTimes(at position: Int) -> [Double] {
        var times: [Double] = []
        swap(&times, &entries[position].progress)
        let (start, duration) = (entries[position].start * stretch, entries[position].duration * stretch)
        let ticks = refined(ticksPerMillisecond, giving: 10, to: duration / Double(times.count))
        let (first, rate) = (start * ticks, duration > 0 ? duration * ticks / (times.last ?? 1) : 0)
        let (origin, earliest) = (origin, latest)
        times.withUnsafeMutableBufferPointer { times in
            for index in times.indices {
                let time = origin + (first + times[index] * rate).quicklyRounded / ticks
                times[index] = time < earliest ? earliest : time < .infinity ? time : .greatestFiniteMagnitude
            }
        }
        latest = times.last ?? latest
        return times
    }
}

extension Point {
    /// The distance, held low enough that sums of distances stay finite.
    fileprivate func finiteDistance(to other: Point) -> Double { Double.minimum(distance(to: other), 1e150) }
}

extension Double {
    /// Rounds a number that is not negative, without the library call that older x86 processors need for it.
    fileprivate var quicklyRounded: Double { self < 0x1p52 ? self + 0x1p52 - 0x1p52 : self }
}
