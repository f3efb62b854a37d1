/// Gathers painted shapes as strokes, and joins chains of one-segment paths.
struct SVGInk {
    /// The last stroke, while further segments may still extend it.
    private struct Chain {
        let parent: Int?
        /// The brush of the first segment.
        let brush: Brush
        var end: Point
        /// The control point of each segment, as long as they are quadratics that may be a midpoint curve.
        var controls: [Point]?
        /// For each segment, its width and the index of its last sample.
        var segments: [(width: Double, last: Int)]
    }

    private var strokes: [Stroke] = []
    private(set) var paper: InkColor?
    private var chain: Chain?
    private var sampleCount = 0
    /// Has the latest brush and fill, and no samples. Its copies share their storage.
    private var painted = Stroke()
    private let tree: SVGTree
    private let page: SVGPage
    private let reading: Reading
    private let tolerance: Double
    /// How far printing may have moved a point.
    private let slack: Double

    init(_ tree: SVGTree, page: SVGPage, reading: Reading) {
        (self.tree, self.page, self.reading) = (tree, page, reading)
        tolerance = reading.options.tolerance ?? page.size.length / 10_000
        slack = page.size.length / 2000
        strokes.reserveCapacity(tree.nodes.count)
    }

    /// Hands over the strokes so far. Their layers are the walker's, or −1 outside any.
    mutating func takeStrokes() -> [Stroke] {
        finishChain()
        defer { strokes = [] }
        return strokes
    }

    private mutating func finishChain() {
        guard let chain = chain.take() else { return }
        let index = strokes.count - 1
        var widths = [chain.segments[0].width]
        let ends = chain.segments.lazy.map { [samples = strokes[index].samples] in samples.point(at: $0.last) }
        if let controls = chain.controls, isMidpointCurve(controls: controls, ends: Array(ends)) {
            strokes[index].samples = Samples([strokes[index].samples.point(at: 0)] + controls)
            strokes[index].curve = .midpoint
            widths += chain.segments.map(\.width)
        } else {
            for segment in chain.segments {
                widths += repeatElement(segment.width, count: segment.last + 1 - widths.count)
            }
        }
        guard widths.contains(where: { $0 != widths[0] }) else { return }
        (strokes[index].samples.width, strokes[index].brush.width) = (widths, nil)
    }

    mutating func add(_ shape: SVGShape, outline: borrowing SVGOutline, state: borrowing SVGState) throws {
        var shape = shape
        if page.isOwnPicture, shape.brush.width == 0, let fill = shape.fill, outline.segments.count == 1 {
            if case .rectangle(let box, _) = outline.segments[0], box == page.canvas, strokes.isEmpty {
                return paper = fill.color
            }
        }
        var contours =
            try dot(&shape, outline, state) ?? midpointCurve(outline, state) ?? flatten(outline, state, of: shape)
        let enclosesNothing = contours.indices.allSatisfy { contours[$0].count < 3 && contours[$0].curve == .linear }
        if enclosesNothing && shape.fill != nil { shape.fill = nil }
        let (hasLine, showsDots) = (shape.brush.width != 0, shape.brush.cap != .butt)
        func isPainted(_ x: [Double], _ y: [Double]) -> Bool {
            hasLine ? showsDots || x.indices.contains { x[$0] != x[0] || y[$0] != y[0] } : x.count > 2
        }
        if !contours.indices.allSatisfy({ isPainted(contours[$0].samples.x, contours[$0].samples.y) }) {
            contours.removeAll { !isPainted($0.samples.x, $0.samples.y) }
        }
        guard !contours.isEmpty else { return }
        if let clip = state.clip?.expanded(by: slack), let ink = Drawing(contours).bounds, !clip.contains(ink) {
            reading.leftOut("clips at the edges of inner viewports", at: .line(tree.nodes[shape.node].line))
        }
        let isSegment =
            outline.segments.count == 2 && shape.fill == nil && contours[0].count > 1 && !contours[0].isClosed
        var control: Point?
        if isSegment, case .quad(_, let point) = outline.segments[1] { control = state.transform.apply(to: point) }
        if isSegment && extendChain(by: contours[0], control: control, shape: shape) { return }

        finishChain()
        if painted != shape.paint { painted = shape.paint }
        for index in contours.indices {
            var stroke = painted
            swap(&stroke.samples, &contours[index].samples)
            (stroke.curve, stroke.isClosed) = (contours[index].curve, contours[index].isClosed)
            (stroke.continues, stroke.layer) = (index > 0, state.layer ?? -1)
            if index == 0 && !state.isInstance { stroke.id = tree.value(.id, of: shape.node)?.string }
            strokes.append(stroke)
        }
        // Only round ends look the same when they are joined. In our own pictures, a group is always one stroke.
        let parent = tree.nodes[shape.node].parent
        guard isSegment, !state.isInstance,
            page.isOwnPicture || shape.brush.cap == nil && shape.brush.dash.isEmpty
        else { return }
        let last = strokes[strokes.count - 1].count - 1
        chain = Chain(
            parent: parent, brush: shape.brush, end: strokes[strokes.count - 1].samples.point(at: last),
            controls: control.map { [$0] },
            segments: [(shape.brush.width ?? 0, last)])
    }

    private mutating func extendChain(by segment: Stroke, control: Point?, shape: SVGShape) -> Bool {
        guard var brush = chain?.brush, chain?.parent == tree.nodes[shape.node].parent,
            let gap = chain?.end.distance(to: segment[0].point), gap <= slack / 100
        else { return false }
        brush.width = shape.brush.width
        if page.isOwnPicture && chain?.parent == 0 { return false }
        if page.isOwnPicture { (brush.cap, brush.dashOffset) = (shape.brush.cap, shape.brush.dashOffset) }
        guard brush == shape.brush else { return false }
        let index = strokes.count - 1
        if !page.isOwnPicture { strokes[index].brush.join = .round }
        strokes[index].samples.x += segment.samples.x.dropFirst()
        strokes[index].samples.y += segment.samples.y.dropFirst()
        chain?.end = segment[segment.count - 1].point
        chain?.segments.append((shape.brush.width ?? 0, strokes[index].count - 1))
        if let control { chain?.controls?.append(control) } else { chain?.controls = nil }
        return true
    }

    private mutating func flatten(_ outline: borrowing SVGOutline, _ state: borrowing SVGState, of shape: SVGShape)
        throws -> [Stroke]
    {
        let (limits, place) = (reading.options.limits, Diagnostic.Place.line(tree.nodes[shape.node].line))
        let strokeLimit = 1_000_000 + tree.byteCount / 8
        let moves = outline.segments.count { if case .move = $0 { true } else { false } }
        let count = max(moves, outline.segments.count { if case .close = $0 { true } else { false } }, 1)
        guard strokes.count + count <= strokeLimit else {
            throw Diagnostic(.limitExceeded, "the file expands to more than \(strokeLimit) strokes", at: place)
        }
        // Every stroke carries its dashes and stops, so long lists of them weigh as samples do.
        let stops = (shape.brush.gradient?.stops.count ?? 0) + (shape.fill?.gradient?.stops.count ?? 0)
        sampleCount += count * max(shape.brush.dash.count + 4 * stops - 32, 0)
        let room = limits.samples - sampleCount
        guard let contours = outline.flattened(by: state.transform, tolerance: tolerance, sampleLimit: room) else {
            throw limits.exceeded(\.samples, at: place)
        }
        sampleCount += contours.indices.reduce(0) { $0 + contours[$1].count }
        return contours
    }

    /// Gives back the single sample that one of our own pictures shows as a circle.
    private func dot(_ shape: inout SVGShape, _ outline: borrowing SVGOutline, _ state: borrowing SVGState) -> [Stroke]?
    {
        guard page.isOwnPicture, tree.nodes[shape.node].element == .circle, shape.brush.width == 0,
            let fill = shape.fill,
            case .ellipse(let box) = outline.segments[0]
        else { return nil }
        (shape.brush.color, shape.brush.gradient, shape.fill) = (fill.color, fill.gradient, nil)
        shape.brush.width = box.width * state.transform.widthScale
        return [Stroke(Samples([state.transform.apply(to: box.center)]))]
    }

    /// Gives back the samples of a path that is one midpoint curve.
    private mutating func midpointCurve(_ outline: borrowing SVGOutline, _ state: borrowing SVGState) -> [Stroke]? {
        let isClosed = if case .close = outline.segments.last { true } else { false }
        let quadratics = outline.segments.dropFirst().dropLast(isClosed ? 1 : 0)
        guard quadratics.count > 1, case .move(let start) = outline.segments[0],
            quadratics.count < reading.options.limits.samples - sampleCount
        else { return nil }
        var (controls, ends): ([Point], [Point]) = ([], [])
        for segment in quadratics {
            guard case .quad(let end, let control) = segment else { return nil }
            controls.append(state.transform.apply(to: control))
            ends.append(state.transform.apply(to: end))
        }
        guard isMidpointCurve(controls: controls, ends: ends) else { return nil }
        sampleCount += controls.count + 1
        return [Stroke(Samples([state.transform.apply(to: start)] + controls), isClosed: isClosed)]
    }

    private func isMidpointCurve(controls: [Point], ends: [Point]) -> Bool {
        controls.indices.allSatisfy { index in
            guard index + 1 < controls.count else { return controls[index].distance(to: ends[index]) <= slack / 100 }
            return controls[index].midpoint(to: controls[index + 1]).distance(to: ends[index]) <= slack
        }
    }
}
