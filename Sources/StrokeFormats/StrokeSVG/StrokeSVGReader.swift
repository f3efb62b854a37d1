/// Reads the data of a `.stroke.svg`. Where an editor has changed the picture, what is visible wins.
struct StrokeSVGReader {
    let tree: SVGTree
    let reading: Reading

    private var limits: Limits { reading.options.limits }

    func read() throws {
        if let version = tree.value(.embeddedVersion, of: 0), version != "1" {
            throw Diagnostic(
                .unsupportedVersion,
                "stroke data of version \(version.string.quoted) cannot be read; the newest known is 1")
        }
        let document = tree.nodes.firstIndex { $0.element == .embeddedData }
        guard let document else {
            reading.warn(.irregular, "the picture has lost its embedded document, so only its visible strokes are read")
            var drawing = Drawing(canvas: SVGPage(tree).canvas)
            try restore(&drawing, unseenIndices: [])
            return try reading.emit(drawing)
        }
        var drawings: [Drawing?] = []
        try parse(tree[tree.nodes[document].content], at: document) { model, reader in
            try model.readDocument(&reader, into: &drawings, header: &reading.header)
        }
        var first = drawings.first.flatMap { $0 } ?? Drawing()
        let indices = try json(.embeddedIndex, of: document).array?.compactMap(\.int) ?? []
        guard indices.count == first.strokes.count else {
            throw Diagnostic(
                .invalidValue, "\"stroke:index\" does not list every stroke that is not shown", at: place(of: document))
        }
        try restore(&first, unseenIndices: indices)
        if !drawings.isEmpty || !first.strokes.isEmpty { try reading.emit(first) }
        for case let drawing? in drawings.dropFirst() { try reading.emit(drawing) }
    }

    private func restore(_ drawing: inout Drawing, unseenIndices: [Int]) throws {
        let written = PageLook(json: try json(.embeddedLook, of: 0))
        let detail = SVGPage(tree).size.length / 100_000
        var picture = try SeenPicture(tree, options: reading.options, expectsPaper: written.paper != nil)
        var (shapes, redrawn) = try self.shapes(in: picture, detail: detail)
        if !redrawn.isEmpty {
            reading.leftOut("the recorded data of strokes that were reshaped in an editor", count: redrawn.count)
            picture = try SeenPicture(
                tree, options: reading.options, expectsPaper: written.paper != nil, redrawn: redrawn)
            shapes = try self.shapes(in: picture, detail: detail).shapes
        }
        reportLosses(in: picture, written: written, redrawn: redrawn)

        if picture.look.paper != written.paper { drawing.background = picture.look.paper }
        if let old = written.viewBox, let new = picture.look.viewBox, old != new,
            old.union(new).diagonal - min(old.diagonal, new.diagonal) > 10 * detail
        {
            drawing.canvas = new
        }
        // When all that can be seen has moved as one, erasers and hidden ink have moved with it.
        let moves = shapes.filter { $0.index != nil }
        if let move = moves.first?.transform, move != .identity,
            moves.allSatisfy({ $0.isMoved(by: move, detail: detail) })
        {
            for index in drawing.strokes.indices { drawing.strokes[index].apply(move) }
        }
        timeAddedInk(in: &shapes, after: drawing)
        drawing.merge(shapes, unseenIndices: unseenIndices, formerCount: written.strokeCount)
    }

    private func shapes(in picture: SeenPicture, detail: Double) throws -> (shapes: [EmbeddedShape], redrawn: Set<Int>)
    {
        var (shapes, redrawn, sampleCount) = ([EmbeddedShape](), Set<Int>(), 0)
        for item in picture.items {
            switch item {
            case .ink(let strokes): shapes.append(EmbeddedShape(strokes: strokes))
            case .element(let node, let look, let paint):
                var strokes: [Stroke] = []
                try parse(tree.value(.embeddedData, of: node), at: node) { model, reader in
                    try reader.readArray { strokes.append(try model.readStroke(&$0)) }
                }
                sampleCount += strokes.reduce(0) { $0 + $1.count }
                try limits.check(\.samples, sampleCount, at: place(of: node))
                guard let written = StrokeLook(json: try json(.embeddedLook, of: node)), !strokes.isEmpty,
                    let index = try json(.embeddedIndex, of: node).int
                else {
                    redrawn.insert(node)
                    continue
                }
                var shape = EmbeddedShape(strokes: strokes, index: index)
                if shape.follow(from: written, to: look, paint: paint, detail: detail) {
                    shapes.append(shape)
                } else {
                    redrawn.insert(node)
                }
            }
        }
        return (shapes, redrawn)
    }

    private func reportLosses(in picture: SeenPicture, written: PageLook, redrawn: Set<Int>) {
        let hasNewEffects = picture.look.effectCount > written.effectCount
        for diagnostic in picture.diagnostics {
            if hasNewEffects || !["masks", "filters", "animations"].contains(where: diagnostic.message.hasPrefix) {
                reading.report(diagnostic)
            }
        }
        var shown = redrawn
        for case .element(let node, _, _) in picture.items { shown.insert(node) }
        let hidden = tree.nodes.indices.count { !shown.contains($0) && tree.value(.embeddedData, of: $0) != nil }
        reading.leftOut("strokes that were hidden in an editor", count: hidden)
    }

    /// Ink that an editor added is timed like any imported ink, after all that has time already.
    private func timeAddedInk(in shapes: inout [EmbeddedShape], after unseen: Drawing) {
        let added = shapes.indices.filter { shapes[$0].index == nil }
        guard !added.isEmpty else { return }
        let timed = (unseen.strokes + shapes.flatMap(\.strokes)).filter { $0.samples.t != nil }
        var drawing = Drawing(timed + added.flatMap { shapes[$0].strokes }, unitsPerInch: unseen.unitsPerInch)
        drawing.synthesizeTiming(reading.options.timing)
        var rest = drawing.strokes[timed.count...]
        for index in added {
            shapes[index].strokes = Array(rest.prefix(shapes[index].strokes.count))
            rest.removeFirst(shapes[index].strokes.count)
        }
    }

    private func place(of node: Int) -> Diagnostic.Place { .line(tree.nodes[node].line) }

    private func json(_ key: SVGKey, of node: Int) throws -> JSONValue {
        var value = JSONValue.null
        try parse(tree.value(key, of: node), at: node) { value = try $1.readValue() }
        return value
    }

    private func parse(_ text: XMLText?, at node: Int, _ read: (inout ModelReader, inout JSONReader) throws -> Void)
        throws
    {
        guard let text else { return }
        var model = ModelReader()
        try JSONReader.reading(ArraySlice(text.bytes), origin: place(of: node), limits: limits) { reader in
            do { try read(&model, &reader) } catch var problem as Diagnostic {
                problem.place.line = problem.place.line ?? tree.nodes[node].line
                throw problem
            }
        }
        if let problem = model.problems.first { throw problem }
    }
}

extension EmbeddedShape {
    fileprivate func isMoved(by other: Transform, detail: Double) -> Bool {
        guard let point = strokes[0].first?.point, let original = transform.inverse?.apply(to: point) else {
            return true
        }
        return other.apply(to: original).distance(to: point) < 100 * detail
    }
}
