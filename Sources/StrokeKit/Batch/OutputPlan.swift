/// A conversion that has been checked against its batch: its format is known, and so are the files it must spare.
struct OutputPlan: Sendable {
    let conversion: Conversion
    let formats: FormatRegistry
    let format: any WritableFormat
    let options: WriteOptions
    let jobs: Int
    let inputs: InputSet
    /// Whether the drawings before the damage in a file are worth an output by themselves.
    let keepsBrokenInput: Bool

    init(_ conversion: Conversion, for batch: Batch) throws {
        (self.conversion, formats) = (conversion, batch.formats)
        format = try Self.format(for: conversion, in: batch.formats)
        guard format.isPicture || !conversion.isExport else {
            throw Diagnostic(.usage, "\(format.name) is not a picture format; use convert")
        }
        guard format.isPicture || conversion.options.picture == PictureOptions() else {
            throw Diagnostic(.usage, "picture options such as --color and --crop do not apply to \(format.name)")
        }
        var options = conversion.options
        (options.limits, options.reportsUnseenLoss) = (batch.options.limits, !conversion.isExport)
        self.options = options
        jobs = batch.jobs
        keepsBrokenInput = conversion.skipsBad || batch.options.repairs

        inputs = InputSet(batch.inputs)
        if case .folder(let folder) = conversion.destination {
            guard !inputs.folders.contains(folder.resolvedFolder ?? "") else {
                throw Diagnostic(.usage, "the output folder is an input folder; choose another, or one inside it")
            }
        } else if conversion.nameTemplate != nil {
            throw Diagnostic(.usage, "names from a template need a folder as the output, such as out/")
        }
    }

    private static func format(for conversion: Conversion, in formats: FormatRegistry) throws -> any WritableFormat {
        if let name = conversion.format { return try formats.writer(named: name) }
        guard case .file(let path) = conversion.destination, !path.hasPrefix("/dev/") else {
            let isFolder = if case .folder = conversion.destination { true } else { false }
            return try formats.writer(named: conversion.isExport ? "svg" : isFolder ? "stroke" : "json")
        }
        return try formats.writer(forFile: path)
    }

    var outputFolder: String? { if case .folder(let folder) = conversion.destination { folder } else { nil } }

    /// Whether the file at `path` can stay, given when its input last changed.
    func isUpToDate(_ path: String, inputModified: Double?) -> Bool {
        guard conversion.updatesOnly, let inputModified, let output = FileStatus(path: path) else { return false }
        return output.isRegular && output.modified > inputModified
    }
}
