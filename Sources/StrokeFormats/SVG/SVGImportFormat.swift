/// Reads any SVG as strokes, with synthesized time.
package struct SVGImportFormat: ReadableFormat {
    package let name = "svg"
    package let summary = "SVG picture"
    package let fileExtensions = ["svg", "svgz"]
    package let decodesPartsInParallel = false

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch {
        probe.xmlRoot == "svg" && StrokeSVGFormat().match(probe) == .no ? .certain : .no
    }

    package func split(_ input: Input, options: ReadOptions, into receive: (@escaping FilePart) throws -> Void) throws {
        // A store would spool a pipe to its end before the limit could be checked.
        let isStored = input.size != nil && input.offset == 0
        let store = try isStored ? input.makeStore() : .memory(input.readToEnd(within: options.limits))
        try options.limits.check(\.bytes, store.count)
        try receive { reading in
            let (tree, damage) = try SVGTree.read(store, reading: reading)
            try withExtendedLifetime(tree) { try reading.emit(Drawing(svg: tree, reading: reading)) }
            if let damage { throw damage }
        }
    }
}

extension SVGTree {
    /// Reads a file and applies its style sheets. When repairing, a damaged file gives what came before the damage.
    static func read(_ store: ByteStore, reading: Reading) throws -> (tree: SVGTree, damage: Diagnostic?) {
        let tree = SVGTree(byteCount: store.count)
        var damage: Diagnostic?
        do {
            try XMLReader.read(store, limits: reading.options.limits, into: tree)
        } catch let error as Diagnostic where reading.options.repairs && !tree.nodes.isEmpty {
            damage = error
        }
        try tree.finish()
        try CSSCascade.apply(to: tree, reading: reading)
        try tree.checkExpansion(within: reading.options.limits)
        return (tree, damage)
    }
}

extension Drawing {
    init(svg tree: SVGTree, reading: Reading) throws {
        let page = SVGPage(tree)
        var (walker, ink) = (SVGWalker(tree, page: page, reading: reading), SVGInk(tree, page: page, reading: reading))
        try walker.walk { try ink.add($0, outline: $1, state: $2) }
        self.init(
            ink.takeStrokes(), canvas: page.canvas, unitsPerInch: page.unitsPerInch,
            background: ink.paper ?? walker.background)
        if let title = tree.children(of: 0).first(where: { tree.nodes[$0].element == .title }) {
            let text = tree[tree.nodes[title].content].trimmed
            if !text.isEmpty { metadata["title"] = .string(text.string) }
        }
        arrange(in: walker.layers)
        synthesizeTiming(reading.options.timing)
    }

    /// Turns the strokes' indices into `sources`, which are −1 outside any layer, into layers that keep the paint order.
    private mutating func arrange(in sources: [Layer]) {
        var (current, seen) = (Int?.none, 0)
        for index in strokes.indices {
            let source = strokes[index].layer
            if source != current && !sources.isEmpty {
                if source > seen { layers += sources[seen..<source] }
                layers.append(source < 0 ? Layer() : sources[source])
                (current, seen) = (source, max(seen, source + 1))
            }
            strokes[index].layer = max(layers.count - 1, 0)
        }
        layers += sources[seen...]
    }
}
