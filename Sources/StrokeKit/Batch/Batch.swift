/// Any number of files and folders, processed on all cores, in order, in memory that does not grow with them.
public struct Batch: Sendable {
    /// Files, folders, which are searched recursively, or `-` for standard input.
    public var inputs: [String]
    /// How the inputs are read.
    public var options = ReadOptions()
    /// The formats that are known.
    public var formats = FormatRegistry.standard
    /// The number of cores to use.
    public var jobs = OrderedQueue.coreCount
    /// Called now and then with the number of input bytes and of drawings read so far.
    public var progress: (@Sendable (_ bytes: Int, _ drawings: Int) -> Void)?

    /// Creates a batch.
    public init(_ inputs: [String]) { self.inputs = inputs }

    /// Decodes every value of every input, and reports each input in order. The summaries have counts only.
    public func validate(report: @escaping (FileReport) throws -> Void) throws {
        try inspect(for: .verdicts, report: report)
    }

    /// Reports each input with its full summary. A binary file with an index is not decoded for this.
    public func summarize(report: @escaping (FileReport) throws -> Void) throws {
        try inspect(for: .summary, report: report)
    }

    /// Converts the inputs, and reports each in order. A bad input does not stop the others.
    ///
    /// - Returns: What concerns an output that several inputs share, such as its loss report.
    /// - Throws: `usage` if the job makes no sense, or `write-failed` if it cannot go on.
    public func convert(_ conversion: Conversion, report: @escaping (FileReport) throws -> Void) throws -> [Diagnostic]
    {
        var batch = self
        batch.options.refusesLoss = conversion.isStrict
        let plan = try OutputPlan(conversion, for: batch)
        guard case .folder(let folder) = conversion.destination else {
            return try GatheredOutput(plan).run(batch, report: report)
        }
        return try FolderOutput(plan, folder: folder, report: report).run(batch)
    }

    private func inspect(for demand: ReadOptions.Demand, report: @escaping (FileReport) throws -> Void) throws {
        var batch = self
        batch.options.demand = demand
        try BatchReader(batch).read { _, _, _ in
        } end: { file, outcome in
            var result = FileReport()
            result.complete(for: file, outcome: outcome)
            try report(result)
        }
    }

    /// Throws if writing to `path` would overwrite an input.
    package func checkSpares(_ path: String) throws {
        if let existing = FileStatus(path: path) { try InputSet(inputs).checkSpares(existing, at: path) }
    }

    /// The size of all inputs, or `nil` if one is a pipe. It searches the folders.
    package var byteCount: Int? {
        var total: Int? = 0
        InputWalker(inputs: inputs).forEach { file in
            guard file.kind != .skipped && file.problem == nil else { return }
            total = file.size.flatMap { size in total.map { $0 + size } }
        }
        return total
    }
}
