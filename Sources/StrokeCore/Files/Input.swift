/// The bytes of one file, pipe or array, read from front to back.
public final class Input {
    /// The path of the file, if there is one.
    public let name: String?

    /// All the bytes, if they can be reached without reading through them.
    private var store: ByteStore?
    /// Gives about as many bytes as it is asked for, and none at the end.
    private let pull: (Int) throws -> [UInt8]
    private var buffered: [UInt8] = []
    /// The number of bytes that have been read.
    package private(set) var offset = 0

    package init(name: String?, pull: @escaping (Int) throws -> [UInt8]) {
        self.name = name
        self.pull = pull
    }

    package convenience init(_ store: ByteStore, name: String? = nil) {
        var position = 0
        self.init(name: name) { count in
            let bytes = try store.read(at: position, count: count)
            position += bytes.count
            return bytes
        }
        self.store = store
    }

    package convenience init(_ file: File) {
        // Standard input may have been read from already, so it is never taken from its start.
        if file !== File.standardInput, let status = file.status, status.isRegular, status.size > 0 {
            self.init(.file(file, size: status.size), name: file.path)
        } else {
            self.init(name: file.path) { try file.read(count: $0) }
        }
    }

    /// The number of bytes in all, if it is known before they are read.
    package var size: Int? { store?.count }

    /// Returns the next `count` bytes without consuming them, and fewer only at the end.
    package func peek(count: Int) throws -> [UInt8] {
        try fill(to: count)
        return buffered.count <= count ? buffered : Array(buffered[..<count])
    }

    /// Returns the next `count` bytes, and fewer only at the end.
    public func read(count: Int) throws -> [UInt8] {
        let bytes = try peek(count: count)
        buffered = Array(buffered[bytes.count...])
        offset += bytes.count
        return bytes
    }

    /// Returns whatever comes next, up to about `count` bytes, and none only at the end.
    func readSome(count: Int) throws -> [UInt8] {
        if buffered.isEmpty { buffered = try pull(count) }
        return try read(count: buffered.count)
    }

    /// Returns the rest of the input.
    ///
    /// - Throws: `limit-exceeded` if that is more than ``Limits/bytes``.
    public func readToEnd(within limits: Limits) throws -> [UInt8] {
        if let store {
            try limits.check(\.bytes, store.count - offset)
            if buffered.count < store.count - offset { return try store.read(at: offset, count: store.count) }
        }
        let bytes = try read(count: min(limits.bytes, .max - 1) + 1)
        try limits.check(\.bytes, bytes.count)
        return bytes
    }

    /// Returns the rest of the input for reading in any order. A long pipe is copied to a temporary file.
    package func makeStore() throws -> ByteStore {
        if let store, offset == 0 { return buffered.count == store.count ? .memory(buffered) : store }
        let memoryLimit = 8 << 20
        var bytes = try read(count: memoryLimit)
        guard bytes.count == memoryLimit else { return .memory(bytes) }
        var size = 0
        let file = try File.temporary()
        while !bytes.isEmpty {
            try file.write(bytes)
            size += bytes.count
            bytes = try read(count: 1 << 20)
        }
        return .file(file, size: size)
    }

    package func probe() throws -> Probe {
        let head = try peek(count: Probe.size)
        return Probe(head: head, isWholeFile: head.count < Probe.size)
    }

    private func fill(to count: Int) throws {
        while buffered.count < count {
            let more = try pull(min(count - buffered.count, 1 << 20))
            if more.isEmpty { return }
            if buffered.isEmpty { buffered = more } else { buffered += more }
        }
    }
}
