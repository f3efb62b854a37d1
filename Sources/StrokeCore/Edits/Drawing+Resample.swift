extension Drawing {
    /// Replaces the samples with ones that are evenly spaced along each stroke, at most `spacing` apart.
    ///
    /// Ends stay, and so do the corners of `linear` strokes. Every channel is interpolated.
    ///
    /// - Throws: `usage` if the spacing is not positive, or `limit-exceeded`. The drawing is then unchanged.
    public mutating func resample(spacing: Double, limits: Limits = Limits()) throws {
        guard spacing > 0, spacing.isFinite else { throw Diagnostic(.usage, "the spacing must be above 0") }
        try resample(limits: limits) { stroke, budget in
            let count = stroke.count
            let points = stroke.samples.map(\.point) + (stroke.isClosed ? [stroke[0].point] : [])
            var distances = [0.0]
            for (from, to) in zip(points, points.dropFirst()) {
                distances.append(distances[distances.count - 1] + from.distance(to: to))
            }
            var (positions, cursor, start) = ([0.0], 0, 0)
            for end in (stroke.curve == .linear ? points.corners : []) + [points.count - 1] {
                let length = distances[end] - distances[start]
                let steps = try budget.spend((length / spacing - 1e-9).rounded(.up))
                guard steps > 0 else { continue }
                for step in 1..<steps {
                    let distance = distances[start] + length * Double(step) / Double(steps)
                    positions.append(distances.position(of: distance, from: &cursor))
                }
                if end < count { positions.append(Double(end)) }
                start = end
            }
            return positions
        }
    }

    /// Replaces the samples with `rate` of them a second from the start of each stroke, and the stroke's last sample.
    ///
    /// The corners of `linear` strokes stay too, and a stroke that took no time is left as it is.
    ///
    /// - Throws: `untimed`, `usage` if the rate is not positive, or `limit-exceeded`. The drawing is then unchanged.
    public mutating func resample(rate: Double, limits: Limits = Limits()) throws {
        let interval = 1000 / rate
        guard interval > 0, interval.isFinite else { throw Diagnostic(.usage, "the rate must be above 0") }
        try resample(limits: limits) { stroke, budget in
            guard let times = stroke.samples.t?.runningMaximum else {
                throw Diagnostic(.untimed, "resampling in time needs times; add --timing natural to make them up")
            }
            let ticks = try budget.spend(((times[times.count - 1] - times[0]) / interval - 1e-9).rounded(.up))
            guard ticks > 0 else { return nil }
            var cursor = 0
            let regular = (1..<ticks).map { times.position(of: times[0] + Double($0) * interval, from: &cursor) }
            let corners = stroke.curve == .linear ? stroke.samples.map(\.point).corners : []
            _ = try budget.spend(Double(corners.count))
            var positions = [0.0]
            for position in (regular + (corners + [times.count - 1]).map { Double($0) }).sorted() {
                if position - positions[positions.count - 1] > 1e-12 { positions.append(position) }
            }
            return positions
        }
    }

    /// - Parameter positions: The fractional indices to pick from a stroke, or `nil` to leave it.
    private mutating func resample(
        limits: Limits, positions: (Stroke, inout SampleBudget) throws -> [Double]?
    ) throws {
        try validate(limits: limits)
        var (resampled, budget) = (strokes, SampleBudget(limits: limits, spent: strokes.count))
        for index in resampled.indices where resampled[index].count > 1 {
            do {
                guard let picked = try positions(resampled[index], &budget) else { continue }
                resampled[index].samples = resampled[index].samples.picking(picked, ranges: channels)
            } catch {
                throw Diagnostic(error).inside("strokes[\(index)]")
            }
        }
        strokes = resampled
    }
}

/// Counts samples before any memory is set aside for them.
private struct SampleBudget {
    let limits: Limits
    var spent: Int

    mutating func spend(_ amount: Double) throws -> Int {
        guard let count = Int(exactly: amount), count <= limits.samples - spent else {
            throw limits.exceeded(\.samples)
        }
        spent += count
        return count
    }
}

extension [Double] {
    /// The values with each step back replaced by a standstill.
    package var runningMaximum: [Double] {
        var highest = -Double.infinity
        return map {
            highest = Swift.max(highest, $0)
            return highest
        }
    }

    /// The fractional index at which two or more rising values pass `value`. The search resumes at `cursor`.
    func position(of value: Double, from cursor: inout Int) -> Double {
        while cursor + 2 < count && self[cursor + 1] <= value { cursor += 1 }
        let share = (value - self[cursor]) / (self[cursor + 1] - self[cursor])
        return Double(cursor) + (share > 0 ? Swift.min(share, 1) : 0)
    }
}

extension [Point] {
    /// The inner vertices at which the polyline turns by more than 30°.
    fileprivate var corners: [Int] {
        var (corners, heading) = ([Int](), Point.zero)
        for index in 0..<count - 1 where self[index] != self[index + 1] {
            let next = (self[index + 1] - self[index]).direction
            if heading != .zero && heading.dot(next) < 0.866 { corners.append(index) }
            heading = next
        }
        return corners
    }
}
