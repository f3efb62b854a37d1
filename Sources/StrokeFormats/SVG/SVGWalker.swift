/// Visits the shapes that a browser would paint, in paint order, and reports what the model has no place for.
struct SVGWalker {
    private struct Frame {
        let node: Int
        let state: SVGState
        /// The nodes whose outermost ones are still to be visited.
        var rest: Range<Int>
    }

    typealias Paint = (SVGShape, borrowing SVGOutline, borrowing SVGState) throws -> Void

    private(set) var layers: [Layer] = []
    private(set) var background: InkColor?
    private let tree: SVGTree
    private let page: SVGPage
    private let reading: Reading
    private var servers: SVGPaintServers
    private var outline = SVGOutline()
    /// A stack of its own, because worker threads' stacks are too small for the deepest nesting.
    private var frames: [Frame] = []
    private var isOpen: [Bool]
    private var visitCount = 0
    /// The shape before, if its paint does not depend on its geometry. Most shapes are styled like their neighbour.
    private var sibling: SVGShape?
    private var siblingState: SVGState

    init(_ tree: SVGTree, page: SVGPage, reading: Reading) {
        (self.tree, self.page, self.reading) = (tree, page, reading)
        servers = SVGPaintServers(tree: tree, reading: reading)
        siblingState = SVGState(viewport: page.size)
        isOpen = Array(repeating: false, count: tree.nodes.count)
    }

    mutating func walk(_ paint: Paint) throws {
        for node in tree.nodes where [.animate, .animateMotion, .animateTransform, .set].contains(node.element) {
            reading.leftOut("animations", at: .line(node.line))
        }
        guard !page.isEmpty else { return reading.leftOut("the shapes of a picture whose size is 0", at: place(of: 0)) }
        if page.isStretched { reading.leftOut("stretched proportions", at: place(of: 0)) }
        var state = SVGState(viewport: page.size)
        state.style.lengths.window = page.size
        try visit(0, state: state, paint: paint)
        while let top = frames.indices.last {
            guard let node = frames[top].rest.first else {
                (isOpen[frames.removeLast().node], sibling) = (false, nil)
                continue
            }
            frames[top].rest = tree.nodes[node].end..<frames[top].rest.upperBound
            if var shape = sibling, tree.areStyledAlike(node, shape.node) {
                shape.node = node
                readOutline(of: node, lengths: siblingState.style.lengths, viewport: siblingState.viewport)
                if !outline.isEmpty { try paint(shape, outline, siblingState) }
            } else {
                sibling = nil
                try visit(node, state: frames[top].state, paint: paint)
            }
        }
    }

    private mutating func readOutline(of node: Int, lengths: SVGLength.Context, viewport: Point) {
        if outline.read(node, in: tree, lengths: lengths, viewport: viewport) { return }
        reading.leftOut("the parts of paths after an error in their data", at: place(of: node))
    }

    private func place(of node: Int) -> Diagnostic.Place { .line(tree.nodes[node].line) }

    private mutating func visit(_ node: Int, state inherited: SVGState, paint: Paint) throws {
        let element = tree.nodes[node].element
        let use = frames.last.flatMap { tree.nodes[$0.node].element == .use ? $0.node : nil }
        guard element.isGraphic || element == .symbol && use != nil, meetsConditions(node) else { return }
        var state = inherited
        state.style = inherited.style.style(of: node, in: tree)
        let isLayer = element == .g && !state.isInstance && tree.value(.groupMode, of: node)?.keyword == "layer"
        guard state.style.own.isDisplayed || element == .symbol else {
            if isLayer && tree.nodes[node].end > node + 1 { reading.leftOut("hidden layers", at: place(of: node)) }
            return
        }
        state.opacity *= state.style.own.opacity
        if state.style.own.blend != .normal { state.blend = state.style.own.blend }
        if element.isShape { readOutline(of: node, lengths: state.style.lengths, viewport: state.viewport) }
        if let transform = ownTransform(of: node, state: state) { state.transform = transform.then(state.transform) }
        guard state.opacity > 0, state.transform.determinant != 0 else { return }
        reportEffects(state.style.own, at: node)
        if tree.value(.embeddedIndex, of: node) != nil {
            visitCount += 1
            state.owner = (node, visitCount)
        }
        if isLayer { beginLayer(node, state: &state) }

        var children = node + 1..<tree.nodes[node].end
        switch element {
        case .text, .flowRoot, .image, .foreignObject:
            let things = element == .image ? "images" : element == .foreignObject ? "foreign objects" : "text elements"
            if state.style.isVisible { reading.leftOut(things, at: place(of: node)) }
            return
        case .svg where node == 0: background = state.style.own.background.flatMap { $0.alpha > 0 ? $0 : nil }
        case .svg, .symbol: guard enterViewport(node, use: use, state: &state) else { return }
        case .choice:
            // Editors put a foreign object first and plain shapes after it, for programs like this one.
            let choices = tree.children(of: node).filter { tree.nodes[$0].element.isGraphic && meetsConditions($0) }
            guard let choice = choices.first(where: { tree.nodes[$0].element != .foreignObject }) ?? choices.first
            else { return }
            children = choice..<tree.nodes[choice].end
        case .use:
            guard let target = target(of: node) else { return }
            let (x, y) = (length(.x, of: node, state: state), length(.y, of: node, state: state))
            state.transform = Transform.translation(x: x ?? 0, y: y ?? 0).then(state.transform)
            state.isInstance = true
            children = target..<tree.nodes[target].end
        case .g, .a: break
        default:
            guard let shape = shape(node, state: state) else { return }
            if state.style.isPlain && state.owner?.node != node { (sibling, siblingState) = (shape, state) }
            return try paint(shape, outline, state)
        }
        guard frames.count < reading.options.limits.nesting else {
            throw reading.options.limits.exceeded(\.nesting, at: place(of: node))
        }
        isOpen[node] = true
        frames.append(Frame(node: node, state: state, rest: children))
    }

    private func meetsConditions(_ node: Int) -> Bool {
        if let extensions = tree.value(.requiredExtensions, of: node),
            extensions.trimmed != "http://www.w3.org/1999/xhtml"
        {
            return false
        }
        return tree.value(.systemLanguage, of: node)?.keyword.split(separator: ",")
            .contains { $0.trimmed == "en" || $0.trimmed.hasPrefix("en-") } ?? true
    }

    private func target(of use: Int) -> Int? {
        guard let address = tree.address(in: use)?.trimmed, !address.isEmpty else { return nil }
        guard let target = tree.node(at: address) else {
            if address.bytes[0] == UInt8(ascii: "#") {
                reading.warn(.danglingReference, "a \"use\" names an element that does not exist", at: place(of: use))
            } else {
                reading.leftOut("shapes in other files", at: place(of: use))
            }
            return nil
        }
        guard !isOpen[target], !(target..<tree.nodes[target].end).contains(use) else {
            reading.warn(.irregular, "a \"use\" would draw itself, and is passed over", at: place(of: use))
            return nil
        }
        return target
    }

    private func length(_ key: SVGKey, of node: Int, state: borrowing SVGState) -> Double? {
        guard let text = tree.value(key, of: node) else { return nil }
        return SVGLength(text, in: state.style.lengths)?.resolved(
            in: key == .x || key == .width ? state.viewport.x : state.viewport.y)
    }

    private func ownTransform(of node: Int, state: borrowing SVGState) -> Transform? {
        guard let text = state.style.own.transform else { return nil }
        var box =
            node == 0
            ? page.canvas ?? Rect(width: 0, height: 0) : Rect(width: state.viewport.x, height: state.viewport.y)
        if let kind = tree.value(.transformBox, of: node)?.keyword, kind != "view-box" {
            if tree.nodes[node].element.isShape {
                box = outline.bounds ?? box
            } else {
                reading.leftOut("transform boxes of groups", at: place(of: node))
            }
        }
        let lengths = state.style.lengths
        let origin = tree.value(.transformOrigin, of: node).flatMap { Point(origin: $0, in: box, lengths: lengths) }
        return Transform(svg: text, lengths: lengths, extent: Point(x: box.width, y: box.height))?
            .around(origin ?? (node == 0 ? box.center : Point(x: box.x, y: box.y)))
    }

    /// Returns whether anything in the viewport can show.
    private func enterViewport(_ node: Int, use: Int?, state: inout SVGState) -> Bool {
        func size(_ key: SVGKey) -> Double? {
            use.flatMap { length(key, of: $0, state: state) } ?? length(key, of: node, state: state)
        }
        let port = Rect(
            x: length(.x, of: node, state: state) ?? 0, y: length(.y, of: node, state: state) ?? 0,
            width: size(.width) ?? state.viewport.x, height: size(.height) ?? state.viewport.y)
        let box =
            tree.value(.viewBox, of: node).flatMap(Rect.init(viewBox:)) ?? Rect(width: port.width, height: port.height)
        guard port.width > 0, port.height > 0, box.width > 0, box.height > 0 else { return false }
        if !state.style.own.showsOverflow {
            let frame = SVGOutline(segments: [.rectangle(port, radii: .zero)])
            state.clip = frame.flattened(by: state.transform, tolerance: 1, sampleLimit: .max)?.first?.samples.bounds
        }
        let aspect = tree.value(.preserveAspectRatio, of: node)
        state.transform = Transform(viewBox: box, in: port, aspect: aspect).then(state.transform)
        state.viewport = Point(x: box.width, y: box.height)
        return true
    }

    /// Layers do not nest in the model, so a sublayer takes on the effects of the layer around it.
    private mutating func beginLayer(_ node: Int, state: inout SVGState) {
        let outer = state.layer.map { layers[$0] } ?? Layer()
        let name = tree.value(.label, of: node) ?? tree.value(.id, of: node)
        let blend = state.blend == .normal ? outer.blend : state.blend
        layers.append(Layer(name: name?.string, opacity: outer.opacity * state.opacity, blend: blend))
        (state.layer, state.opacity, state.blend) = (layers.count - 1, 1, .normal)
    }

    private func reportEffects(_ style: SVGStyle.Own, at node: Int) {
        if style.isClipped { reading.leftOut("clip paths", at: place(of: node)) }
        if style.isMasked { reading.leftOut("masks", at: place(of: node)) }
        if style.isFiltered { reading.leftOut("filters", at: place(of: node)) }
        if style.hasOtherBlend { reading.leftOut("blend modes other than multiply and screen", at: place(of: node)) }
    }

    private mutating func shape(_ node: Int, state: borrowing SVGState) -> SVGShape? {
        let (style, element) = (state.style, tree.nodes[node].element)
        guard style.isVisible, !outline.isEmpty else { return nil }
        if style.markers != (false, false, false) && [.path, .line, .polyline, .polygon].contains(element) {
            reading.leftOut("markers", at: place(of: node))
        }
        var shape = SVGShape(
            node: node, paint: Stroke(brush: Brush(width: 0, blend: state.blend == .normal ? nil : state.blend)))
        shape.fill = servers.resolve(style.fill, opacity: state.opacity * style.fillOpacity, in: state) { [outline] in
            outline.bounds
        }
        shape.fill?.rule = style.rule
        let scale = style.own.scalesWidth ? state.transform.widthScale : page.pixel
        let whole = state.viewport.meanSide
        let width = style.width.resolved(in: whole) * scale
        let opacity = width > 0 ? state.opacity * style.lineOpacity : 0
        guard
            let line = servers.resolve(
                style.line, opacity: opacity, in: state, bounds: { [outline] in outline.bounds }), width > 0
        else { return shape.fill == nil ? nil : shape }

        (shape.brush.color, shape.brush.gradient, shape.brush.width) = (line.color, line.gradient, width)
        (shape.brush.cap, shape.brush.join) = (style.cap == .round ? nil : style.cap, style.join)
        if style.join == .miter { shape.brush.miterLimit = style.miterLimit }
        if style.dash.contains(where: { $0.resolved(in: whole) > 0 }) {
            let scale = scale * dashScale(of: node)
            shape.brush.dash = style.dash.map { $0.resolved(in: whole) * scale }
            shape.brush.dashOffset = style.dashOffset.resolved(in: whole) * scale
        }
        if style.paintsLineFirst && shape.fill != nil { reading.leftOut("changes of paint order", at: place(of: node)) }
        return shape
    }

    /// With `pathLength`, dashes are measured in shares of the true length.
    private func dashScale(of node: Int) -> Double {
        guard let stated = tree.value(.pathLength, of: node)?.double, stated > 0 else { return 1 }
        return (outline.length ?? stated) / stated
    }
}

extension SVGElement {
    fileprivate var isShape: Bool {
        switch self {
        case .path, .polyline, .polygon, .line, .rect, .circle, .ellipse: true
        default: false
        }
    }

    fileprivate var isGraphic: Bool {
        switch self {
        case .svg, .g, .a, .use, .choice, .text, .flowRoot, .image, .foreignObject: true
        default: isShape
        }
    }
}
