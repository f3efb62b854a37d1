/// Puts the drawings of all inputs into one file or stream.
struct GatheredOutput {
    private let plan: OutputPlan

    init(_ plan: OutputPlan) { self.plan = plan }

    func run(_ batch: Batch, report: @escaping (FileReport) throws -> Void) throws -> [Diagnostic] {
        let conversion = plan.conversion
        let path: String? = if case .file(let path) = conversion.destination { path } else { nil }
        if let path, conversion.updatesOnly, plan.isUpToDate(path, inputModified: lastChange(in: batch)) {
            try InputWalker(inputs: batch.inputs).forEach { file in
                var skipped = FileReport()
                skipped.complete(for: file, outcome: nil)
                try report(skipped)
            }
            return []
        }

        let output = try Output(path: path, plan: plan, jobs: plan.jobs)
        let recordsSources =
            (batch.inputs.count > 1 || !plan.inputs.folders.isEmpty) && !conversion.edits.removesMetadata
        var (current, header, drawingCount) = (FileReport(), Header(), 0)
        var (hasFailures, hasWholeInput, hasInput) = (false, false, false)
        try BatchReader(batch).read(edit: conversion.edits.edit(limits: batch.options.limits)) { item, _, file in
            guard recordsSources && item.drawing.source["file"] == nil else {
                return try output.add(item.drawing, header: item.header)
            }
            var drawing = item.drawing
            drawing.source["file"] = .string(file.relativePath)
            try output.add(drawing, header: item.header)
        } end: { file, outcome in
            current.complete(for: file, outcome: outcome, isStrict: conversion.isStrict)
            drawingCount += current.summary.drawingCount
            hasFailures = hasFailures || current.status == .failed
            hasInput = hasInput || outcome != nil
            if let outcome, !outcome.isBroken { (header, hasWholeInput) = (outcome.header, true) }
            try report(current)
            current = FileReport()
        }

        if hasFailures && (drawingCount == 0 || !hasWholeInput && !plan.keepsBrokenInput) { return [] }
        if !hasInput || drawingCount == 0 && batch.options.selection != nil { return [.nothingFound(in: batch)] }
        return try output.finish(header: header, isComplete: !hasFailures).diagnostics
    }

    /// When the newest input changed, unless one is a pipe or cannot be found.
    private func lastChange(in batch: Batch) -> Double? {
        var newest: Double? = 0
        InputWalker(inputs: batch.inputs).forEach { file in
            guard file.kind != .skipped else { return }
            newest = file.size == nil ? nil : newest.map { max($0, file.status?.modified ?? 0) }
        }
        return newest
    }
}

extension Diagnostic {
    static func nothingFound(in batch: Batch) -> Diagnostic {
        Diagnostic(.noInk, batch.options.selection == nil ? "no ink file was found" : "no drawing fits the selection")
    }
}
