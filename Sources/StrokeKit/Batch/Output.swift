/// One file of a batch, which is committed only if the conversion's rules allow it.
final class Output {
    private let plan: OutputPlan
    private let path: String?
    private let file: OutputFile
    private let sink: Sink

    /// Starts the file at `path`, or standard output.
    init(path: String?, plan: OutputPlan, jobs: Int) throws {
        (self.plan, self.path) = (plan, path)
        let file = try OutputFile(path: path, holdsBack: plan.conversion.isStrict)
        if let path, let existing = file.existing {
            try plan.inputs.checkSpares(existing, at: path, outputFolder: plan.outputFolder)
        }
        if plan.format.isBinary && file.isTerminal {
            throw Diagnostic(
                .usage, "the \(plan.format.name) format is binary and would garble the terminal; add -o or a pipe")
        }
        self.file = file
        sink = Sink(
            format: plan.format, options: plan.options, jobs: jobs,
            destination: plan.formats.destination(file, named: path))
    }

    func add(_ drawing: Drawing, header: Header) throws { try sink.add(drawing, header: edited(header)) }

    private func edited(_ header: Header) -> Header { plan.conversion.edits.removesMetadata ? Header() : header }

    /// Ends the file. It is incomplete if some of its input was bad.
    func finish(header: Header, isComplete: Bool) throws -> (isWritten: Bool, diagnostics: [Diagnostic]) {
        let conversion = plan.conversion
        let log = try sink.finish(header: edited(header))
        if conversion.isStrict && (log.hasLosses || !isComplete && !conversion.skipsBad) {
            return (false, log.entries.map(\.refusingLoss))
        }
        guard isComplete || conversion.skipsBad || !file.replacesFile else {
            let message = "the result is incomplete, so the earlier file is kept; --skip-bad replaces it"
            return (false, [Diagnostic(Diagnostic(.notReplaced, message), file: path)])
        }
        try file.commit(isOnlyCopy: plan.format.holds == .all)
        return (true, log.entries)
    }
}
