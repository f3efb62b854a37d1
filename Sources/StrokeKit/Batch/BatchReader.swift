/// Reads the files of a batch in order. Small files go to the cores in groups, and a large one gets all cores.
struct BatchReader: Sendable {
    private struct SmallFile: Sendable {
        var file: InputFile
        var items: [(Source.Item, index: Int)]
        var outcome: Source.Outcome?
    }

    private static let smallSize = 256 << 10

    private let batch: Batch
    private let excluded: FileStatus.Identity?

    init(_ batch: Batch, excluding excluded: FileStatus.Identity? = nil) {
        self.batch = batch
        self.excluded = excluded
    }

    /// Calls `receive` and `end` on this thread. The outcome is `nil` for a file that is skipped.
    func read(
        edit: Source.Edit? = nil,
        receive: @escaping (Source.Item, _ index: Int, InputFile) throws -> Void,
        end: @escaping (InputFile, Source.Outcome?) throws -> Void
    ) throws {
        let queue = OrderedQueue(jobs: batch.jobs)
        var (group, groupSize, bytesDone, drawingsDone) = ([InputFile](), 0, 0, 0)

        func finish(_ file: InputFile, _ outcome: Source.Outcome?) throws {
            bytesDone += file.size ?? 0
            drawingsDone += outcome?.summary.drawingCount ?? 0
            batch.progress?(bytesDone, drawingsDone)
            try end(file, outcome)
        }

        func submitGroup(isLast: Bool = false) throws {
            guard !group.isEmpty else { return }
            try queue.submit(isLast: isLast) { [group] in
                try group.map { file in
                    var items: [(Source.Item, index: Int)] = []
                    let outcome = try read(file, jobs: 1, edit: edit, progress: nil) { items.append(($0, $1)) }
                    return SmallFile(file: file, items: items, outcome: outcome)
                }
            } then: { results in
                for result in results {
                    for (item, index) in result.items { try receive(item, index, result.file) }
                    try finish(result.file, result.outcome)
                }
            }
            (group, groupSize) = ([], 0)
        }

        try InputWalker(inputs: batch.inputs, excluded: excluded).forEach { file in
            let size = file.kind == .skipped || file.problem != nil ? 0 : file.size ?? .max
            guard size <= Self.smallSize else {
                try submitGroup()
                try queue.drain()
                let outcome = try read(file, jobs: batch.jobs, edit: edit) { bytes, drawings in
                    batch.progress?(bytesDone + bytes, drawingsDone + drawings)
                } receive: {
                    try receive($0, $1, file)
                }
                return try finish(file, outcome)
            }
            if groupSize >= Self.smallSize { try submitGroup() }
            group.append(file)
            groupSize += size + 8192
        }
        try submitGroup(isLast: true)
        try queue.drain()
    }

    private func read(
        _ file: InputFile, jobs: Int, edit: Source.Edit?, progress: ((_ bytes: Int, _ drawings: Int) -> Void)?,
        receive: @escaping Source.Receiver
    ) throws -> Source.Outcome? {
        guard file.kind != .skipped else { return nil }
        let opened: File
        do {
            if let problem = file.problem { throw problem }
            opened = file.kind == .standardInput ? .standardInput : try File(path: file.path)
        } catch {
            return Source.Outcome(failure: Diagnostic(error, file: file.path))
        }
        let source = Source(Input(opened), formats: batch.formats, options: batch.options)
        source.progress = { progress?(opened.readOffset, $0) }
        let outcome = try source.read(jobs: jobs, edit: edit, receive: receive)
        return isPlainlyNotInk(file, outcome: outcome) ? nil : outcome
    }

    /// A file that fits no format is still an error if its name promises ink, because it may be damaged.
    private func isPlainlyNotInk(_ file: InputFile, outcome: Source.Outcome) -> Bool {
        guard file.kind == .found, outcome.format == nil, let code = outcome.log.entries.last?.code,
            code == .unknownFormat || code == .emptyFile
        else { return false }
        let everydayEndings = [
            "json", "jsonl", "ndjson", "xml", "txt", "csv", "tsv", "bin", "dat", "data", "zip", "gif",
        ]
        return batch.formats.readers.allSatisfy { format in
            format.ending(of: file.path).map { everydayEndings.contains($0) && !(code == .emptyFile && $0 == "json") }
                != false
        }
    }
}
