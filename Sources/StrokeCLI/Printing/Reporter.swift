import StrokeKit

/// Prints what happens to a batch: errors at once, and each kind of loss or warning once at the end, with its count.
final class Reporter {
    let progressLine: ProgressLine?

    private let command: Command
    private let invocation: Invocation
    private let reportFile: OutputFile?
    /// The command's own result, as opposed to messages about it.
    private let results: OutputFile
    private let start = ContinuousClock.now
    private var notes = DiagnosticLog()
    /// How many inputs each note concerns, by its message.
    private var fileCounts: [String: Int] = [:]
    private var total = InkSummary()
    private var counts: [FileReport.Status: Int] = [:]
    private var (outputCount, hasErrors, hasFailedOutput) = (0, false, false)

    init(_ command: Command, _ invocation: Invocation) throws {
        self.command = command
        self.invocation = invocation
        results = try OutputFile(path: nil)
        reportFile = try invocation.reportPath.map { path in
            try invocation.batch.checkSpares(path)
            return try OutputFile(path: path == "-" ? nil : path)
        }
        let isPrintingInk = command.writesInk && invocation.conversion.destination == .standardOutput
        let showsProgress = Console.errors.isInteractive && !(isPrintingInk && Console.output.isInteractive)
        progressLine = showsProgress && !invocation.isQuiet ? ProgressLine(for: invocation.batch) : nil
    }

    func take(_ report: FileReport) throws {
        let diagnostics = report.diagnostics
        let status =
            command == .validate && invocation.conversion.isStrict && !diagnostics.isEmpty ? .failed : report.status
        counts[status, default: 0] += 1
        total.add(report.summary)
        outputCount += report.outputCount
        if reportFile != nil || invocation.wantsJSON {
            let line = report.record(status: status, hasDetails: command == .info).description + "\n"
            try reportFile?.write(Array(line.utf8))
            if invocation.wantsJSON { return try print(line) }
        }
        if command == .info && report.format != nil { try print(report.overview) }
        try diagnostics.forEach(take)
    }

    func take(_ diagnostic: Diagnostic) throws {
        hasErrors = hasErrors || diagnostic.severity == .error
        hasFailedOutput = hasFailedOutput || diagnostic.code == .notReplaced || diagnostic.code == .writeFailed
        // Ink without time fails in the same way for every drawing of a data set.
        guard
            diagnostic.severity == .error && diagnostic.code != .untimed
                || command == .validate && invocation.conversion.isStrict
        else {
            if fileCounts.count < 10_000 { fileCounts[diagnostic.message, default: 0] += 1 }
            return notes.add(diagnostic)
        }
        try show(diagnostic)
    }

    func finish() throws -> ExitStatus {
        for var note in notes.entries where note.severity != .warning || !invocation.isQuiet {
            if let others = fileCounts[note.message].map({ $0 - 1 }), others > 0 {
                note.message += ", here and in \(others.of("other file"))"
            }
            try show(note)
        }
        let isBatch = counts.values.reduce(0, +) > 1 || outputCount > 1
        if !invocation.isQuiet && !invocation.wantsJSON {
            if command == .validate || command == .info && isBatch {
                try print(summary + "\n")
            } else if isBatch || command == .repair {
                progressLine?.clear()
                Console.errors.print(command == .repair ? repairSummary : summary)
            }
        }
        try results.commit(isOnlyCopy: false)
        try reportFile?.commit(isOnlyCopy: false)
        return hasErrors || counts[.failed] != nil ? .failed : .fine
    }

    private var repairSummary: String {
        guard total.drawingCount > 0 || !hasErrors else { return "No ink is intact, so nothing was written." }
        guard !hasFailedOutput else { return "Nothing was written." }
        return "Saved \(total.drawingCount.of("drawing")) with \(total.strokeCount.of("stroke"))."
    }

    private var summary: String {
        let (fine, failed, skipped) = (counts[.ok] ?? 0, counts[.failed] ?? 0, counts[.skipped] ?? 0)
        var files = [(fine + failed + skipped).of("file")]
        files += [(fine, command == .validate ? "valid" : "fine"), (failed, "with errors"), (skipped, "skipped")]
            .filter { $0.0 > 0 }.map { "\($0.0.grouped) \($0.1)" }
        let ink = [total.drawingCount.of("drawing"), total.strokeCount.of("stroke"), total.sampleCount.of("sample")]
        let written = outputCount > 0 ? "; \(outputCount.of("file")) written" : ""
        return "\(files[0]) (\(files.dropFirst().joined(separator: ", "))): \(ink.joined(separator: ", "))\(written)"
            + (start.secondsAgo >= 1 ? " in \(start.secondsAgo.text(decimals: 1)) s" : "")
    }

    private func show(_ diagnostic: Diagnostic) throws {
        guard command != .validate else { return try print(Console.output.line(for: diagnostic) + "\n") }
        progressLine?.clear()
        Console.errors.show(diagnostic)
    }

    private func print(_ text: String) throws {
        try results.write(Array(text.utf8))
        guard Console.output.isInteractive else { return }
        progressLine?.clear()
        try results.flush()
    }
}
