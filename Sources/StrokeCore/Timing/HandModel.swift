/// Spreads a stroke's time along it as a hand does: slow in bends, slower at corners, and slowest at both ends.
///
/// The shape is measured in cells of equal length, so the spacing of the samples does not matter. The constants are
/// rounded fits to Quick, Draw! sketches and CROHME handwriting. One value serves many strokes, to reuse its memory.
struct HandModel {
    private typealias Cells = UnsafeMutableBufferPointer<Float>

    private static let leastCellCount = 32
    /// Single precision is ample for a model this rough, and lets the loops without branches run four cells at once.
    private var scratch: [Float] = []
    /// The time at the start of each cell, in no particular unit.
    private var times: [Double] = []
    /// The last sample in each cell, or 0 if it has none.
    private var lastSamples: [Int] = []

    /// Replaces each sample's distance along the stroke by its share of the stroke's time.
    mutating func replaceWithShares(_ distances: inout [Double], x: [Double], y: [Double]) {
        let count = max(Self.leastCellCount, distances.count)
        guard distances.count > 2, let length = distances.last, (Double(count) / length).isNormal else { return }
        if times.count <= count {
            scratch = Array(repeating: 0, count: 3 * (count + 1))
            times = Array(repeating: 0, count: count + 1)
            lastSamples = Array(repeating: 0, count: count + 1)
        }
        scratch.withUnsafeMutableBufferPointer { scratch in
            func part(_ index: Int) -> Cells { Cells(rebasing: scratch[(index * (count + 1))...].prefix(count + 1)) }
            let (across, down, bends) = (part(0), part(1), part(2))
            lastSamples.withUnsafeMutableBufferPointer {
                Self.findSteps(x: x, y: y, distances: distances, lastSamples: $0, across: across, down: down)
            }
            Self.turnIntoHeadings(across: across, down: down)
            let turning = Self.findBends(bends, across: across, down: down)
            // The hand gets up to speed within a part of one bend, however many bends the stroke has.
            let bendLength = Float(count) / (1 + 1.1 * turning)
            Self.smooth(bends, over: min(0.016 * Float(count), 0.25 * bendLength), forward: across, backward: down)
            Self.findDurations(bends, forward: across, backward: down, turning: turning, bendLength: bendLength)
            times.withUnsafeMutableBufferPointer { times in
                for cell in 0..<count { times[cell &+ 1] = times[cell] + Double(bends[cell]) }
                let (cellsPerUnit, share) = (Double(count) / length, 1 / times[count])
                distances.withUnsafeMutableBufferPointer { distances in
                    for index in distances.indices {
                        let position = distances[index] * cellsPerUnit
                        let cell = min(Int(position), count &- 1)
                        distances[index] = (times[cell] + Double(bends[cell]) * (position - Double(cell))) * share
                    }
                }
            }
        }
    }

    /// Finds the way from each cell's start to its end. Sorting the samples into cells first spares a search, whose
    /// branches no processor can predict.
    private static func findSteps(
        x: [Double], y: [Double], distances: [Double], lastSamples: UnsafeMutableBufferPointer<Int>, across: Cells,
        down: Cells
    ) {
        let (count, end) = (across.count - 1, distances.count - 1)
        let (cellsPerUnit, cellLength) = (Double(count) / distances[end], distances[end] / Double(count))
        for cell in 0..<count { lastSamples[cell] = 0 }
        for index in 1..<end { lastSamples[min(Int(distances[index] * cellsPerUnit), count)] = index }
        var (index, last) = (0, Point(x: x[0], y: y[0]))
        func step(to point: Point, in cell: Int) {
            let step = (point - last) * cellsPerUnit
            (across[cell], down[cell], last) = (Float(step.x), Float(step.y), point)
        }
        for cell in 0..<count - 1 {
            index = max(index, lastSamples[cell])
            let next = index &+ 1
            let share = (Double(cell &+ 1) * cellLength - distances[index]) / (distances[next] - distances[index])
            step(
                to: Point(x: x[index], y: y[index]).interpolated(to: Point(x: x[next], y: y[next]), by: share), in: cell
            )
        }
        step(to: Point(x: x[end], y: y[end]), in: count - 1)
    }

    /// Gives each step a length of 1 or, where the pen turns right back, of none.
    private static func turnIntoHeadings(across: Cells, down: Cells) {
        for cell in 0..<across.count - 1 {
            let squared = across[cell] * across[cell] + down[cell] * down[cell]
            let (isUsable, scale) = (squared > 1e-12 && squared < 4, 1 / squared.squareRoot())
            (across[cell], down[cell]) = (isUsable ? across[cell] * scale : 0, isUsable ? down[cell] * scale : 0)
        }
    }

    /// Finds the curvature at each cell, in radians for the stroke's whole length, and returns the total turning.
    private static func findBends(_ bends: Cells, across: Cells, down: Cells) -> Float {
        let count = bends.count - 1
        (bends[0], bends[count]) = (0, 0)
        for cell in 1..<count {
            let (x, y) = (across[cell] - across[cell &- 1], down[cell] - down[cell &- 1])
            bends[cell] = (x * x + y * y).squareRoot()
        }
        let turning = Float(bends.reduce(0.0) { $0 + Double($1) })
        for cell in 0..<count {
            // A corner costs more than the same turn spread over a bend.
            let (before, after) = (bends[cell], bends[cell &+ 1])
            bends[cell] = (before * (1 + before) + after * (1 + after)) * Float(count) / 2
        }
        return turning
    }

    /// Finds the time in each cell from the smoothed bends and the distance to the ends.
    @inline(never)
    private static func findDurations(
        _ durations: Cells, forward: Cells, backward: Cells, turning: Float, bendLength: Float
    ) {
        let count = durations.count - 1
        for cell in 0..<count {
            let behind = Float(Int32(truncatingIfNeeded: cell)) + 0.5
            let ahead = Float(Int32(truncatingIfNeeded: count &- cell)) - 0.5
            let braking = (1 + 0.55 * bendLength / ahead).squareRoot()
            let ends = (1 + 0.3 * bendLength / behind) * braking * braking.squareRoot()
            durations[cell] = ((forward[cell] + backward[cell]) / 2 + 20 + 0.6 * turning) * ends
        }
    }

    /// Lets the bends decay exponentially in each direction, which takes the same time for any reach.
    private static func smooth(_ bends: Cells, over reach: Float, forward: Cells, backward: Cells) {
        let (rate, last) = (1 / (1 + 0.6 * reach), bends.count - 2)
        var (early, late) = (bends[0], bends[last])
        for cell in 0...last {
            // The constant keeps a long straight run out of the subnormal numbers, which are slow.
            early = early * (1 - rate) + (rate * bends[cell] + 1e-9)
            late = late * (1 - rate) + (rate * bends[last &- cell] + 1e-9)
            (forward[cell], backward[last &- cell]) = (early, late)
        }
    }
}
