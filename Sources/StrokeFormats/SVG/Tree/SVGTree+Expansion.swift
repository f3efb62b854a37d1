extension SVGTree {
    /// Refuses a file whose `use` elements and style rules multiply without bound, before anything is drawn.
    func checkExpansion(within limits: Limits) throws {
        let (elementLimit, byteLimit) = (1_000_000 + 10 * nodes.count, 64 << 20 + 100 * byteCount)
        var (elements, bytes) = (0, 0)
        var isOpen = [Bool](repeating: false, count: nodes.count)
        var stack = [(root: 0, rest: nodes.indices)]
        while let top = stack.indices.last {
            guard let node = stack[top].rest.popFirst() else {
                isOpen[stack.removeLast().root] = false
                continue
            }
            elements += 1
            bytes += nodes[node].declarations.reduce(0) { $0 + 8 + declarations[$1].value.count }
            bytes += nodes[node].points.map { 4 * points.lists[$0].x.count } ?? 0
            let place = Diagnostic.Place.line(nodes[node].line)
            guard elements <= elementLimit else {
                throw Diagnostic(.limitExceeded, "\"use\" expands to more than \(elementLimit) elements", at: place)
            }
            guard bytes <= byteLimit else {
                throw Diagnostic(.limitExceeded, "\"use\" and style expand to more than \(byteLimit) bytes", at: place)
            }
            guard nodes[node].element == .use, let target = address(in: node).flatMap(self.node(at:)),
                !isOpen[target], !(target..<nodes[target].end).contains(node)
            else { continue }
            try limits.check(\.nesting, stack.count, at: place)
            isOpen[target] = true
            stack.append((target, target..<nodes[target].end))
        }
    }
}
