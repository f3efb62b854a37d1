/// The inside of a filled mark.
final class Area {
    let edgeCount: Int
    private let polygons: [[Point]]
    private let rule: Fill.Rule

    init?(_ mark: Mark) {
        guard let fill = mark.fill else { return nil }
        polygons = mark.tracks(tolerance: mark.bounds.diagonal / 2000 + 1e-100).map { $0.disks.map(\.center) }
        edgeCount = polygons.reduce(0) { $0 + $1.count }
        rule = fill.rule
    }

    func contains(_ point: Point) -> Bool {
        let winding = polygons.reduce(0) { $0 + $1.winding(around: point) }
        return rule == .evenOdd ? !winding.isMultiple(of: 2) : winding != 0
    }

    /// The distance to the nearest edge, which is negative inside.
    func signedDistance(to point: Point) -> Double {
        var nearest = Double.infinity
        forEachEdge { nearest = min(nearest, point.distance(toSegmentFrom: $0, to: $1)) }
        return contains(point) ? -nearest : nearest
    }

    /// The parts of a straight line that lie inside, as shares of its length.
    func spans(from start: Point, to end: Point) -> [ClosedRange<Double>] {
        var cuts = [0.0, 1]
        forEachEdge { from, to in
            if let share = crossing(start, end, from, to) { cuts.append(share) }
        }
        cuts.sort()
        return zip(cuts, cuts.dropFirst()).filter { contains(start.interpolated(to: end, by: ($0 + $1) / 2)) }.map {
            $0...$1
        }
    }

    private func forEachEdge(_ body: (Point, Point) -> Void) {
        for polygon in polygons {
            for index in polygon.indices { body(polygon[index == 0 ? polygon.count - 1 : index - 1], polygon[index]) }
        }
    }
}

/// How far along the first segment it crosses the second, if it does.
func crossing(_ start: Point, _ end: Point, _ otherStart: Point, _ otherEnd: Point) -> Double? {
    let (way, otherWay, gap) = (end - start, otherEnd - otherStart, otherStart - start)
    let (share, otherShare) = (gap.cross(otherWay) / way.cross(otherWay), gap.cross(way) / way.cross(otherWay))
    return share >= 0 && share <= 1 && otherShare >= 0 && otherShare <= 1 ? share : nil
}
