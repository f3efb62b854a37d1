enum Help {
    static let purpose = "store, convert, check and draw pen and finger strokes"
    static let inputs =
        "An input is a file, a folder or - for standard input. Its format is told from its content, also inside gzip."
    static let exitStatuses =
        "The exit status is 0 if all is fine, 1 for bad input or a failed output, and 2 for wrong usage."

    static var overview: String {
        let commands = Command.allCases.map { entry("  " + $0.rawValue, $0.summary, indent: 15) }
        let examples = [Command.export, .convert, .validate].map { "  \($0.examples[0].command)\n" }
        return "stroke: \(purpose)\n\nUsage: stroke COMMAND [ARGUMENTS]\n\nCommands:\n\(commands.joined())\n"
            + "Examples:\n\(examples.joined())\n"
            + entry("", "\(inputs) \(exitStatuses) \"stroke COMMAND --help\" lists a command's options.", indent: 0)
    }

    static func page(for command: Command) -> String {
        var text = "Usage: stroke \(command.rawValue) \(command.arguments)\n\n"
        text += entry("", "\(command.summary). \(command.details) \(command.readsInk ? inputs : "")", indent: 0)
        text += "\nExamples:\n" + command.examples.map { "  \($0.command)\n      \($0.effect)\n" }.joined()
        for section in Option.sections where !section.options(for: command).isEmpty {
            text += "\n\(section.title):\n"
            text += section.options(for: command).map { entry("  " + $0.synopsis, $0.help, indent: 26) }.joined()
        }
        return text
    }

    /// A term, and beside it text that is wrapped at 100 columns.
    static func entry(_ term: String, _ text: String, indent: Int) -> String {
        var lines = term.count < indent || term.isEmpty ? [term.padded(to: indent)] : [term, "".padded(to: indent)]
        for word in text.split(separator: " ") {
            if lines[lines.count - 1].count + word.count >= 100 { lines.append("".padded(to: indent)) }
            lines[lines.count - 1] += (lines[lines.count - 1].count > indent ? " " : "") + word
        }
        return lines.joined(separator: "\n") + "\n"
    }
}

extension String {
    func padded(to width: Int) -> String { self + String(repeating: " ", count: max(0, width - count)) }
}
