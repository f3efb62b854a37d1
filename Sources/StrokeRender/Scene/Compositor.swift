/// Paints the marks of one layer, and puts the ones that erasers or grain take from into masked groups.
///
/// Neighbouring marks share a group, and a group has one mask for both purposes, so masks are few and do not nest.
struct Compositor {
    /// Marks that can share a mask.
    private struct Run {
        var items: [DisplayList.Item] = []
        var blend = Blend.normal
        var grain: DisplayList.Grain?
        var erasers = Set<Int>()
        /// The items from here on need no mask, unless a later one does.
        var maskedCount = 0
    }

    private let marks: [Mark]
    private var items: [DisplayList.Item] = []
    private var run = Run()
    private var eraserShapes: [Int: [DisplayList.Shape]] = [:]

    init(_ marks: [Mark]) {
        self.marks = marks
        items.reserveCapacity(marks.count)
    }

    mutating func paint(with painter: inout Painter) throws -> [DisplayList.Item] {
        let erasers = marks.indices.filter { marks[$0].isEraser }
        if erasers.isEmpty {
            for index in marks.indices { add(marks[index], erasers: [], with: &painter) }
        } else if painter.style == .centerline {
            let index = EraserIndex(marks, stepsPerSegment: 5000)
            for (position, mark) in marks.enumerated() where !mark.isEraser {
                if let rest = try index.cutting(mark, at: position) { add(rest, erasers: [], with: &painter) }
            }
        } else if let touching = try? erasersTouchingEachMark() {
            for (mark, erasers) in zip(marks, touching) {
                mark.isEraser ? finishRun(with: painter) : add(mark, erasers: erasers, with: &painter)
            }
        } else {
            addByHalves(marks.indices, erasers: erasers[...], with: &painter)
        }
        finishRun(with: painter)
        return items
    }

    /// Throws if masks that list their erasers would grow as the square of the ink.
    private func erasersTouchingEachMark() throws -> [[Int]] {
        let index = EraserIndex(marks, stepsPerSegment: 1000)
        return try marks.enumerated().map { position, mark in
            let erasers = mark.isEraser ? [] : try index.erasers(touching: mark, at: position)
            try index.spend(200 * erasers.count)
            return Array(erasers)
        }
    }

    /// Where nearly every eraser crosses every stroke, the erasers of each half mask the half before it.
    ///
    /// Only these masks nest, as deep as the logarithm of the number of erasers.
    private mutating func addByHalves(_ range: Range<Int>, erasers: ArraySlice<Int>, with painter: inout Painter) {
        guard !erasers.isEmpty else {
            for index in range { add(marks[index], erasers: [], with: &painter) }
            return finishRun(with: painter)
        }
        let (middle, start) = (erasers.startIndex + erasers.count / 2, items.count)
        addByHalves(range.lowerBound..<erasers[middle], erasers: erasers[..<middle], with: &painter)
        if items.count > start {
            let earlier = group(Array(items[start...]), under: erasers[middle...], with: painter)
            items.replaceSubrange(start..., with: [.group(earlier)])
        }
        addByHalves(erasers[middle] + 1..<range.upperBound, erasers: erasers[(middle + 1)...], with: &painter)
    }

    private mutating func add(_ mark: Mark, erasers: [Int], with painter: inout Painter) {
        if mark.blend != run.blend || mark.grain != run.grain {
            finishRun(with: painter)
            (run.blend, run.grain) = (mark.blend, mark.grain)
        }
        let (item, needsMask) = (painter.item(for: mark), run.grain != nil || !erasers.isEmpty)
        guard needsMask || !run.items.isEmpty else { return items.append(item) }
        run.items.append(item)
        run.erasers.formUnion(erasers)
        if needsMask { run.maskedCount = run.items.count }
    }

    private mutating func finishRun(with painter: Painter) {
        guard !run.items.isEmpty else { return }
        var masked = group(Array(run.items[..<run.maskedCount]), under: run.erasers.sorted()[...], with: painter)
        // A mask cuts its ink off from what lies below, so the group must mix as the ink would have.
        (masked.blend, masked.grain) = (run.blend, run.grain)
        items.append(.group(masked))
        items += run.items[run.maskedCount...]
        run = Run(blend: run.blend, grain: run.grain)
    }

    private mutating func group(
        _ items: [DisplayList.Item], under erasers: ArraySlice<Int>, with painter: Painter
    ) -> DisplayList.Group {
        var group = DisplayList.Group(items)
        for eraser in erasers {
            let shapes = eraserShapes[eraser] ?? painter.shapes(ofEraser: marks[eraser])
            eraserShapes[eraser] = shapes
            group.erasers += shapes.filter { $0.bounds.intersects(group.bounds) }
        }
        return group
    }
}
