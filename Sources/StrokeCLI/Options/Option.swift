import StrokeKit

/// One flag. Parsing, help, completions and the man page all come from the table of these.
struct Option: Sendable {
    struct Section: Sendable {
        var title: String
        var applies: @Sendable (Command) -> Bool
        var options: [Option]

        func options(for command: Command) -> [Option] {
            applies(command) ? options.filter { $0.commands?.contains(command) != false } : []
        }
    }

    typealias Action<Value> = @Sendable (inout Invocation, Value) throws -> Void

    var name: String
    var letter: Character?
    /// The word for the value in help, or `nil` for a switch.
    var placeholder: String?
    var help: String
    /// The values to complete. They are listed in help too if there are few.
    var choices: @Sendable () -> [String] = { [] }
    /// The commands that take the option, if not all of its section's do.
    var commands: [Command]?
    var apply: Action<String>

    static func flag(
        _ name: String, _ letter: Character? = nil, _ help: String, only commands: [Command]? = nil,
        _ apply: @escaping @Sendable (inout Invocation) -> Void
    ) -> Option {
        Option(name: name, letter: letter, help: help, commands: commands) { invocation, _ in apply(&invocation) }
    }

    static func value<Value>(
        _ name: String, _ letter: Character? = nil, _ kind: ValueKind<Value>, _ help: String,
        only commands: [Command]? = nil, _ apply: @escaping Action<Value>
    ) -> Option {
        Option(
            name: name, letter: letter, placeholder: kind.placeholder, help: help, choices: kind.choices,
            commands: commands
        ) { invocation, text in
            guard let value = try kind.parse(text) else {
                let hint = text.suggestion(among: kind.choices()) ?? ""
                throw Diagnostic(.usage, "--\(name) takes \(kind.expectation), not \(text.quoted)\(hint)")
            }
            try apply(&invocation, value)
        }
    }

    var synopsis: String { (letter.map { "-\($0), " } ?? "") + "--\(name)" + (placeholder.map { " " + $0 } ?? "") }
    var takesPath: Bool { placeholder?.hasPrefix("FILE") == true }
}
