extension [Mark] {
    /// Drops the ink that erasers hide, so that it cannot be read back from a picture.
    ///
    /// A solid line loses each segment that is wholly hidden. Erasers that later ones make needless go too.
    mutating func removeErasedInk() throws {
        let index = EraserIndex(self, stepsPerSegment: 5000)
        var kept: [Mark] = []
        for (position, mark) in enumerated().reversed() {
            var cover = Cover(index: index, position: position)
            if try !index.contains(near: Extent(mark.paintedBounds), after: position, where: { _ in true }) {
                kept.append(mark)
            } else if !mark.isEraser && mark.fill == nil && mark.line.dash.isEmpty {
                let rest = try mark.keeping { try cover.hides($1, radius: mark.reach(at: $0)) ? [] : [0...1] }
                if let rest { kept.append(rest) }
            } else if try !cover.hides(mark) {
                kept.append(mark)
            } else if mark.isEraser {
                index.remove(eraser: position)
            }
        }
        self = kept.reversed()
    }
}

/// Tells what the erasers that come after one mark hide, alone or together. Slivers too thin to see do not count.
private struct Cover {
    private typealias Piece = EraserIndex.Piece

    private let index: EraserIndex
    private let position: Int
    /// The piece that covered the last line, which will probably cover the next.
    private var likeliest: Piece?
    /// The pieces near each square that is being divided, one list after the other.
    private var candidates: [Piece] = []

    init(index: EraserIndex, position: Int) { (self.index, self.position) = (index, position) }

    mutating func hides(_ mark: Mark) throws -> Bool {
        if mark.linePaint != nil {
            var isHidden = true
            _ = try mark.keeping { element, curve in
                isHidden = try isHidden && hides(curve, radius: mark.reach(at: element))
                return []
            }
            guard isHidden else { return false }
        }
        guard let area = Area(mark) else { return true }
        let size = max(mark.bounds.width, mark.bounds.height, 1e-100)
        return try hides(square: mark.bounds.center, halfSide: size / 2, slack: size / 500) { [index] in
            try index.spend(area.edgeCount)
            return area.signedDistance(to: $0)
        }
    }

    mutating func hides(_ curve: Bezier, radius: Double) throws -> Bool {
        let steps = curve.stepCount(tolerance: radius / 50)
        for step in 0..<steps {
            let (start, end) = (Double(step) / Double(steps), Double(step + 1) / Double(steps))
            guard try hides(line: curve.point(at: start), curve.point(at: end), radius: radius) else { return false }
        }
        return true
    }

    /// Halves the line until one piece covers each part, and looks closer where none does.
    private mutating func hides(line start: Point, _ end: Point, radius: Double, depth: Int = 0) throws -> Bool {
        let (slack, middle, length) = (radius / 30, start.midpoint(to: end), start.distance(to: end))
        if likeliest?.covers(start, end, radius: radius - slack) == true { return true }
        var isMiddleErased = false
        let isCovered = try index.contains(near: Extent(middle, middle, margin: 0), after: position) { piece in
            guard piece.depth(of: middle) >= 0 else { return false }
            (isMiddleErased, likeliest) = (true, piece)
            return piece.covers(start, end, radius: radius - slack)
        }
        guard !isCovered && isMiddleErased && depth < 20 else { return isCovered }
        if length > 2 * radius {
            return try hides(line: start, middle, radius: radius, depth: depth + 1)
                && hides(line: middle, end, radius: radius, depth: depth + 1)
        }
        return try hides(square: middle, halfSide: radius + length / 2, slack: slack) {
            $0.distance(toSegmentFrom: start, to: end) - radius
        }
    }

    /// Whether all of a shape within a square is hidden.
    private mutating func hides(
        square center: Point, halfSide: Double, slack: Double, signedDistance: (Point) throws -> Double
    ) throws -> Bool {
        candidates.removeAll(keepingCapacity: true)
        try index.forEach(near: Extent(center, center, margin: halfSide), after: position) { candidates.append($0) }

        func hidesSquare(_ center: Point, halfSide: Double, among list: Range<Int>) throws -> Bool {
            let (distance, radius) = (try signedDistance(center), halfSide * 2.0.squareRoot())
            if distance > radius - slack { return true }
            defer { candidates.removeLast(candidates.count - list.upperBound) }
            var deepest = -Double.infinity
            for piece in list {
                try index.spend(candidates[piece].area?.edgeCount ?? 1)
                let depth = candidates[piece].depth(of: center)
                if depth >= radius { return true }
                if depth > -radius { candidates.append(candidates[piece]) }
                deepest = max(deepest, depth)
            }
            if distance < -slack && deepest < 0 { return false }
            let near = list.upperBound..<candidates.count
            return try radius <= slack
                || (0..<4).allSatisfy { quarter in
                    let offset = Point(x: Double(quarter & 1) - 0.5, y: Double(quarter >> 1) - 0.5) * halfSide
                    return try hidesSquare(center + offset, halfSide: halfSide / 2, among: near)
                }
        }
        return try hidesSquare(center, halfSide: halfSide, among: candidates.indices)
    }
}

extension EraserIndex.Piece {
    /// How far inside the piece a point lies, which is negative outside.
    fileprivate func depth(of point: Point) -> Double {
        area.map { -$0.signedDistance(to: point) } ?? radius - point.distance(toSegmentFrom: start, to: end)
    }

    /// Whether the piece covers all within `margin` of a straight line.
    fileprivate func covers(_ first: Point, _ last: Point, radius margin: Double) -> Bool {
        guard area == nil else { return depth(of: first.midpoint(to: last)) >= margin + first.distance(to: last) / 2 }
        return depth(of: first) >= margin && depth(of: last) >= margin
    }
}
