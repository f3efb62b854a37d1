import StrokeSystem
import Synchronization

/// A file that appears whole under its name when it is committed, or not at all.
package final class OutputFile {
    private enum Staging {
        /// The file has no name yet, so nothing is left behind even by a kill.
        case unnamed
        case named(String)
        /// A pipe or device takes the bytes as they come.
        case direct
        /// The bytes for a pipe or device wait in a temporary file.
        case spooled(to: File)
    }

    private static let temporaryPaths = Mutex<Set<String>>([])

    /// What is at the path now.
    package let existing: FileStatus?
    private let path: String
    private let file: File
    private var staging: Staging
    private var buffered: [UInt8] = []

    /// Starts a file at `path`, or on standard output. With `holdsBack`, even a pipe gets nothing before the commit.
    package init(path: String?, holdsBack: Bool = false) throws {
        existing = path.flatMap { FileStatus(path: $0) }
        let isStandardOutput = path == nil || path == "/dev/stdout" || path == "/dev/fd/1"
        guard let path, !isStandardOutput, existing?.isRegular != false else {
            let stream = isStandardOutput ? File.standardOutput : try File(path: path ?? "", flags: O_WRONLY)
            self.path = stream.path
            (file, staging) = holdsBack ? (try File.temporary(), .spooled(to: stream)) : (stream, .direct)
            return
        }
        // Renaming would replace a link instead of the file behind it, and would ignore the file's own protection.
        self.path = existing == nil ? path : path.resolvedPath ?? path
        guard existing == nil || access(path, W_OK) == 0 else { throw Diagnostic(errno: .writeFailed, file: path) }
        let mode: mode_t = existing == nil ? 0o666 : 0o600
        if let descriptor = Self.openUnnamed(in: self.path.folderPart, mode: mode) {
            (file, staging) = (File(descriptor: descriptor, path: path), .unnamed)
        } else {
            let temporary = Self.temporaryPath(beside: self.path)
            let descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)
            guard descriptor >= 0 else { throw Diagnostic(errno: .writeFailed, file: path) }
            Self.temporaryPaths.withLock { _ = $0.insert(temporary) }
            (file, staging) = (File(descriptor: descriptor, path: path), .named(temporary))
        }
    }

    deinit {
        guard case .named(let temporary) = staging else { return }
        unlink(temporary)
        Self.temporaryPaths.withLock { _ = $0.remove(temporary) }
    }

    package var isTerminal: Bool {
        switch staging {
        case .unnamed, .named: false
        case .direct: file.isTerminal
        case .spooled(let stream): stream.isTerminal
        }
    }

    /// Whether committing would take the place of an earlier file.
    package var replacesFile: Bool {
        switch staging {
        case .unnamed, .named: existing != nil
        case .direct, .spooled: false
        }
    }

    package func write(_ bytes: [UInt8]) throws {
        if buffered.isEmpty { buffered = bytes } else { buffered += bytes }
        if buffered.count >= 64 << 10 { try flush() }
    }

    /// With `isOnlyCopy`, the bytes reach the disk before they replace a file, so that a power cut spares one of them.
    package func commit(isOnlyCopy: Bool) throws {
        try flush()
        if replacesFile, let existing {
            // Only root may give a file away, so this may fail for good reason.
            _ = fchown(file.descriptor, existing.owner.user, existing.owner.group)
            try file.retrying(.writeFailed) { Int(fchmod(file.descriptor, existing.mode & 0o777)) }
            if isOnlyCopy { try file.synchronize() }
        }
        switch staging {
        case .direct: break
        case .spooled(let stream):
            let copy = Input(file)
            while case let bytes = try copy.read(count: 1 << 20), !bytes.isEmpty { try stream.write(bytes) }
        case .unnamed:
            if existing == nil && link(as: path) == 0 { return }
            let temporary = Self.temporaryPath(beside: path)
            try file.retrying(.writeFailed) { link(as: temporary) }
            staging = .named(temporary)
            try file.retrying(.writeFailed) { Int(rename(temporary, path)) }
        case .named(let temporary): try file.retrying(.writeFailed) { Int(rename(temporary, path)) }
        }
    }

    /// Removes all unfinished files. A signal handler may call it: it neither waits for the lock nor allocates.
    package static func removeUnfinished() {
        _ = temporaryPaths.withLockIfAvailable { paths in for path in paths { _ = path.withCString(unlink) } }
    }

    package func flush() throws {
        try file.write(buffered)
        buffered = []
    }

    private func link(as name: String) -> Int {
        #if os(Linux)
            // AT_EMPTY_PATH spares the walk through /proc, but before Linux 6.10 it needs a privilege.
            if linkat(file.descriptor, "", AT_FDCWD, name, 0x1000) == 0 { return 0 }
        #endif
        return Int(linkat(AT_FDCWD, "/proc/self/fd/\(file.descriptor)", AT_FDCWD, name, AT_SYMLINK_FOLLOW))
    }

    private static func temporaryPath(beside path: String) -> String {
        path.folderPart + ".stroke-" + String(UInt64.random(in: 0...UInt64.max), radix: 36) + ".tmp"
    }

    #if os(Linux)
        private static let canLinkUnnamed = access("/proc/self/fd", F_OK) == 0

        private static func openUnnamed(in folder: String, mode: mode_t) -> Int32? {
            // O_TMPFILE, which Swift does not import.
            let flags = 0o2000_0000 | O_DIRECTORY | O_WRONLY | O_CLOEXEC
            let descriptor = canLinkUnnamed ? open(folder.isEmpty ? "." : folder, flags, mode) : -1
            return descriptor >= 0 ? descriptor : nil
        }
    #else
        private static func openUnnamed(in folder: String, mode: mode_t) -> Int32? { nil }
    #endif
}

extension String {
    /// The absolute path without links, if something is there.
    package var resolvedPath: String? {
        guard let resolved = realpath(self, nil) else { return nil }
        defer { free(resolved) }
        return String(cString: resolved)
    }
}
