enum ManPage {
    static var text: String {
        var lines = [
            ".TH STROKE 1 \"\" \"StrokeKit \(version)\"", ".SH NAME", "stroke \\- \(Help.purpose)", ".SH SYNOPSIS",
        ]
        for command in Command.allCases {
            lines += [".B stroke \(command.rawValue)", escaped(command.arguments), ".br"]
        }
        lines += [".SH DESCRIPTION", escaped(Help.inputs), ".SH COMMANDS"]
        for command in Command.allCases { lines += entry(command.rawValue, "\(command.summary). \(command.details)") }
        lines.append(".SH OPTIONS")
        for section in Option.sections {
            let commands = Command.allCases.filter(section.applies).map(\.rawValue)
            lines += [".SS \(section.title)", "For \(commands.joined(separator: ", "))."]
            for option in section.options {
                let scope = option.commands.map { " Only for \($0.map(\.rawValue).joined(separator: ", "))." } ?? ""
                lines += entry(option.synopsis, "\(option.help).\(scope)")
            }
        }
        lines += [".SH EXAMPLES"] + Command.allCases.flatMap(\.examples).flatMap { entry($0.command, $0.effect) }
        lines += [".SH ENVIRONMENT"] + entry("NO_COLOR", "Turns off coloured messages.")
        lines += entry("TMPDIR", "Where a long pipe is copied if its format must be read out of order.")
        lines += [".SH EXIT STATUS", escaped(Help.exitStatuses)]
        return lines.filter { !$0.isEmpty }.joined(separator: "\n") + "\n"
    }

    private static func entry(_ term: String, _ text: String) -> [String] {
        [".TP", "\\fB\(escaped(term))\\fR", escaped(text)]
    }

    private static func escaped(_ text: String) -> String { text.map { $0 == "-" ? "\\-" : String($0) }.joined() }
}
