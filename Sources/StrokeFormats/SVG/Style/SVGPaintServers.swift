/// Turns paints into colours and linear gradients, and approximates the kinds that the model lacks.
struct SVGPaintServers {
    private struct Gradient {
        var stops: [InkGradient.Stop] = []
        var attributes: [SVGKey: XMLText] = [:]
        var transform = Transform.identity
    }

    private static let stopLimit = 256
    private static let patternStandIn = InkColor(rgb: 0x808080, alpha: 24)

    let tree: SVGTree
    let reading: Reading
    private var gradients: [Int: Gradient] = [:]
    private var styles: [Int: SVGStyle] = [:]

    init(tree: SVGTree, reading: Reading) { (self.tree, self.reading) = (tree, reading) }

    /// Returns `nil` if the paint leaves no trace.
    ///
    /// - Parameter bounds: Gives the shape's box in its own coordinates.
    mutating func resolve(
        _ paint: SVGStyle.Paint, opacity: Double, in state: borrowing SVGState, bounds: () -> Rect?
    ) -> Fill? {
        func solid(_ color: InkColor?) -> Fill? {
            guard let color = opacity == 1 ? color : color?.opacity(opacity), color.alpha > 0 else { return nil }
            return Fill(color)
        }
        switch paint {
        case .none: return nil
        case .currentColor: return solid(state.style.color)
        case .color(let color): return solid(color)
        case .server(let node, let fallback):
            guard let node else { return solid(fallback) }
            let (element, place) = (tree.nodes[node].element, Diagnostic.Place.line(tree.nodes[node].line))
            if element == .pattern {
                reading.leftOut("patterns", at: place)
                return solid(fallback ?? Self.patternStandIn)
            }
            guard element == .linearGradient || element == .radialGradient else { return solid(fallback) }
            let gradient = gradient(at: node)
            var (frame, extent) = (gradient.transform, state.viewport)
            if gradient.attributes[.gradientUnits]?.trimmed.string != "userSpaceOnUse" {
                guard let box = bounds(), box.width > 0, box.height > 0 else { return solid(fallback) }
                frame = frame.then(Transform(a: box.width, b: 0, c: 0, d: box.height, tx: box.x, ty: box.y))
                extent = Point(x: 1, y: 1)
            }
            guard gradient.stops.contains(where: { $0.color != gradient.stops[0].color }) else {
                return solid(gradient.stops.first?.color)
            }
            guard element == .linearGradient else {
                reading.leftOut("radial gradients", at: place)
                return solid(Self.mean(of: gradient.stops))
            }
            if ["reflect", "repeat"].contains(gradient.attributes[.spreadMethod]?.keyword) {
                reading.leftOut("repeats of gradients", at: place)
            }
            guard let (start, end) = axis(of: gradient, frame: frame.then(state.transform), extent: extent) else {
                return solid(gradient.stops.last?.color)
            }
            let stops = gradient.stops.map { InkGradient.Stop($0.color.opacity(opacity), at: $0.offset) }
            var fill = Fill(InkGradient(from: start, to: end, stops: stops))
            fill.color = Self.mean(of: stops)
            return fill
        }
    }

    /// Returns a gradient's ends in the root's coordinates, or `nil` if they coincide.
    private func axis(of gradient: Gradient, frame: Transform, extent: Point) -> (Point, Point)? {
        func coordinate(_ key: SVGKey, _ whole: Double, default share: Double = 0) -> Double {
            (gradient.attributes[key].flatMap { SVGLength($0, in: .init()) } ?? .share(share)).resolved(in: whole)
        }
        let start = Point(x: coordinate(.x1, extent.x), y: coordinate(.y1, extent.y))
        let along = Point(x: coordinate(.x2, extent.x, default: 1), y: coordinate(.y2, extent.y)) - start
        var placed = Stroke(fill: Fill(InkGradient(from: start, to: start + along, stops: [])))
        placed.apply(frame)
        return placed.fill?.gradient.flatMap { $0.end.isFinite && $0.start != $0.end ? ($0.start, $0.end) : nil }
    }

    private mutating func gradient(at node: Int, depth: Int = 0) -> Gradient {
        if let known = gradients[node] { return known }
        var gradient = Gradient()
        if depth < 16, let template = tree.address(in: node).flatMap(tree.node(at:)) {
            gradients[node] = gradient
            gradient = self.gradient(at: template, depth: depth + 1)
        }
        for key in [SVGKey.x1, .y1, .x2, .y2, .gradientUnits, .spreadMethod] {
            if let value = tree.value(key, of: node), value.bytes.count < 100 { gradient.attributes[key] = value }
        }
        if let text = tree.value(.gradientTransform, of: node) {
            gradient.transform = Transform(svg: text, lengths: .init(), extent: .zero) ?? .identity
        }
        var stops: [InkGradient.Stop] = []
        let inherited = style(of: node)
        for child in tree.children(of: node) where tree.nodes[child].element == .stop {
            let style = inherited.style(of: child, in: tree)
            let color = if case .color(let color) = style.own.stopColor { color } else { style.color }
            let offset = max(tree.value(.offset, of: child)?.share ?? 0, stops.last?.offset ?? 0)
            stops.append(InkGradient.Stop(color.opacity(style.own.stopOpacity), at: offset))
        }
        if stops.count > Self.stopLimit {
            reading.leftOut("some stops of very fine gradients", at: .line(tree.nodes[node].line))
            stops = (0..<Self.stopLimit).map { stops[$0 * (stops.count - 1) / (Self.stopLimit - 1)] }
        }
        if !stops.isEmpty { gradient.stops = stops }
        gradients[node] = gradient
        return gradient
    }

    /// A gradient inherits its style from where it stands, not from the shape that it paints.
    private mutating func style(of node: Int) -> SVGStyle {
        let unknown = Array(sequence(first: node) { [tree] in tree.nodes[$0].parent }.prefix { styles[$0] == nil })
        for ancestor in unknown.reversed() {
            styles[ancestor] = (tree.nodes[ancestor].parent.flatMap { styles[$0] } ?? SVGStyle()).style(
                of: ancestor, in: tree)
        }
        return styles[node] ?? SVGStyle()
    }

    private static func mean(of stops: [InkGradient.Stop]) -> InkColor {
        let opacity = stops.reduce(0) { $0 + $1.color.opacity }
        func mean(_ component: (InkColor) -> UInt8) -> Double {
            stops.reduce(0) { $0 + Double(component($1.color)) * $1.color.opacity } / opacity / 255
        }
        return InkColor(
            red: mean(\.red), green: mean(\.green), blue: mean(\.blue), opacity: opacity / Double(stops.count))
    }
}
