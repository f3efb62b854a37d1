extension [Point] {
    /// How often the closed polygon winds clockwise around `point`.
    package func winding(around point: Point) -> Int {
        guard var previous = last else { return 0 }
        var winding = 0
        for vertex in self {
            if (previous.y <= point.y) != (vertex.y <= point.y) {
                let isDownward = vertex.y > previous.y
                if ((vertex - previous).cross(point - previous) > 0) == isDownward { winding += isDownward ? 1 : -1 }
            }
            previous = vertex
        }
        return winding
    }

    /// The area of the closed polygon, which is positive if it runs clockwise on screen.
    package var signedArea: Double {
        indices.dropFirst().reduce(0) { $0 + (self[$1 - 1] - self[0]).cross(self[$1] - self[0]) } / 2
    }
}

extension Point {
    /// The offset turned a quarter clockwise on screen.
    @inlinable package var turnedRight: Point { Point(x: -y, y: x) }
    /// The offset scaled to length 1, or zero if it has no direction.
    @inlinable package var direction: Point { length > 0 ? self * (1 / length) : .zero }
}
