/// A conversion that has been checked against its batch: its format is known, and so are the files it must spare.
struct OutputPlan: Sendable {
    let conversion: Conversion
    let format: any WritableFormat
    let options: WriteOptions
    let jobs: Int
    /// Whether drawings can come from several files, and so should say from which.
    let hasManyInputs: Bool

    private let inputFiles: Set<FileStatus.Identity>
    private let inputFolders: [String]

    init(_ conversion: Conversion, for batch: Batch) throws {
        self.conversion = conversion
        format = try Self.format(for: conversion, in: batch.formats)
        guard format.isPicture || !conversion.isExport else {
            throw Diagnostic(.usage, "\(format.name) is not a picture format; use convert")
        }
        var options = conversion.options
        (options.limits, options.reportsUnseenLoss) = (batch.options.limits, !conversion.isExport)
        self.options = options
        jobs = batch.jobs

        let statuses = batch.inputs.map { $0 == "-" ? File.standardInput.status : FileStatus(path: $0) }
        inputFiles = Set(statuses.compactMap { $0?.isRegular == true ? $0?.identity : nil })
        inputFolders = zip(batch.inputs, statuses).compactMap { $1?.isFolder == true ? $0.resolvedFolder : nil }
        hasManyInputs = batch.inputs.count > 1 || !inputFolders.isEmpty
        if case .folder(let folder) = conversion.destination {
            guard !inputFolders.contains(folder.resolvedFolder ?? "") else {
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
        guard let format = formats.writer(forFile: path.uncompressedName) else {
            let message = "the name \(path.namePart.quoted) tells no format; add --to, or end a folder's name with /"
            throw Diagnostic(.usage, message)
        }
        return format
    }

    /// Throws if the file that is at `path` is an input.
    func checkSpares(_ existing: FileStatus, at path: String) throws {
        let resolved = inputFolders.isEmpty ? "" : path.resolvedPath ?? ""
        let output = if case .folder(let folder) = conversion.destination { folder.resolvedFolder } else { String?.none }
        let isInInputFolder = inputFolders.contains { input in
            guard resolved.utf8.starts(with: input.utf8) else { return false }
            // An output folder inside an input folder is not searched, so nothing in it is an input.
            return output.map { $0.utf8.starts(with: input.utf8) && resolved.utf8.starts(with: $0.utf8) } != true
        }
        if existing.isRegular && (isInInputFolder || inputFiles.contains(existing.identity)) {
            throw Diagnostic(Diagnostic(.usage, "the output would overwrite an input"), file: path)
        }
    }

    /// Whether the file at `path` can stay, given when its input last changed.
    func isUpToDate(_ path: String, inputModified: Double?) -> Bool {
        guard conversion.updatesOnly, let inputModified, let output = FileStatus(path: path) else { return false }
        return output.isRegular && output.modified > inputModified
    }
}

extension String {
    fileprivate var resolvedFolder: String? { resolvedPath.map { $0 == "/" ? $0 : $0 + "/" } }
}
