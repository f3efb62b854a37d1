/// What a viewer shows of a `.stroke.svg`, before any of its data is believed.
struct SeenPicture {
    enum Item {
        /// An element that carries data, with how it looks and its paint.
        case element(node: Int, StrokeLook, SeenPaint)
        /// Shapes that are read from their geometry alone.
        case ink([Stroke])
    }

    private(set) var items: [Item] = []
    private(set) var look: PageLook
    private(set) var diagnostics: [Diagnostic] = []

    /// - Parameter redrawn: Elements with data that are to be read as plain ink all the same.
    init(_ tree: SVGTree, options: ReadOptions, expectsPaper: Bool, redrawn: Set<Int> = []) throws {
        let (page, reading) = (SVGPage(tree), Reading(options: options, fileName: nil) { _, _ in })
        var (walker, ink) = (SVGWalker(tree, page: page, reading: reading), SVGInk(tree, page: page, reading: reading))
        var (items, paper) = ([Item](), InkColor?.none)
        var (owner, paint, points) = ((node: Int, visit: Int)?.none, SeenPaint(), [Point]())
        let detail = page.size.length / 100_000
        func finishItem() {
            if let node = owner.take()?.node {
                items.append(.element(node: node, StrokeLook(points: points, paint: paint, detail: detail), paint))
                paint = SeenPaint()
                points.removeAll(keepingCapacity: true)
            } else if case let strokes = ink.takeStrokes(), !strokes.isEmpty {
                items.append(.ink(strokes))
            }
        }
        var isFirst = true
        try walker.walk { shape, outline, state in
            defer { isFirst = false }
            let next = state.owner.flatMap { redrawn.contains($0.node) ? nil : $0 }
            if next?.visit != owner?.visit { finishItem() }
            owner = next
            if next != nil {
                paint.add(shape)
                outline.addLandmarks(to: &points, placedBy: state.transform, detail: detail)
            } else if isFirst && expectsPaper && tree.nodes[shape.node].element == .rect && shape.brush.width == 0 {
                paper = shape.fill?.color
            } else {
                try ink.add(shape, outline: outline, state: state)
            }
        }
        finishItem()
        self.items = items
        diagnostics = reading.log.entries
        look = PageLook(viewBox: page.canvas, paper: paper, effectCount: diagnostics.reduce(0) { $0 + $1.count })
    }
}

/// The paint of the shapes in one element.
struct SeenPaint {
    private(set) var line: Brush?
    private(set) var fill: Fill?
    /// How often the colour changes from one line or fill to the next.
    private(set) var changeCount = 0
    private var widths = (sum: 0.0, count: 0.0)

    var meanWidth: Double { widths.count > 0 ? widths.sum / widths.count : 0 }

    mutating func add(_ shape: SVGShape) {
        if let next = shape.fill {
            if let fill, fill.color.opaque != next.color.opaque { changeCount += 1 }
            fill = next
        }
        guard let width = shape.brush.width, width > 0 else { return }
        if let line, line.color.opaque != shape.brush.color.opaque { changeCount += 1 }
        line = shape.brush
        widths = (widths.sum + width, widths.count + 1)
    }
}

extension SVGOutline {
    /// Adds the points that an editor's transforms carry along: ends, control points and corners.
    fileprivate func addLandmarks(to points: inout [Point], placedBy transform: Transform, detail: Double) {
        func add(_ point: Point) { points.append(transform.apply(to: point)) }
        if let (x, y) = polyline { zip(x, y).map(Point.init).forEach(add) }
        var start = 0
        for segment in segments {
            switch segment {
            case .move(let point):
                start = points.count
                add(point)
            case .line(let end), .arc(let end, _, _, _, _): add(end)
            case .quad(let end, let control):
                add(control)
                add(end)
            case .cubic(let first, let second, let end):
                add(first)
                add(second)
                add(end)
            case .close:
                // Editors differ on whether the way back to the start is spelled out.
                while points.count > start + 1 && points[start].distance(to: points[points.count - 1]) < detail {
                    points.removeLast()
                }
            case .ellipse(let box), .rectangle(let box, _):
                for x in [box.x, box.maxX] { [box.y, box.maxY].forEach { add(Point(x: x, y: $0)) } }
            }
        }
    }
}
