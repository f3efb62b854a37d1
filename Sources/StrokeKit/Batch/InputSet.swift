/// Tells whether a file is among a batch's inputs, by whatever path it is reached, without searching any folder.
struct InputSet: Sendable {
    /// The absolute paths of the input folders, each ending in a slash.
    let folders: [String]
    private let files: Set<FileStatus.Identity>

    init(_ inputs: [String]) {
        let statuses = inputs.map { $0 == "-" ? File.standardInput.status : FileStatus(path: $0) }
        files = Set(statuses.compactMap { $0?.isRegular == true ? $0?.identity : nil })
        folders = zip(inputs, statuses).compactMap { $1?.isFolder == true ? $0.resolvedFolder : nil }
    }

    /// Throws if the file that is at `path` is an input.
    func checkSpares(_ existing: FileStatus, at path: String, outputFolder: String? = nil) throws {
        let resolved = folders.isEmpty ? "" : path.resolvedPath ?? ""
        let isInInputFolder = folders.contains { input in
            guard resolved.utf8.starts(with: input.utf8) else { return false }
            // An output folder inside an input folder is not searched, so nothing in it is an input.
            guard let output = outputFolder?.resolvedFolder else { return true }
            return !output.utf8.starts(with: input.utf8) || !resolved.utf8.starts(with: output.utf8)
        }
        if existing.isRegular && (isInInputFolder || files.contains(existing.identity)) {
            throw Diagnostic(Diagnostic(.usage, "the output would overwrite an input"), file: path)
        }
    }
}

extension String {
    var resolvedFolder: String? { resolvedPath.map { $0 == "/" ? $0 : $0 + "/" } }
}
