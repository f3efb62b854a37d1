/// Puts the style that applies to each element after its attributes, by rising priority.
///
/// Selectors are matched downward. A step waits, filed under an id, class or name that it needs, only while an element
/// that met the step before is in reach, so thousands of rules cost little more than one.
struct CSSCascade {
    private typealias Condition = CSSSelector.Condition

    private struct Waiting {
        let branch: Int
        /// The element that met the step before.
        let anchor: Int
    }

    private struct Scope {
        let node: Int
        var childCount = 0
        /// The steps that stop waiting when the element ends.
        var branches: [Int] = []
    }

    private let tree: SVGTree
    private let branches: [CSSRules.Branch]
    /// Steps that need no id, class or name are filed under `nil`.
    private var waiting: [Condition?: [Waiting]] = [:]
    /// For each branch, the elements in whose scope it waits.
    private var scopesOfBranch: [[Int]]
    private var scopes = [Scope(node: -1)]
    private var budget: Int

    static func apply(to tree: SVGTree, reading: Reading) throws {
        var cascade = CSSCascade(tree: tree, rules: CSSRules(tree, reading: reading))
        cascade.release(after: 0, anchor: -1)
        var style: [SVGTree.Declaration] = []
        for node in tree.nodes.indices {
            style.removeAll(keepingCapacity: true)
            if cascade.branches.count > 1 { try cascade.match(node, into: &style) }
            let attributes = tree.nodes[node].attributes
            if let inline = attributes.last(where: { tree.declarations[$0].key == .style }) {
                tree.readDeclarations(in: tree.declarations[inline].value, into: &style)
            }
            guard !style.isEmpty else { continue }
            let start = tree.declarations.count
            for index in attributes { tree.declarations.append(tree.declarations[index]) }
            for declaration in style where !declaration.isImportant { tree.declarations.append(declaration) }
            for declaration in style where declaration.isImportant { tree.declarations.append(declaration) }
            tree.nodes[node].declarations = start..<tree.declarations.count
        }
    }

    private init(tree: SVGTree, rules: CSSRules) {
        self.tree = tree
        branches = rules.branches
        scopesOfBranch = Array(repeating: [], count: branches.count)
        budget = 200_000_000 + 200 * tree.byteCount
    }

    private mutating func match(_ node: Int, into style: inout [SVGTree.Declaration]) throws {
        while scopes[scopes.count - 1].node != tree.nodes[node].parent ?? -1 { leaveScope() }
        scopes[scopes.count - 1].childCount += 1
        var marks: Set<Condition?> = [nil, .element(tree[tree.nodes[node].name].string)]
        if let id = tree.value(.id, of: node) { marks.insert(.id(id.string)) }
        for name in tree.value(.classes, of: node)?.bytes.split(whereSeparator: \.isWhitespace) ?? [] {
            marks.insert(.hasClass(String(decoding: name, as: UTF8.self)))
        }

        var matched: [Int] = []
        for mark in marks {
            for entry in waiting[mark] ?? [] {
                try charge(8 + branches[entry.branch].weight, at: node)
                guard reaches(entry, node) else { continue }
                let conditions = branches[entry.branch].step.conditions
                if conditions.allSatisfy({ holds($0, for: node, marks: marks) }) { matched.append(entry.branch) }
            }
        }
        scopes.append(Scope(node: node))
        var ranked: [(specificity: Int, order: Int, declaration: SVGTree.Declaration)] = []
        for branch in matched {
            try charge(100 * (branches[branch].declarations.count + branches[branch].next.count), at: node)
            release(after: branch, anchor: node)
            ranked += branches[branch].declarations.map { (branches[branch].specificity, $0.order, $0.declaration) }
        }
        ranked.sort { ($0.specificity, $0.order) < ($1.specificity, $1.order) }
        style += ranked.map(\.declaration)
    }

    private mutating func charge(_ work: Int, at node: Int) throws {
        budget -= work
        guard budget < 0 else { return }
        throw Diagnostic(.limitExceeded, "too many style rules match each element", at: .line(tree.nodes[node].line))
    }

    /// Lets the steps after a branch wait, in the scope of the element that met it or, for siblings, of its parent.
    private mutating func release(after branch: Int, anchor: Int) {
        for next in branches[branch].next {
            let combinator = branches[next].step.combinator
            let isSibling = combinator == .nextSibling || combinator == .laterSibling
            let scope = scopes.count - (isSibling ? 2 : 1)
            guard scope >= 0, combinator != .descendant || scopesOfBranch[next].isEmpty else { continue }
            if scopesOfBranch[next].last == scopes[scope].node {
                guard combinator == .nextSibling,
                    let index = waiting[mark(of: next)]?.lastIndex(where: { $0.branch == next })
                else { continue }
                waiting[mark(of: next)]?[index] = Waiting(branch: next, anchor: anchor)
            } else {
                waiting[mark(of: next), default: []].append(Waiting(branch: next, anchor: anchor))
                scopesOfBranch[next].append(scopes[scope].node)
                scopes[scope].branches.append(next)
            }
        }
    }

    private mutating func leaveScope() {
        for branch in scopes.removeLast().branches.reversed() {
            scopesOfBranch[branch].removeLast()
            let mark = mark(of: branch)
            if let index = waiting[mark]?.lastIndex(where: { $0.branch == branch }) { waiting[mark]?.remove(at: index) }
        }
    }

    /// The rarest id, class or name that a step needs.
    private func mark(of branch: Int) -> Condition? {
        branches[branch].step.conditions.lazy.filter {
            switch $0 {
            case .id, .hasClass, .element: true
            default: false
            }
        }.max { $0.specificity <= $1.specificity }
    }

    private func reaches(_ entry: Waiting, _ node: Int) -> Bool {
        let combinator = branches[entry.branch].step.combinator
        if combinator == .descendant { return true }
        guard entry.anchor >= 0 else { return false }
        if combinator == .child { return tree.nodes[node].parent == entry.anchor }
        let before = tree.nodes[entry.anchor]
        return before.parent == tree.nodes[node].parent && (combinator == .laterSibling || before.end == node)
    }

    private mutating func holds(_ condition: Condition, for node: Int, marks: Set<Condition?>) -> Bool {
        switch condition {
        case .element, .id, .hasClass: return marks.contains(condition)
        case .root: return node == 0
        case .lastChild: return tree.nodes[node].end == tree.nodes[tree.nodes[node].parent ?? 0].end
        case .not(let conditions): return !conditions.allSatisfy { holds($0, for: node, marks: marks) }
        case .position(let stride, let offset):
            let distance = scopes[scopes.count - 1].childCount - offset
            return stride == 0 ? distance == 0 : distance % stride == 0 && distance / stride >= 0
        case .attribute(let name, let comparison, let wanted):
            budget -= 20 * tree.nodes[node].attributes.count
            let attribute = tree.declarations[tree.nodes[node].attributes].first {
                $0.key == .other ? tree[$0.name].string == name : $0.key.rawValue == name
            }
            guard let value = attribute.map({ tree[$0.value].bytes }) else { return false }
            let wanted = Array(wanted.utf8)
            if comparison == "~" || comparison == "*" { budget -= value.count * (1 + wanted.count / 8) }
            switch comparison {
            case nil: return true
            case "~": return value.split(whereSeparator: \.isWhitespace).contains { $0.elementsEqual(wanted) }
            case "^": return value.starts(with: wanted)
            case "$": return value.suffix(wanted.count).elementsEqual(wanted)
            case "*": return budget >= 0 && value.indices.contains { value[$0...].starts(with: wanted) }
            case "|": return value.elementsEqual(wanted) || value.starts(with: wanted + "-".utf8)
            default: return value.elementsEqual(wanted)
            }
        }
    }
}
