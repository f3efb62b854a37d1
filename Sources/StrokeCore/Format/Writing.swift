/// Settings for writers.
public struct WriteOptions: Sendable {
    /// The bounds on the output.
    public var limits = Limits()
    /// How pictures look.
    public var picture = PictureOptions()
    /// Whether data that no picture shows, such as time, counts as lost.
    package var reportsUnseenLoss = true

    /// Creates the default settings.
    public init() {}
}

/// Receives the bytes of one file from a writer.
public final class Writing {
    /// The file's header.
    public let header: Header
    /// The settings.
    public let options: WriteOptions

    package private(set) var log = DiagnosticLog()
    /// The number of bytes that have reached the destination.
    package private(set) var byteCount = 0
    /// Whether the last, small batch is being written, which is not worth a thread by itself.
    var isEnding = false
    private let destination: ([UInt8]) throws -> Void
    private let queue: OrderedQueue

    package init(
        header: Header = Header(), options: WriteOptions = WriteOptions(), jobs: Int = 1,
        destination: @escaping ([UInt8]) throws -> Void
    ) {
        self.header = header
        self.options = options
        self.destination = destination
        // Batches are large, and fresh memory is slow to touch.
        self.queue = OrderedQueue(jobs: jobs, backlog: 2)
    }

    /// Appends bytes to the file.
    public func write(_ bytes: [UInt8]) throws {
        try queue.drain()
        try deliver(bytes)
    }

    /// Runs `encode` on any core. Its bytes land in the order of the calls.
    package func write(encoding encode: @escaping @Sendable () throws -> [UInt8]) throws {
        try write(encoding: { (try encode(), ()) }, willLand: { _, _ in })
    }

    /// Does the same, and hands the bytes and a note on them to `willLand` on this thread just before they land.
    func write<Note: Sendable>(
        encoding encode: @escaping @Sendable () throws -> ([UInt8], Note),
        willLand: @escaping ([UInt8], Note) throws -> Void
    ) throws {
        try queue.submit(isLast: isEnding, encode) { [unowned self] bytes, note in
            try willLand(bytes, note)
            try deliver(bytes)
        }
    }

    /// Waits until all bytes have landed.
    package func flush() throws { try queue.drain() }

    private func deliver(_ bytes: [UInt8]) throws {
        byteCount += bytes.count
        try destination(bytes)
    }

    /// Reports a loss that ``WritableFormat/holds`` cannot express, as a whole sentence without its full stop.
    public func reportLoss(_ message: String) {
        log.add(Diagnostic(.notExported, message, severity: .loss))
    }

    /// Reports something odd that loses nothing.
    public func warn(_ code: Diagnostic.Code, _ message: String) {
        log.add(Diagnostic(code, message, severity: .warning))
    }
}
