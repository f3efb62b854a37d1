import StrokeSystem

/// One input of a batch, before it is opened.
struct InputFile: Sendable {
    enum Kind {
        case standardInput
        /// The user named it, so it must be ink.
        case named
        /// It was found in a folder, so it may be anything.
        case found
        /// It is hidden, or is a device, pipe or socket in a folder.
        case skipped
    }

    var kind: Kind
    var path: String
    /// The path that outputs mirror and gathered drawings record, which tells nothing of the machine.
    var relativePath: String
    var status: FileStatus?
    var problem: Diagnostic?

    var size: Int? { status?.isRegular == true ? status?.size : nil }
}

/// Lists the files of a batch as they are needed, each folder in the order of its names' bytes.
struct InputWalker {
    let inputs: [String]
    /// The output folder, which is not searched.
    var excluded: FileStatus.Identity?

    func forEach(_ visit: (InputFile) throws -> Void) rethrows {
        for path in inputs {
            guard path != "-" else {
                try visit(InputFile(kind: .standardInput, path: File.standardInput.path, relativePath: "stdin"))
                continue
            }
            var file = Self.file(.named, at: path, relativePath: path.namePart)
            if file.status?.isFolder == true {
                file.relativePath = inputs.count > 1 ? path.resolvedPath?.namePart ?? "" : ""
                try search(file, ancestors: [], visit)
            } else {
                try visit(file)
            }
        }
    }

    private static func file(_ kind: InputFile.Kind, at path: String, relativePath: String) -> InputFile {
        let status = FileStatus(path: path)
        let problem = status == nil ? Diagnostic(errno: .readFailed, file: path) : nil
        return InputFile(kind: kind, path: path, relativePath: relativePath, status: status, problem: problem)
    }

    private func search(
        _ folder: InputFile, ancestors: [FileStatus.Identity], _ visit: (InputFile) throws -> Void
    ) rethrows {
        guard let identity = folder.status?.identity, identity != excluded else { return }
        var folder = folder
        // What a link back to an enclosing folder leads to is being read already.
        if ancestors.contains(identity) { folder.kind = .skipped }
        guard folder.kind != .skipped else { return try visit(folder) }
        guard let names = try? FileManager.default.contentsOfDirectory(atPath: folder.path),
            access(folder.path, R_OK | X_OK) == 0
        else {
            folder.problem = Diagnostic(.readFailed, "the folder cannot be listed")
            return try visit(folder)
        }
        let prefix = folder.path.utf8.last == UInt8(ascii: "/") ? folder.path : folder.path + "/"
        let relativePrefix = folder.relativePath.isEmpty ? "" : folder.relativePath + "/"
        for name in names.sorted() {
            var file = Self.file(.found, at: prefix + name, relativePath: relativePrefix + name)
            if name.utf8.first == UInt8(ascii: ".") || file.status.map({ !$0.isFolder && !$0.isRegular }) == true {
                (file.kind, file.problem) = (.skipped, nil)
            }
            if file.status?.isFolder == true {
                try search(file, ancestors: ancestors + [identity], visit)
            } else {
                try visit(file)
            }
        }
    }
}
