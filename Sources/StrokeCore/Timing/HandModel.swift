/// Spreads a stroke's time along it as a hand does: slow in bends, slower at corners, and slowest at both ends.
///
/// The shape is measured in cells of equal length, so the spacing of the samples does not matter. The constants are
/// rounded fits to Quick, Draw! sketches and CROHME handwriting. One value serves many strokes, to reuse its arrays.
struct HandModel {
    private static let leastCellCount = 64
    /// The curvature around each cell, in radians for the stroke's whole length.
    private var bends: [Double] = []
    /// The time at the start of each cell, in no particular unit.
    private var times: [Double] = []

    /// Replaces each sample's distance along the stroke by its share of the stroke's time.
    mutating func replaceWithShares(_ distances: inout [Double], of samples: Samples) {
        let cells = max(Self.leastCellCount, distances.count)
        guard let length = distances.last, (Double(cells) / length).isNormal else { return }
        let turning = measureBends(of: samples, distances: distances, cells: cells)
        // The hand gets up to speed within a part of one bend, however many bends the stroke has.
        let bendLength = Double(cells) / (1 + 1.1 * turning)
        smoothBends(over: min(0.016 * Double(cells), 0.25 * bendLength))
        times.removeAll(keepingCapacity: true)
        var clock = 0.0
        for cell in 0..<cells {
            times.append(clock)
            let position = Double(cell) + 0.5
            let braking = (1 + 0.55 * bendLength / (Double(cells) - position)).squareRoot()
            let ends = (1 + 0.3 * bendLength / position) * braking * braking.squareRoot()
            clock += (bends[cell] + 20 + 0.6 * turning) * ends
        }
        times.append(clock)
        let cellsPerUnit = Double(cells) / length
        for index in distances.indices {
            let position = distances[index] * cellsPerUnit
            let cell = min(Int(position), cells - 1)
            distances[index] = (times[cell] + (times[cell + 1] - times[cell]) * (position - Double(cell))) / clock
        }
    }

    /// Returns the total turning, in about radians.
    private mutating func measureBends(of samples: Samples, distances: [Double], cells: Int) -> Double {
        bends.removeAll(keepingCapacity: true)
        let cellLength = distances[distances.count - 1] / Double(cells)
        var (index, last, heading, turning) = (1, samples.point(at: 0), Point.zero, 0.0)
        for cell in 0..<cells {
            let distance = Double(cell + 1) * cellLength
            while index < distances.count - 1 && distances[index] < distance { index += 1 }
            let span = distances[index] - distances[index - 1]
            let share = span > 0 ? min((distance - distances[index - 1]) / span, 1) : 1
            let point = samples.point(at: index - 1).interpolated(to: samples.point(at: index), by: share)
            let step = last.distance(to: point)
            let direction = step > cellLength * 1e-9 && step.isNormal ? (point - last) * (1 / step) : .zero
            let turn = cell == 0 ? 0 : heading.distance(to: direction)
            // A corner costs more than the same turn spread over a bend.
            let half = turn * (1 + turn) * Double(cells) / 2
            if cell > 0 { bends[cell - 1] += half }
            bends.append(half)
            (last, heading, turning) = (point, direction, turning + turn)
        }
        return turning
    }

    /// Averages an exponential decay from each side, which takes the same time for any reach.
    private mutating func smoothBends(over reach: Double) {
        let rate = 1 / (1 + 0.6 * reach)
        var level = bends[0]
        times.removeAll(keepingCapacity: true)
        for bend in bends {
            level += rate * (bend - level)
            times.append(level)
        }
        level = bends[bends.count - 1]
        for cell in bends.indices.reversed() {
            level += rate * (bends[cell] - level)
            bends[cell] = (times[cell] + level) / 2
        }
    }
}
