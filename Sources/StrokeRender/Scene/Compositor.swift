/// Paints the marks of one layer, and puts the ones that erasers or grain take from into masked groups.
///
/// Neighbouring marks share a group, and a group has one mask for both purposes, so masks are few and never nest.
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
    /// Masks may list this many more erasers. If every eraser crosses every stroke, they would grow as the square.
    private var listingsLeft: Int

    init(_ marks: [Mark]) {
        self.marks = marks
        listingsLeft = max(200_000, 8 * marks.count)
        items.reserveCapacity(marks.count)
    }

    mutating func paint(with painter: inout Painter) throws -> [DisplayList.Item] {
        let index = marks.contains { $0.isEraser } ? EraserIndex(marks) : nil
        for (position, mark) in marks.enumerated() {
            if mark.isEraser || mark.blend != run.blend || mark.grain != run.grain {
                finishRun(with: painter)
                (run.blend, run.grain) = (mark.blend, mark.grain)
            }
            guard !mark.isEraser else { continue }
            guard let index else {
                add(painter.item(for: mark), erasers: [])
                continue
            }
            let isPlotted = painter.style == .centerline
            let erasers = isPlotted ? [] : try index.erasers(touching: mark, at: position)
            if isPlotted || listingsLeft < 0 && mark.fill == nil && !erasers.isEmpty {
                if !isPlotted {
                    painter.reportLoss("there are too many erasers to mask, so some lines are cut instead")
                }
                let rest = try index.cutting(mark, at: position, margin: isPlotted ? 0 : mark.line.width / 4)
                if let rest { add(painter.item(for: rest), erasers: []) }
            } else {
                if listingsLeft < 0 { try index.spend(200 * erasers.count) }
                add(painter.item(for: mark), erasers: erasers)
            }
        }
        finishRun(with: painter)
        return items
    }

    private mutating func add(_ item: DisplayList.Item, erasers: Set<Int>) {
        let needsMask = run.grain != nil || !erasers.isEmpty
        guard needsMask || !run.items.isEmpty else { return items.append(item) }
        run.items.append(item)
        run.erasers.formUnion(erasers)
        if needsMask { run.maskedCount = run.items.count }
    }

    private mutating func finishRun(with painter: Painter) {
        guard !run.items.isEmpty else { return }
        var group = DisplayList.Group(Array(run.items[..<run.maskedCount]))
        // A mask cuts its ink off from what lies below, so the group must mix as the ink would have.
        (group.blend, group.grain) = (run.blend, run.grain)
        for eraser in run.erasers.sorted() {
            let shapes =
                eraserShapes[eraser]
                ?? painter.shapes(ofEraser: marks[eraser]).enumerated().map { part, shape in
                    var shape = shape
                    shape.eraserKey = [marks[eraser].strokes.lowerBound, part]
                    return shape
                }
            eraserShapes[eraser] = shapes
            group.erasers += shapes.filter { $0.bounds.intersects(group.bounds) }
        }
        listingsLeft -= run.erasers.count
        items.append(.group(group))
        items += run.items[run.maskedCount...]
        run = Run(blend: run.blend, grain: run.grain)
    }
}
