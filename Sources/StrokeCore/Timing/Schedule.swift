import StrokeSystem

/// When each untimed stroke starts and how long it takes.
struct Schedule {
    private struct Entry {
        /// How far the stroke has got at each sample, from 0, in any unit.
        var progress: [Double] = []
        /// The number of samples, which is at hand here when `progress` has left the caches.
        var count = 0
        var length = 0.0
        /// The diagonal of the stroke's box.
        var size = 0.0
        var first = Point.zero
        var last = Point.zero
        var isClosed = false
        var start = 0.0
        /// Known from the first only if the speed brush gives it.
        var duration = 0.0
    }

    /// People cover about this many typical stroke sizes in a millisecond.
    private static let pace = 0.003
    /// People draw long strokes faster, so that time grows as this power of length.
    private static let lengthExponent = 0.7
    /// Fewer samples are not worth another core.
    private static let samplesPerRun = 50_000

    private var entries: [Entry]
    private var origin = 0.0
    private var latest = -Double.infinity
    private var stretch = 1.0
    private var ticksPerMillisecond = 1.0

    init(of drawing: Drawing, strokes indices: [Int], sampleCount: Int, options: TimingOptions) {
        let brush = options.model == .speedBrush ? options.brush ?? .suited(to: drawing) : nil
        let runLength = indices.count / (1 + sampleCount / Self.samplesPerRun)
        entries = indices.indices.concurrentFlatMap(inRunsOf: runLength) { run in
            var hand = options.model == .constant ? nil : HandModel()
            return run.map { Self.entry(for: drawing.strokes[indices[$0]], brush: brush, hand: &hand) }
        }
        let (recorded, size) = (
            indices.count < drawing.strokes.count ? drawing.timeRange : nil, typicalSize(in: drawing)
        )
        var (length, time, count) = (0.0, 0.0, 0)
        for index in entries.indices {
            let sizes = entries[index].length / size
            if entries[index].duration == 0 {
                entries[index].duration =
                    (options.model == .constant ? sizes : 1.2 * pow(sizes, Self.lengthExponent)) / Self.pace
            }
            (length, time, count) = (
                length + entries[index].length, time + entries[index].duration, count + entries[index].count
            )
        }
        let end = layOut(pausing: options.model != .constant, size: size, followsInk: recorded != nil)
        if let speed = options.speed, speed > 0, speed.isFinite, time > 0 { stretch = length / (speed / 1000) / time }
        if let duration = options.duration, end > 0 {
            let rest = duration - (recorded.map { $0.upperBound - $0.lowerBound } ?? 0)
            if rest > 0 { stretch = rest / end }
        }
        if !(end * stretch).isFinite { stretch = 1 }
        origin = recorded?.upperBound ?? 0
        ticksPerMillisecond = refined(1, giving: 30, to: time * stretch / Double(count))
    }

    private static func entry(for stroke: borrowing Stroke, brush: SpeedBrush?, hand: inout HandModel?) -> Entry {
        let (x, y) = (stroke.samples.x, stroke.samples.y)
        guard !x.isEmpty else { return Entry() }
        var (last, length, extent) = (Point(x: x[0], y: y[0]), 0.0, Extent())
        var distances = [Double](repeating: 0, count: x.count)
        distances.withUnsafeMutableBufferPointer { distances in
            for index in distances.indices {
                let point = Point(x: x[index], y: y[index])
                length += last.finiteDistance(to: point)
                (distances[index], last) = (length, point)
                extent.add(point)
            }
        }
        var entry = Entry(count: x.count, length: length, size: extent.rect?.diagonal ?? 0, isClosed: stroke.isClosed)
        (entry.first, entry.last) = (Point(x: x[0], y: y[0]), last)
        if let times = brush?.times(for: stroke.samples), let end = times.last, end.isNormal {
            (entry.progress, entry.duration) = (times, end)
        } else {
            hand?.replaceWithShares(&distances, x: x, y: y)
            entry.progress = distances
        }
        return entry
    }

    /// The mean, unlike the median, is not thrown by the specks that make up most of a traced picture.
    private func typicalSize(in drawing: Drawing) -> Double {
        let sizes = entries.lazy.map(\.size).filter(\.isNormal)
        if !sizes.isEmpty { return sizes.reduce(0, +) / Double(sizes.count) }
        return drawing.bounds.flatMap { $0.diagonal.isNormal ? $0.diagonal / 4 : nil } ?? 1
    }

    /// Puts the entries one after another, and returns the time of the last sample.
    private mutating func layOut(pausing: Bool, size: Double, followsInk: Bool) -> Double {
        var (clock, end, pen) = (0.0, 0.0, Point?.none)
        for index in entries.indices where entries[index].count > 0 {
            let entry = entries[index]
            if let distance = pen?.finiteDistance(to: entry.first) ?? (followsInk ? size : nil) {
                clock += pausing ? 100 + 200 * (distance / size).squareRoot() : distance / size / Self.pace
            }
            entries[index].start = clock
            end = clock + entry.duration
            (clock, pen) = (end, entry.isClosed ? entry.first : entry.last)
            // No sample marks the end of a closed stroke's last side.
            if entry.isClosed && entry.length > 0 {
                clock += entry.duration * entry.last.finiteDistance(to: entry.first) / entry.length
            }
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
                let time = origin + (first + times[index] * rate).nearestWhole / ticks
                times[index] = time < earliest ? earliest : time < .infinity ? time : .greatestFiniteMagnitude
            }
        }
        latest = times.last ?? latest
        return times
    }
}

extension Point {
    /// The distance, held low enough that sums of distances stay finite.
    fileprivate func finiteDistance(to other: Point) -> Double {
        let distance = distance(to: other)
        return distance < 1e150 ? distance : 1e150
    }
}
