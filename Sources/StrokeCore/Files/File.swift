import StrokeSystem
import Synchronization

/// An open file descriptor, closed when the last reference goes.
package final class File: Sendable {
    package let descriptor: Int32
    package let path: String
    private let ownsDescriptor: Bool
    private let lastReadOffset = Atomic(0)

    package static let standardInput = File(descriptor: 0, path: "standard input", ownsDescriptor: false)
    package static let standardOutput = File(descriptor: 1, path: "standard output", ownsDescriptor: false)
    package static let standardError = File(descriptor: 2, path: "standard error", ownsDescriptor: false)

    package init(descriptor: Int32, path: String, ownsDescriptor: Bool = true) {
        self.descriptor = descriptor
        self.path = path
        self.ownsDescriptor = ownsDescriptor
    }

    package convenience init(path: String, flags: Int32 = O_RDONLY) throws {
        let descriptor = open(path, flags | O_CLOEXEC, 0o666)
        guard descriptor >= 0 else {
            throw Diagnostic(errno: flags == O_RDONLY ? .readFailed : .writeFailed, file: path)
        }
        self.init(descriptor: descriptor, path: path)
    }

    /// Creates a file without a name, which goes when it is closed.
    package static func temporary() throws -> File {
        let folder = FileManager.default.temporaryDirectory.path
        var template = Array("\(folder)/stroke-XXXXXX".utf8CString)
        let descriptor = mkstemp(&template)
        guard descriptor >= 0 else { throw Diagnostic(errno: .writeFailed, file: folder) }
        unlink(template)
        return File(descriptor: descriptor, path: folder)
    }

    deinit { if ownsDescriptor { close(descriptor) } }

    package var status: FileStatus? { FileStatus { fstat(descriptor, &$0) } }
    /// Where the latest read at an offset began, which shows how far a job has come.
    package var readOffset: Int { lastReadOffset.load(ordering: .relaxed) }
    package var isTerminal: Bool { isatty(descriptor) == 1 }

    /// Reads until there are `count` bytes or the file ends, at `offset` or else where the last read stopped.
    package func read(count: Int, at offset: Int? = nil) throws -> [UInt8] {
        if let offset { lastReadOffset.store(offset, ordering: .relaxed) }
        return try Array(unsafeUninitializedCapacity: count) { buffer, filled in
            guard let start = buffer.baseAddress else { return }
            while filled < count {
                let received = try retrying(.readFailed) {
                    offset.map { pread(descriptor, start + filled, count - filled, off_t($0 + filled)) }
                        ?? StrokeSystem.read(descriptor, start + filled, count - filled)
                }
                if received == 0 { return }
                filled += received
            }
        }
    }

    package func write(_ bytes: [UInt8]) throws {
        try bytes.withUnsafeBytes { buffer in
            guard let start = buffer.baseAddress else { return }
            var sent = 0
            while sent < buffer.count {
                sent += try retrying(.writeFailed) { StrokeSystem.write(descriptor, start + sent, buffer.count - sent) }
            }
        }
    }

    func truncate(to size: Int) throws {
        try retrying(.writeFailed) { Int(ftruncate(descriptor, off_t(size))) }
    }

    /// Waits until the written bytes are on the disk.
    package func synchronize() throws {
        #if canImport(Darwin)
            // Apple's fsync stops at the drive's cache.
            if fcntl(descriptor, F_FULLFSYNC) == 0 { return }
        #endif
        try retrying(.writeFailed) { Int(fsync(descriptor)) }
    }

    /// Repeats a system call that a signal interrupts, and throws if it fails.
    @discardableResult
    package func retrying(_ code: Diagnostic.Code, _ call: () -> Int) throws -> Int {
        while true {
            let result = call()
            if result >= 0 { return result }
            guard errno == EINTR else { throw Diagnostic(errno: code, file: path) }
        }
    }
}

/// What the system knows of a file.
package struct FileStatus: Sendable {
    /// The same for every path that leads to one file.
    package struct Identity: Hashable, Sendable {
        let device: UInt64
        let inode: UInt64
    }

    package let identity: Identity
    package let size: Int
    package let mode: mode_t
    package let owner: (user: uid_t, group: gid_t)
    /// Seconds since 1970.
    package let modified: Double

    /// Follows links, and is `nil` if nothing is there.
    package init?(path: String) { self.init { stat(path, &$0) } }

    fileprivate init?(_ query: (inout stat) -> Int32) {
        var status = stat()
        guard query(&status) == 0 else { return nil }
        identity = Identity(device: UInt64(truncatingIfNeeded: status.st_dev), inode: UInt64(status.st_ino))
        size = Int(status.st_size)
        mode = status.st_mode
        owner = (status.st_uid, status.st_gid)
        #if canImport(Darwin)
            let time = status.st_mtimespec
        #else
            let time = status.st_mtim
        #endif
        modified = Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }

    package var isFolder: Bool { mode & S_IFMT == S_IFDIR }
    package var isRegular: Bool { mode & S_IFMT == S_IFREG }
}

extension Diagnostic {
    /// Describes the system call that has just failed.
    package init(errno code: Code, file: String) {
        self.init(code, String(cString: strerror(errno)))
        self.file = file
    }
}
