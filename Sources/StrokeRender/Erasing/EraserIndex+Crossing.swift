extension EraserIndex {
    /// The places in the layer of the later erasers that may take something from a mark.
    func erasers(touching mark: Mark, at position: Int) throws -> Set<Int> {
        var found = Set<Int>()
        guard mark.fill == nil && mark.path.elements.count > 1 else {
            try forEach(near: Extent(mark.paintedBounds), after: position) { found.insert($0.eraser) }
            return found
        }
        guard try contains(near: Extent(mark.paintedBounds), after: position, where: { _ in true }) else { return [] }
        var pen = InkPath.Pen()
        for (index, element) in mark.path.elements.enumerated() {
            guard let curve = pen.trace(element) else { continue }
            let (start, end) = (curve.start, curve.end)
            let bulge = max(
                curve.control1.distance(toSegmentFrom: start, to: end),
                curve.control2.distance(toSegmentFrom: start, to: end))
            let reach = mark.reach(at: index) + bulge
            try forEach(near: Extent(start, end, margin: reach), after: position) { piece in
                if piece.area != nil || piece.span(from: start, to: end, margin: reach) != nil {
                    found.insert(piece.eraser)
                }
            }
        }
        return found
    }

    /// Returns the mark without the parts of its path that later erasers cover.
    func cutting(_ mark: Mark, at position: Int) throws -> Mark? {
        guard try contains(near: Extent(mark.paintedBounds), after: position, where: { _ in true }) else { return mark }
        return try mark.keeping { _, curve in
            var erased: [ClosedRange<Double>] = []
            let steps = Double(curve.stepCount(tolerance: mark.line.width / 50))
            for step in stride(from: 0, to: steps, by: 1) {
                let (start, end) = (curve.point(at: step / steps), curve.point(at: (step + 1) / steps))
                func add(_ span: ClosedRange<Double>) {
                    erased.append((step + span.lowerBound) / steps...(step + span.upperBound) / steps)
                }
                try forEach(near: Extent(start, end, margin: 0), after: position) { piece in
                    if let area = piece.area {
                        area.spans(from: start, to: end).forEach(add)
                    } else if let span = piece.span(from: start, to: end, margin: 0) {
                        add(span)
                    }
                }
            }
            try spend(30 * erased.count)
            var (kept, done) = ([ClosedRange<Double>](), 0.0)
            for span in erased.sorted(by: { $0.lowerBound < $1.lowerBound }) + [1...1] {
                if span.lowerBound > done + 1e-9 { kept.append(done...span.lowerBound) }
                done = max(done, span.upperBound)
            }
            return kept
        }
    }
}

extension EraserIndex.Piece {
    /// The part of a straight line that lies within `margin` of the piece, as shares of its length.
    fileprivate func span(from first: Point, to last: Point, margin: Double) -> ClosedRange<Double>? {
        let (way, radius) = (last - first, reach + margin)
        let squared = way.dot(way)
        guard squared > 0 else { return first.distance(toSegmentFrom: start, to: end) <= radius ? 0...1 : nil }

        // The piece is convex, so the span runs from the first to the last crossing of its two circles and two sides.
        var (low, high) = (Double.infinity, -Double.infinity)
        func add(_ share: Double) { (low, high) = (min(low, share), max(high, share)) }
        func addCrossings(ofCircleAt center: Point) {
            let (foot, height) = ((center - first).dot(way) / squared, (center - first).cross(way))
            let half = (radius * radius * squared - height * height).squareRoot() / squared
            guard half >= 0 else { return }
            add(foot - half)
            add(foot + half)
        }
        func addCrossing(ofSideAt offset: Point) {
            let (side, gap) = (end - start, start + offset - first)
            if case 0...1 = gap.cross(way) / way.cross(side) { add(gap.cross(side) / way.cross(side)) }
        }
        addCrossings(ofCircleAt: start)
        addCrossings(ofCircleAt: end)
        addCrossing(ofSideAt: (end - start).direction.turnedRight * radius)
        addCrossing(ofSideAt: (start - end).direction.turnedRight * radius)
        return max(low, 0) <= min(high, 1) ? max(low, 0)...min(high, 1) : nil
    }
}

extension Extent {
    init(_ rect: Rect) {
        self.init()
        add(rect)
    }

    init(_ start: Point, _ end: Point, margin: Double) {
        self.init()
        add(start, radius: margin)
        add(end, radius: margin)
    }
}
