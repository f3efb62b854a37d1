import StrokeKit

/// What a command line asks for.
struct Invocation {
    var command: Command?
    var batch = Batch([])
    var conversion = Conversion(to: .standardOutput)
    var output: String?
    var reportPath: String?
    var brush = Edits.BrushSettings()
    var (wantsHelp, wantsVersion, wantsJSON, isQuiet) = (false, false, false, false)

    /// Setting any part of it asks for time to be made up.
    var timing: TimingOptions {
        get { conversion.edits.timing ?? TimingOptions() }
        set { conversion.edits.timing = newValue }
    }

    var picture: PictureOptions {
        get { conversion.options.picture }
        set { conversion.options.picture = newValue }
    }

    /// - Parameter recognized: Set as soon as the command is known, so that an error can point at its help.
    init(_ arguments: [String], recognized: inout Command?) throws {
        var rest = arguments[...]
        var word = rest.popFirst() ?? "help"
        if word == "--version" { wantsVersion = true }
        if ["help", "--help", "-h", "--version"].contains(word) {
            wantsHelp = true
            guard let topic = rest.popFirst() else { return }
            word = topic
        }
        guard let command = Command(rawValue: word) else {
            let hint = word.suggestion(among: Command.allCases.map(\.rawValue)) ?? ""
            throw Diagnostic(.usage, "\(word.quoted) is not a command\(hint)")
        }
        (self.command, recognized) = (command, command)

        var settings: [(option: Option, value: String)] = []
        while let argument = rest.popFirst() {
            if argument == "--" {
                batch.inputs += rest
                break
            } else if argument.utf8.first == UInt8(ascii: "-") && argument != "-" {
                settings.append(try Self.setting(argument, of: command, rest: &rest))
            } else {
                batch.inputs.append(argument)
            }
        }
        // The preset must not undo a single limit that came before it.
        let isPreset: ((option: Option, value: String)) -> Bool = { $0.option.name == "uploads" }
        for (option, value) in settings.filter(isPreset) + settings.filter({ !isPreset($0) }) {
            try option.apply(&self, value)
        }
        if !wantsHelp && !wantsVersion { try complete(command) }
    }

    private static func setting(_ argument: String, of command: Command, rest: inout ArraySlice<String>) throws -> (
        Option, String
    ) {
        let isLong = argument.hasPrefix("--")
        let name = isLong ? String(argument.prefix { $0 != "=" }) : String(argument.prefix(2))
        let attached = argument == name ? nil : String(argument.dropFirst(name.count + (isLong ? 1 : 0)))
        func fits(_ option: Option) -> Bool { isLong ? option.name == name.dropFirst(2) : option.letter == name.last }

        guard let option = command.options.first(where: fits) else {
            let others = Command.allCases.filter { $0.options.contains(where: fits) }.map(\.rawValue)
            let typed = isLong ? name : "-" + argument
            let hint = others.isEmpty ? typed.suggestion(among: command.options.map { "--" + $0.name }) : nil
            let owners = others.isEmpty ? "" : "; it belongs to \(others.joined(separator: " and "))"
            throw Diagnostic(.usage, "\(command.rawValue) has no option \(isLong ? name : argument)\(hint ?? owners)")
        }
        guard let placeholder = option.placeholder else {
            guard attached == nil else { throw Diagnostic(.usage, "\(name) takes no value") }
            return (option, "")
        }
        guard let value = attached ?? rest.popFirst(), attached != nil || !value.hasPrefix("--") else {
            throw Diagnostic(.usage, "\(name) needs a value: \(placeholder)")
        }
        return (option, value)
    }

    /// Checks the options against each other, and derives what follows from them.
    private mutating func complete(_ command: Command) throws {
        guard command.readsInk else {
            guard batch.inputs.isEmpty || command == .completions else {
                throw Diagnostic(.usage, "\(command.rawValue) takes no input")
            }
            return
        }
        guard !batch.inputs.isEmpty else { throw Diagnostic(.usage, "an input is missing: a file, a folder or -") }
        if let output, output != "-" {
            let isFolder = output.utf8.last == UInt8(ascii: "/") || FileStatus(path: output)?.isFolder == true
            conversion.destination = isFolder ? .folder(output) : .file(output)
        }
        conversion.isExport = command == .export
        batch.options.repairs = command == .repair
        if command == .repair && output == nil { throw Diagnostic(.usage, "repair needs an output: -o FILE") }

        let hasBrushValues = brush.thin ?? brush.thick ?? brush.fullSpeed != nil
        if conversion.edits.speedBrush != nil {
            conversion.edits.speedBrush = brush
        } else if hasBrushValues && timing.model != .speedBrush {
            throw Diagnostic(.usage, "--thin, --thick and --full-speed need --brush speed or --timing speed-brush")
        }
        if hasBrushValues && timing.model == .speedBrush {
            timing.brush = .suited(to: Drawing(), thin: brush.thin, thick: brush.thick, fullSpeed: brush.fullSpeed)
        }
        batch.options.timing = timing
    }
}
