/// Marks the vertices between `first` and `last` that a polyline must keep to stay within `tolerance` (Douglas–Peucker).
///
/// - Parameter error: How far vertex `middle` lies from a straight line between two others.
@inlinable package func markVerticesToKeep(
    from first: Int, to last: Int, tolerance: Double, in isKept: inout [Bool],
    error: (_ first: Int, _ middle: Int, _ last: Int) -> Double
) {
    var first = first
    while last - first > 1 {
        // Long runs are never split near an end, which would take quadratic time on zigzags and spirals.
        let margin = last - first > 256 ? (last - first) / 8 : 0
        var (worst, split, splitError) = (0.0, (first + last) / 2, 0.0)
        for middle in first + 1..<last {
            let distance = error(first, middle, last)
            if distance > worst { worst = distance }
            if distance > splitError && middle > first + margin && middle < last - margin {
                (split, splitError) = (middle, distance)
            }
        }
        guard worst > tolerance else { return }
        isKept[split] = true
        markVerticesToKeep(from: first, to: split, tolerance: tolerance, in: &isKept, error: error)
        first = split
    }
}

extension Point {
    /// How far along the segment, from 0 to 1, the place nearest to this point lies.
    @inlinable package func nearestShare(from start: Point, to end: Point) -> Double {
        let share = (self - start).dot(end - start) / (end - start).dot(end - start)
        return share > 0 ? (share < 1 ? share : 1) : 0
    }

    @inlinable package func distance(toSegmentFrom start: Point, to end: Point) -> Double {
        distance(to: start.interpolated(to: end, by: nearestShare(from: start, to: end)))
    }
}
