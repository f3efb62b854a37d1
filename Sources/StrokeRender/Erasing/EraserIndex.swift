/// The erasers of one layer in a tree of boxes, for finding the few that come near a place.
final class EraserIndex {
    /// A straight step of an eraser, or the inside of a filled one.
    struct Piece {
        let start: Point
        let end: Point
        /// All within this distance is surely erased. It is negative near a butt end, where that cannot be said.
        let radius: Double
        /// Nothing beyond this distance is erased.
        let reach: Double
        /// The eraser's place in the layer.
        let eraser: Int
        var area: Area?
        var box = Extent()
    }

    private struct Node {
        var box = Extent()
        var latestEraser = 0
    }

    private static let branching = 8

    private var pieces: [Piece] = []
    /// The first level has a node for each piece, and the last has one for all.
    private var levels: [[Node]] = []
    private var piecesOfErasers: [Int: [Int]] = [:]
    private var stepsLeft: Int

    /// - Parameter stepsPerSegment: The work that may be done for each segment in the layer, beyond a fixed amount.
    init(_ marks: [Mark], stepsPerSegment: Int) {
        stepsLeft = stepsPerSegment * marks.reduce(50_000) { $0 + $1.path.elements.count }
        for index in marks.indices where marks[index].isEraser { add(marks[index], at: index) }
        sortAlongZCurve()
        for index in pieces.indices { piecesOfErasers[pieces[index].eraser, default: []].append(index) }
        levels = [pieces.map { Node(box: $0.box, latestEraser: $0.eraser) }]
        while let count = levels.last?.count, count > 1 {
            levels.append((0...(count - 1) / Self.branching).map { node(level: levels.count, index: $0) })
        }
    }

    func remove(eraser: Int) {
        for var index in piecesOfErasers[eraser] ?? [] {
            levels[0][index] = Node()
            for level in 1..<levels.count {
                index /= Self.branching
                levels[level][index] = node(level: level, index: index)
            }
        }
    }

    private func node(level: Int, index: Int) -> Node {
        levels[level - 1][(index * Self.branching)...].prefix(Self.branching).reduce(into: Node()) { parent, child in
            parent.box.add(from: child.box.low, to: child.box.high)
            parent.latestEraser = max(parent.latestEraser, child.latestEraser)
        }
    }

    /// Returns whether a piece near `box`, of an eraser that comes after `mark`, passes the test.
    func contains(near box: Extent, after mark: Int, where test: (Piece) throws -> Bool) throws -> Bool {
        // Locals spare the inner loop the checks on the properties of a class.
        let (levels, pieces) = (levels, pieces)
        var steps = 1
        func search(_ level: Int, _ indices: Range<Int>) throws -> Bool {
            let nodes = levels[level]
            steps += indices.count
            for index in indices.clamped(to: nodes.indices)
            where nodes[index].latestEraser > mark && nodes[index].box.intersects(box) {
                if level == 0 { steps += pieces[index].area?.edgeCount ?? 4 }
                let children = index * Self.branching..<(index + 1) * Self.branching
                if try level == 0 ? test(pieces[index]) : search(level - 1, children) { return true }
            }
            return false
        }
        let isFound = try search(levels.count - 1, 0..<1)
        try spend(steps)
        return isFound
    }

    func forEach(near box: Extent, after mark: Int, _ body: (Piece) -> Void) throws {
        _ = try contains(near: box, after: mark) {
            body($0)
            return false
        }
    }

    /// Keeps the work in proportion to the ink, even if every eraser crosses every stroke.
    func spend(_ steps: Int) throws {
        stepsLeft -= steps
        if stepsLeft < 0 { throw Diagnostic(.limitExceeded, "erasers and ink cross too often to be drawn") }
    }

    private func add(_ mark: Mark, at index: Int) {
        if let area = Area(mark) {
            pieces.append(Piece(start: .zero, end: .zero, radius: 0, reach: 0, eraser: index, area: area))
            pieces[pieces.count - 1].box.add(mark.bounds)
        }
        guard mark.linePaint != nil else { return }
        let tolerance = mark.line.width / 400
        for var track in mark.tracks(tolerance: tolerance) {
            track.simplify(tolerance: tolerance)
            let (first, last) = (track.disks[0], track.disks[track.disks.count - 1])
            let buttEnds = mark.line.cap == .butt && !track.isClosed ? [first, last] : []
            for (from, to) in zip(track.disks, track.disks.count > 1 ? track.disks.dropFirst() : [first]) {
                // A long diagonal step would have a box that is mostly empty.
                let parts = Int(min(from.center.distance(to: to.center) / (4 * mark.line.width), 15)) + 1
                for part in 0..<parts {
                    let start = from.interpolated(to: to, by: Double(part) / Double(parts))
                    let end = from.interpolated(to: to, by: Double(part + 1) / Double(parts))
                    let isSure = buttEnds.allSatisfy {
                        $0.center.distance(toSegmentFrom: start.center, to: end.center) > $0.radius
                    }
                    var piece = Piece(
                        start: start.center, end: end.center, radius: isSure ? min(start.radius, end.radius) : -1,
                        reach: max(start.radius, end.radius) * 2 * mark.line.reach, eraser: index)
                    piece.box.add(piece.start, radius: piece.reach)
                    piece.box.add(piece.end, radius: piece.reach)
                    pieces.append(piece)
                }
            }
        }
    }

    /// Brings pieces that are near each other together in the list.
    private func sortAlongZCurve() {
        var all = Extent()
        for piece in pieces { all.add(piece.box.low.midpoint(to: piece.box.high)) }
        let scale = 65535 / max(all.high.x - all.low.x, all.high.y - all.low.y, 1e-100)
        let keys = pieces.map { piece in
            let place = (piece.box.low.midpoint(to: piece.box.high) - all.low) * scale
            let (x, y) = (Int(place.x), Int(place.y))
            return (0..<16).reduce(0) { $0 | (x >> $1 & 1) << (2 * $1) | (y >> $1 & 1) << (2 * $1 + 1) }
        }
        pieces = pieces.indices.sorted { keys[$0] < keys[$1] }.map { pieces[$0] }
    }
}
