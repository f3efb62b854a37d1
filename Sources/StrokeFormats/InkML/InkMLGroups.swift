/// Gathers nested trace groups and views, whose references may point forward.
struct InkMLGroups {
    /// Room for the strokes or symbols of a formula, which spares growing step by step.
    static let usualCount = 32

    enum Member {
        case strokes(Range<Int>)
        case reference(String, line: Int)
    }

    /// What the start tag of a group or view says.
    struct Opening {
        var id: String?
        var firstStroke: Int
        var isDefinition: Bool
        var reference: Member?
    }

    private struct Node {
        var opening: Opening
        var parent: Int?
        var members: [Member]
        var annotations = InkMLAnnotations()
    }

    private var nodes: [Node] = []
    /// An open view that so far has only its reference. Unless it gets content, it just adds to its parent.
    private var bareView: Opening?
    private var innermost: Int?
    /// The strokes that each id of a trace or group stands for.
    private var targets = [String: Range<Int>](minimumCapacity: usualCount)

    init() { nodes.reserveCapacity(Self.usualCount) }

    var isInsideGroup: Bool { innermost != nil }

    mutating func open(_ opening: Opening) {
        promoteView()
        if opening.reference != nil && innermost != nil { bareView = opening } else { addNode(opening) }
    }

    private mutating func addNode(_ opening: Opening) {
        nodes.append(Node(opening: opening, parent: innermost, members: opening.reference.map { [$0] } ?? []))
        innermost = nodes.count - 1
    }

    private mutating func promoteView() {
        if let view = bareView.take() { addNode(view) }
    }

    mutating func close(strokeCount: Int) {
        guard let index = innermost else { return }
        if let reference = bareView.take()?.reference { return nodes[index].members.append(reference) }
        innermost = nodes[index].parent
        if strokeCount > nodes[index].opening.firstStroke, let id = nodes[index].opening.id, targets[id] == nil {
            targets[id] = nodes[index].opening.firstStroke..<strokeCount
        }
    }

    mutating func add(_ strokes: Range<Int>, id: String?) {
        promoteView()
        if let id { targets[id] = strokes }
        if let innermost, !strokes.isEmpty { nodes[innermost].members.append(.strokes(strokes)) }
    }

    func strokes(named id: String) -> Range<Int>? { targets[id] }

    mutating func annotate(with fragment: InkMLFragment, limits: Limits) {
        promoteView()
        if let innermost { nodes[innermost].annotations.add(fragment, limits: limits) }
    }

    /// Puts the tree into the drawing, and removes the strokes that were only defined and that no view shows.
    func finish(_ drawing: inout Drawing, defined: Set<Int>, for reading: Reading) throws {
        let limits = reading.options.limits
        var (hidden, total) = (defined, 0)
        var lists = [[Int]](repeating: [], count: nodes.count)
        for index in nodes.indices where !nodes[index].opening.isDefinition {
            for member in nodes[index].members {
                let strokes = resolve(member, for: reading)
                total += strokes.count
                if total > limits.samples { throw limits.exceeded(\.samples) }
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
        for index in nodes.indices.reversed() where !nodes[index].opening.isDefinition {
            let node = nodes[index]
            if node.opening.reference != nil && node.annotations.isEmpty && children[index].isEmpty { continue }
            children[node.parent ?? nodes.count].append(
                StrokeGroup(
                    id: node.opening.id, label: node.annotations.label, strokes: lists[index],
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
