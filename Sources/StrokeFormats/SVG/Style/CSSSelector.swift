/// A selector such as `g.ink > path`, as the steps from its first element to its last.
struct CSSSelector {
    enum Combinator { case descendant, child, nextSibling, laterSibling }

    enum Condition: Hashable {
        case element(String)
        case id(String)
        case hasClass(String)
        /// `comparison` is the character before the equals sign, `=` itself, or `nil` for mere presence.
        case attribute(String, comparison: Unicode.Scalar?, value: String)
        case root, lastChild
        /// Holds where the position among the siblings, from 1, is `offset` plus a multiple of `stride`.
        case position(stride: Int, offset: Int)
        indirect case not([Condition])

        var specificity: Int {
            switch self {
            case .element: 1
            case .id: 1 << 40
            case .not(let conditions): conditions.reduce(0) { $0 &+ $1.specificity }
            default: 1 << 20
            }
        }
    }

    struct Step: Hashable {
        var combinator: Combinator
        var conditions: [Condition]
    }

    enum Failure: Error {
        /// The selector is for a state that a still picture is never in, such as `:hover`.
        case neverMatches
        case unsupported
    }

    private(set) var steps: [Step] = []

    init(_ text: XMLText) throws(Failure) {
        var scanner = text.trimmed.scanner
        repeat {
            let combinator: Combinator =
                scanner.skip(">")
                ? .child : scanner.skip("+") ? .nextSibling : scanner.skip("~") ? .laterSibling : .descendant
            scanner.skipWhitespace()
            steps.append(Step(combinator: combinator, conditions: try Self.conditions(&scanner, isNegated: false)))
            scanner.skipWhitespace()
        } while !scanner.isAtEnd
    }

    private static func conditions(_ scanner: inout TextScanner, isNegated: Bool) throws(Failure) -> [Condition] {
        let start = scanner.position
        let element = scanner.skip("*") ? "" : scanner.identifier()
        var conditions: [Condition] = element.isEmpty ? [] : [.element(element)]
        while true {
            if scanner.skip("#") {
                conditions.append(.id(scanner.identifier()))
            } else if scanner.skip(".") {
                conditions.append(.hasClass(scanner.identifier()))
            } else if scanner.skip("[") {
                conditions.append(try attribute(scanner.takeCSS(until: "]")))
                scanner.skip("]")
            } else if scanner.skip(":") {
                conditions.append(try pseudoClass(&scanner, isNegated: isNegated))
            } else {
                guard scanner.position > start else { throw .unsupported }
                return conditions
            }
        }
    }

    private static func attribute(_ text: XMLText) throws(Failure) -> Condition {
        var scanner = text.trimmed.scanner
        let name = scanner.identifier()
        scanner.skipWhitespace()
        if scanner.isAtEnd { return .attribute(name, comparison: nil, value: "") }
        let comparison = "~|^$*".unicodeScalars.first { scanner.skip($0) } ?? "="
        guard scanner.skip("=") else { throw .unsupported }
        return .attribute(name, comparison: comparison, value: scanner.rest.unquoted.string)
    }

    private static func pseudoClass(_ scanner: inout TextScanner, isNegated: Bool) throws(Failure) -> Condition {
        let name = scanner.identifier().lowercased()
        let argument = scanner.skip("(") ? scanner.takeCSS(until: ")").trimmed : nil
        scanner.skip(")")
        switch (name, argument) {
        case ("root", nil): return .root
        case ("first-child", nil): return .position(stride: 0, offset: 1)
        case ("last-child", nil): return .lastChild
        case ("nth-child", let formula?): return try position(formula.keyword.filter { !$0.isWhitespace })
        case ("not", let selector?) where !isNegated:
            var inner = selector.scanner
            let negated = try conditions(&inner, isNegated: true)
            guard inner.isAtEnd else { throw .unsupported }
            return .not(negated)
        case ("", _), ("hover", _), ("active", _), ("focus", _), ("visited", _), ("target", _), ("before", _),
            ("after", _):
            throw isNegated ? .unsupported : .neverMatches
        default: throw .unsupported
        }
    }

    private static func position(_ formula: String) throws(Failure) -> Condition {
        let formula = ["odd": "2n+1", "even": "2n"][formula] ?? formula
        let parts = formula.split(separator: "n", omittingEmptySubsequences: false)
        let stride = parts.count == 1 ? 0 : ["": 1, "+": 1, "-": -1][parts[0]] ?? Int32(parts[0])
        let offset = parts.count == 2 && parts[1].isEmpty ? 0 : parts.last.flatMap { Int32($0) }
        guard parts.count <= 2, let stride, let offset else { throw .unsupported }
        return .position(stride: Int(stride), offset: Int(offset))
    }
}
