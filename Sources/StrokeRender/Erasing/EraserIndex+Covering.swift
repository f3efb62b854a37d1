extension [Mark] {
    /// Drops the ink that erasers hide, so that it cannot be read back from a picture.
    ///
    /// A solid line loses each segment that is wholly hidden. Erasers that later ones make needless go too.
    mutating func removeErasedInk() throws {
        var index = EraserIndex(self)
        let isNeeded = try indices.map { try !self[$0].isEraser || !index.covers(self[$0], at: $0) }
        if isNeeded.contains(false) { index = EraserIndex(self) { isNeeded[$0] } }
        self = try enumerated().compactMap { position, mark in
            guard !mark.isEraser else { return isNeeded[position] ? mark : nil }
            guard try index.contains(near: Extent(mark.paintedBounds), after: position, where: { _ in true }) else {
                return mark
            }
            guard mark.fill == nil && mark.line.dash.isEmpty else {
                return try index.covers(mark, at: position) ? nil : mark
            }
            return try mark.keeping { try index.covers($1, radius: mark.reach(at: $0), after: position) ? [] : [0...1] }
        }
    }
}

extension EraserIndex {
    fileprivate func covers(_ mark: Mark, at position: Int) throws -> Bool {
        if mark.linePaint != nil {
            let rest = try mark.keeping { try covers($1, radius: mark.reach(at: $0), after: position) ? [] : [0...1] }
            guard rest == nil else { return false }
        }
        guard let area = Area(mark) else { return true }
        let size = max(mark.bounds.width, mark.bounds.height, 1e-100)
        return try covers(square: mark.bounds.center, halfSide: size / 2, slack: size / 500, after: position) {
            try spend(area.edgeCount)
            return area.signedDistance(to: $0)
        }
    }

    fileprivate func covers(_ curve: Bezier, radius: Double, after mark: Int) throws -> Bool {
        guard try covers(curve.start, curve.start, radius: 0, after: mark) else { return false }
        let steps = curve.stepCount(tolerance: radius / 100)
        return try (0..<steps).allSatisfy { step in
            let (start, end) = (Double(step) / Double(steps), Double(step + 1) / Double(steps))
            return try covers(line: curve.point(at: start), curve.point(at: end), radius: radius, after: mark, depth: 0)
        }
    }

    /// Halves the line until one piece of an eraser covers each part, and looks closer where none does.
    private func covers(line start: Point, _ end: Point, radius: Double, after mark: Int, depth: Int) throws -> Bool {
        let (slack, middle, length) = (radius / 30, start.midpoint(to: end), start.distance(to: end))
        if try covers(start, end, radius: radius - slack, after: mark) { return true }
        guard try depth < 20 && covers(middle, middle, radius: 0, after: mark) else { return false }
        if length > radius {
            return try covers(line: start, middle, radius: radius, after: mark, depth: depth + 1)
                && covers(line: middle, end, radius: radius, after: mark, depth: depth + 1)
        }
        return try covers(square: middle, halfSide: radius + length / 2, slack: slack, after: mark) {
            $0.distance(toSegmentFrom: start, to: end) - radius
        }
    }

    /// Whether erasers together cover all of a shape within a square, apart from slivers thinner than `slack`.
    private func covers(
        square center: Point, halfSide: Double, slack: Double, after mark: Int,
        signedDistance: (Point) throws -> Double
    ) throws -> Bool {
        let (distance, radius) = (try signedDistance(center), halfSide * 2.0.squareRoot())
        if try distance > radius - slack || covers(center, center, radius: radius, after: mark) { return true }
        if try distance < -slack && !covers(center, center, radius: 0, after: mark) { return false }
        guard radius > slack else { return true }
        return try (0..<4).allSatisfy { quarter in
            let offset = Point(x: Double(quarter & 1) - 0.5, y: Double(quarter >> 1) - 0.5) * halfSide
            return try covers(
                square: center + offset, halfSide: halfSide / 2, slack: slack, after: mark,
                signedDistance: signedDistance)
        }
    }

    /// Whether a single piece covers all within `radius` of a straight line.
    private func covers(_ start: Point, _ end: Point, radius: Double, after mark: Int) throws -> Bool {
        try contains(near: Extent(Rect(x: start.x, y: start.y, width: 0, height: 0)), after: mark) { piece in
            if let area = piece.area {
                return -area.signedDistance(to: start.midpoint(to: end)) >= radius + start.distance(to: end) / 2
            }
            return start.distance(toSegmentFrom: piece.start, to: piece.end) + radius <= piece.radius
                && end.distance(toSegmentFrom: piece.start, to: piece.end) + radius <= piece.radius
        }
    }
}
