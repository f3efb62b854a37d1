import StrokeKit
import StrokeSystem

let version = "1.0.0"

enum ExitStatus: Int32 {
    case fine, failed, wrongUsage
}

func run(_ arguments: [String]) -> ExitStatus {
    guard !arguments.isEmpty else {
        Console.errors.print(Help.overview, terminator: "")
        return .wrongUsage
    }
    var command: Command?
    do {
        let invocation = try Invocation(arguments, recognized: &command)
        return try run(invocation)
    } catch {
        let problem = Diagnostic(error)
        Console.errors.show(problem)
        guard problem.code == .usage else { return .failed }
        Console.errors.print("Try \"stroke \(command.map { $0.rawValue + " " } ?? "")--help\".")
        return .wrongUsage
    }
}

private func run(_ invocation: Invocation) throws -> ExitStatus {
    if invocation.wantsVersion { return try show("stroke \(version)\n") }
    guard let command = invocation.command else { return try show(Help.overview) }
    if invocation.wantsHelp { return try show(Help.page(for: command)) }
    switch command {
    case .formats: return try show(invocation.wantsJSON ? FormatTable().jsonLines : FormatTable().text)
    case .manual: return try show(ManPage.text)
    case .completions: return try show(Completions.script(for: invocation.batch.inputs))
    case .convert, .export, .repair, .validate, .info:
        let reporter = try Reporter(command, invocation)
        var batch = invocation.batch
        batch.progress = reporter.progressLine?.update
        defer { reporter.progressLine?.clear() }
        switch command {
        case .validate: try batch.validate(report: reporter.take)
        case .info: try batch.summarize(report: reporter.take)
        default:
            Interruption.cleanUpOnSignals()
            try batch.convert(invocation.conversion, report: reporter.take).forEach(reporter.take)
        }
        return try reporter.finish()
    }
}

private func show(_ text: String) throws -> ExitStatus {
    try File.standardOutput.write(Array(text.utf8))
    return .fine
}
