/// Gathers nested trace groups and views, whose references may point forward.
struct InkMLGroups {
    private enum Member {
        case strokes(Range<Int>)
        case reference(String, line: Int)
    }

    private struct Node {
        var id: String?
        var parent: Int?
        var firstStroke: Int
        var isDefinition: Bool
        /// A view that has only a reference adds to its parent instead of being a group.
        var isView: Bool
        var members: [Member] = []
        var annotations = InkMLAnnotations()
    }

    private var nodes: [Node] = []
    private var innermost: Int?
    /// The strokes that each id of a trace or group stands for.
    private var targets: [String: Range<Int>] = [:]

    var isInsideGroup: Bool { innermost != nil }

    mutating func open(_ tag: XMLTag, strokeCount: Int, isDefinition: Bool) {
        let reference = tag["traceDataRef"]
        var node = Node(
            id: tag["id"]?.string, parent: innermost, firstStroke: strokeCount, isDefinition: isDefinition,
            isView: reference != nil)
        if let reference { node.members = [.reference(reference.string.referencedID, line: tag.line)] }
        innermost = nodes.count
        nodes.append(node)
    }

    mutating func close(strokeCount: Int) {
        guard let index = innermost else { return }
        innermost = nodes[index].parent
        if nodes[index].isView, nodes[index].annotations.isEmpty, index == nodes.count - 1, let innermost {
            nodes[innermost].members += nodes.removeLast().members
        } else if let id = nodes[index].id, strokeCount > nodes[index].firstStroke, targets[id] == nil {
            targets[id] = nodes[index].firstStroke..<strokeCount
        }
    }

    mutating func add(_ strokes: Range<Int>, id: String?) {
        if let id { targets[id] = strokes }
        if let innermost, !strokes.isEmpty { nodes[innermost].members.append(.strokes(strokes)) }
    }

    func strokes(named id: String) -> Range<Int>? { targets[id] }

    mutating func annotate(with fragment: InkMLFragment, limits: Limits) {
        if let innermost { nodes[innermost].annotations.add(fragment, limits: limits) }
    }

    /// Puts the tree into the drawing, and removes the strokes that were only defined and that no view shows.
    func finish(_ drawing: inout Drawing, defined: Set<Int>, for reading: Reading) throws {
        var (hidden, total) = (defined, 0)
        var lists = [[Int]](repeating: [], count: nodes.count)
        for index in nodes.indices where !nodes[index].isDefinition {
            for member in nodes[index].members {
                let strokes = resolve(member, for: reading)
                total += strokes.count
                try reading.options.limits.check(\.samples, total)
                lists[index] += strokes
            }
            if !hidden.isEmpty { hidden.subtract(lists[index]) }
        }
        if !hidden.isEmpty {
            reading.leftOut("traces that are defined but never shown", count: hidden.count)
            let kept = drawing.strokes.indices.filter { !hidden.contains($0) }
            let numbers = Dictionary(uniqueKeysWithValues: zip(kept, 0...))
            drawing.strokes = kept.map { drawing.strokes[$0] }
            lists = lists.map { $0.compactMap { numbers[$0] } }
        }
        // Children come after their parents, so going backward completes them first.
        var children = [[StrokeGroup]](repeating: [], count: nodes.count + 1)
        for index in nodes.indices.reversed() where !nodes[index].isDefinition {
            let node = nodes[index]
            if node.isView && node.annotations.isEmpty && children[index].isEmpty { continue }
            children[node.parent ?? nodes.count].append(
                StrokeGroup(
                    id: node.id, label: node.annotations.label, strokes: lists[index],
                    groups: children[index].reversed(), metadata: node.annotations.metadata))
        }
        drawing.groups = children[nodes.count].reversed()
    }

    private func resolve(_ member: Member, for reading: Reading) -> Range<Int> {
        switch member {
        case .strokes(let strokes): return strokes
        case .reference(let id, let line):
            if let strokes = targets[id] { return strokes }
            reading.warn(.danglingReference, "a trace view names no trace or group of traces", at: .line(line))
            return 0..<0
        }
    }
}
