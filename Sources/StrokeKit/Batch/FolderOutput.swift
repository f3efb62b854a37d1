import StrokeSystem

/// Writes a file for each input, or for each drawing. Names are given in order, and files are written on all cores.
final class FolderOutput {
    /// A file whose drawings are all at hand.
    private struct Job: Sendable {
        var path: String
        var header: Header
        var items: [Source.Item]
        var isComplete = true
        /// Whether the one drawing is taken out of its file, and so gets back any header of its own.
        var isSplitOff = false
    }

    private typealias Result = (isWritten: Bool, diagnostics: [Diagnostic])

    /// What has been read of one input, and what has become of its outputs so far.
    private final class Progress {
        var report = FileReport()
        var upToDateCount = 0
        /// The drawings that wait for their file or its name.
        var held: [Source.Item] = []
        var (heldWeight, heldIndex) = (0, 0)
        /// The number of drawings in a row that came from one source file.
        var page = 0
        /// The file for an input that is too large to hold.
        var stream: Output?
        var isStreamDropped = false
    }

    private let plan: OutputPlan
    private let folder: String
    private let report: (FileReport) throws -> Void
    private let queue: OrderedQueue
    private let isFilePerInput: Bool
    private var names: OutputNames
    private var current = Progress()
    /// Jobs that have not been submitted, each with its input. An input without a job has ended.
    private var waiting: [(job: Job?, progress: Progress)] = []
    private var (waitingWeight, failuresInARow, lastFolder) = (0, 0, "")

    init(_ plan: OutputPlan, folder: String, report: @escaping (FileReport) throws -> Void) throws {
        self.plan = plan
        self.folder = folder.utf8.last == UInt8(ascii: "/") ? folder : folder + "/"
        self.report = report
        queue = OrderedQueue(jobs: plan.jobs)
        isFilePerInput = plan.format.takesManyDrawings(with: plan.options)
        names = try OutputNames(template: plan.conversion.nameTemplate, ending: plan.format.fileExtensions[0])
    }

    func run(_ batch: Batch) throws -> [Diagnostic] {
        try createFolder(folder)
        var (hasInput, hasDrawings) = (false, false)
        let isSelecting = batch.options.selection != nil
        let edit = plan.conversion.edits.edit(limits: batch.options.limits)
        try BatchReader(batch, excluding: FileStatus(path: folder)?.identity).read(edit: edit) { item, index, file in
            hasDrawings = true
            try self.isFilePerInput ? self.append(item, from: file) : self.separate(item, at: index, from: file)
        } end: { file, outcome in
            hasInput = hasInput || outcome != nil
            try self.end(file, outcome: outcome, isSelecting: isSelecting)
        }
        try submit(isLast: true)
        try queue.drain()
        return hasInput && (hasDrawings || !isSelecting) ? [] : [.nothingFound(in: batch)]
    }

    private func append(_ item: Source.Item, from file: InputFile) throws {
        guard !current.isStreamDropped else { return }
        current.held.append(item)
        current.heldWeight += item.drawing.weight
        guard current.stream != nil || current.heldWeight > Sink.batchWeight else { return }
        do {
            if current.stream == nil, let path = try path(for: current.held.first?.drawing, from: file) {
                current.stream = try Output(path: path, plan: plan, jobs: plan.jobs)
            }
            for item in current.held { try current.stream?.add(item.drawing, header: item.header) }
        } catch {
            current.report.add(Diagnostic(error))
            current.stream = nil
        }
        (current.held, current.isStreamDropped) = ([], current.stream == nil)
    }

    /// Holds each drawing until the next shows whether it is the only one from its source.
    private func separate(_ item: Source.Item, at index: Int, from file: InputFile) throws {
        let hasSameSource = current.held.first?.drawing.source["file"] == item.drawing.source["file"]
        try releaseDrawing(from: file, isLastOfSource: !hasSameSource)
        (current.held, current.heldIndex) = ([item], index)
        try submitIfFull()
    }

    private func releaseDrawing(from file: InputFile, isLastOfSource: Bool) throws {
        guard let item = current.held.popLast() else { return }
        let source = item.drawing.source["file"]?.string
        let page = source == nil ? current.heldIndex + 1 : current.page + 1
        current.page = isLastOfSource ? 0 : page
        let number = page == 1 && isLastOfSource ? nil : page
        guard let path = try path(for: item.drawing, from: file, source: source, page: number) else { return }
        try enqueue(Job(path: path, header: item.header, items: [item], isSplitOff: true), weight: item.drawing.weight)
    }

    private func end(_ file: InputFile, outcome: Source.Outcome?, isSelecting: Bool) throws {
        let conversion = plan.conversion
        if !isFilePerInput { try releaseDrawing(from: file, isLastOfSource: true) }
        current.report.complete(for: file, outcome: outcome, isStrict: conversion.isStrict)
        let isComplete = current.report.status != .failed
        let hasResult = current.report.summary.drawingCount > 0 || isComplete && !isSelecting
        if isFilePerInput, let outcome, hasResult, !current.isStreamDropped, !outcome.isBroken || plan.keepsBrokenInput
        {
            if let stream = current.stream {
                try note(
                    Self.attempt { try stream.finish(header: outcome.header, isComplete: isComplete) }, in: current)
            } else if let path = try path(for: current.held.first?.drawing, from: file) {
                let job = Job(path: path, header: outcome.header, items: current.held, isComplete: isComplete)
                try enqueue(job, weight: current.heldWeight)
            }
        }
        (current.held, current.stream) = ([], nil)
        try enqueue(nil, weight: 0)
        current = Progress()
    }

    /// Names an output and makes its folder. Returns `nil` if the output is up to date or has no folder.
    private func path(for drawing: Drawing?, from file: InputFile, source: String? = nil, page: Int? = nil) throws
        -> String?
    {
        let path = folder + names.name(source: source ?? file.relativePath, page: page, drawing: drawing)
        for warning in names.warnings(for: drawing) { current.report.add(warning) }
        guard !plan.isUpToDate(path, inputModified: file.size == nil ? nil : file.status?.modified) else {
            current.upToDateCount += 1
            return nil
        }
        do { try createFolder(path.folderPart) } catch {
            try note((false, [Diagnostic(error)]), in: current)
            return nil
        }
        return path
    }

    private func createFolder(_ path: String) throws {
        guard path != lastFolder else { return }
        do { try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true) } catch {
            throw Diagnostic(errno: .writeFailed, file: path)
        }
        lastFolder = path
    }

    private func enqueue(_ job: Job?, weight: Int) throws {
        try submitIfFull()
        waiting.append((job, current))
        waitingWeight += weight + 256
    }

    /// For when more work is known to follow. The last work is better done on this thread.
    private func submitIfFull() throws {
        if waitingWeight >= 16 << 10 { try submit() }
    }

    private func submit(isLast: Bool = false) throws {
        let (jobs, inputs) = (waiting.map(\.job), waiting.map(\.progress))
        (waiting, waitingWeight) = ([], 0)
        try queue.submit(isLast: isLast) { [plan] in
            jobs.map { job in job.map { Self.write($0, plan: plan) } }
        } then: { [unowned self] results in
            for (result, input) in zip(results, inputs) {
                if let result {
                    try note(result, in: input)
                } else {
                    if input.upToDateCount > 0 && input.report.outputCount == 0 { input.report.isSkipped = true }
                    try report(input.report)
                }
            }
        }
    }

    private static func write(_ job: Job, plan: OutputPlan) -> Result {
        attempt {
            let output = try Output(path: job.path, plan: plan, jobs: 1)
            for item in job.items {
                var drawing = item.drawing
                let own = job.isSplitOff ? drawing.removeSourceHeader(replacing: item.header) : nil
                try output.add(drawing, header: own ?? item.header)
            }
            return try output.finish(header: job.header, isComplete: job.isComplete)
        }
    }

    private static func attempt(_ write: () throws -> Result) -> Result {
        do { return try write() } catch { return (false, [Diagnostic(error)]) }
    }

    private func note(_ result: Result, in input: Progress) throws {
        if result.isWritten { input.report.outputCount += 1 }
        for diagnostic in result.diagnostics { input.report.add(diagnostic) }
        guard let failure = result.diagnostics.last, failure.code == .writeFailed || failure.code == .missingLibrary
        else { return failuresInARow = 0 }
        // A full disk or a missing library would otherwise fail a million times.
        failuresInARow += 1
        if failuresInARow == 100 { throw failure }
    }
}
