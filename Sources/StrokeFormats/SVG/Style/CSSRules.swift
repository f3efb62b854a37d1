/// The rules of all style sheets, as a tree in which selectors share their first steps.
struct CSSRules {
    struct Branch {
        let step: CSSSelector.Step
        let specificity: Int
        /// The bytes of selector text, which bound the work of testing the step.
        let weight: Int
        var next: [Int] = []
        /// What applies where the selector ends, each with its position in the file.
        var declarations: [(order: Int, declaration: SVGTree.Declaration)] = []
    }

    private struct Edge: Hashable {
        let from: Int
        let step: CSSSelector.Step
    }

    /// The first is the stem, from which every selector starts.
    private(set) var branches = [
        Branch(step: .init(combinator: .descendant, conditions: []), specificity: 0, weight: 0)
    ]
    private var edges: [Edge: Int] = [:]
    private var order = 0

    init(_ tree: SVGTree, reading: Reading) {
        for sheet in tree.styleSheets { add(sheet, of: tree, reading: reading) }
    }

    private mutating func add(_ sheet: Range<Int>, of tree: SVGTree, reading: Reading) {
        var scanner = tree[sheet].scanner
        var declarations: [SVGTree.Declaration] = []
        while !scanner.isAtEnd {
            scanner.skipWhitespace()
            if scanner.skip("}") || scanner.skip(literal: "<!--") || scanner.skip(literal: "-->") { continue }
            if scanner.skip("@") {
                let (name, prelude) = (scanner.identifier().lowercased(), scanner.takeCSS(until: "{", or: ";"))
                if name == "import" { reading.leftOut("style sheets in other files") }
                if name == "keyframes" { reading.leftOut("animations") }
                // The rules inside a block that holds are read as if they stood outside it.
                let holds = name == "media" && prelude.isScreenQuery || name == "layer"
                if !scanner.skip(";") && scanner.skip("{") && !holds { scanner.takeCSS(until: "}") }
                continue
            }
            var selectors = scanner.takeCSS(until: "{").scanner
            scanner.skip("{")
            let start = sheet.lowerBound + scanner.position
            declarations.removeAll(keepingCapacity: true)
            tree.readDeclarations(in: start..<start + scanner.takeCSS(until: "}").bytes.count, into: &declarations)
            let block = Self.lastTwo(of: declarations.enumerated().map { (order + $0, $1) })
            order += declarations.count
            while !block.isEmpty && !selectors.isAtEnd {
                let text = selectors.takeCSS(until: ",")
                selectors.skip(",")
                do {
                    let end = branch(for: try CSSSelector(text), weight: text.bytes.count)
                    branches[end].declarations = Self.lastTwo(of: branches[end].declarations + block)
                } catch {
                    if error == .unsupported { reading.leftOut("style rules with unsupported selectors") }
                }
            }
        }
    }

    /// Keeps each property's winner and its fallback, so that a rule that is repeated does not add work.
    private static func lastTwo(
        of entries: [(order: Int, declaration: SVGTree.Declaration)]
    ) -> [(order: Int, declaration: SVGTree.Declaration)] {
        var counts: [SVGKey: (normal: Int, important: Int)] = [:]
        return entries.reversed().filter { _, declaration in
            var count = counts[declaration.key] ?? (0, 0)
            if declaration.isImportant { count.important += 1 } else { count.normal += 1 }
            counts[declaration.key] = count
            let limit = declaration.key == .variable ? SVGStyle.variableLimit : 2
            return (declaration.isImportant ? count.important : count.normal) <= limit
        }.reversed()
    }

    private mutating func branch(for selector: CSSSelector, weight: Int) -> Int {
        selector.steps.reduce(0) { from, step in
            if let known = edges[Edge(from: from, step: step)] { return known }
            let specificity = step.conditions.reduce(branches[from].specificity) { $0 &+ $1.specificity }
            branches.append(Branch(step: step, specificity: specificity, weight: weight))
            branches[from].next.append(branches.count - 1)
            edges[Edge(from: from, step: step)] = branches.count - 1
            return branches.count - 1
        }
    }
}
