/// Collects diagnostics in order. Repeated warnings and losses are counted, and each error is listed,
/// except that a lack of time, which a whole data set shares, is counted too.
package struct DiagnosticLog: Sendable {
    private struct Key: Hashable {
        var code: Diagnostic.Code
        var message: String
    }

    /// Past this many entries, further ones are counted by code, so a hostile file cannot fill the memory.
    private static let capacity = 10_000

    package private(set) var entries: [Diagnostic] = []
    package private(set) var hasErrors = false
    package private(set) var hasLosses = false
    private var positions: [Key: Int] = [:]

    package init() {}

    package mutating func add(contentsOf other: DiagnosticLog) {
        for entry in other.entries { add(entry) }
    }

    package mutating func add(_ diagnostic: Diagnostic) {
        hasErrors = hasErrors || diagnostic.severity == .error
        hasLosses = hasLosses || diagnostic.severity == .loss
        var entry = diagnostic
        if entries.count >= Self.capacity {
            if positions[Key(code: entry.code, message: entry.message)] == nil {
                entry.message = "further \(entry.severity.rawValue)s of this kind"
            }
        } else if entry.severity == .error && entry.code != .untimed {
            return entries.append(entry)
        }
        let key = Key(code: entry.code, message: entry.message)
        if let position = positions[key] {
            entries[position].count += entry.count
        } else {
            positions[key] = entries.count
            entries.append(entry)
        }
    }
}
