/// Bytes that any thread can read at any offset, in memory or in a file.
package enum ByteStore: Sendable {
    case memory([UInt8])
    case file(File, size: Int)

    package var count: Int {
        switch self {
        case .memory(let bytes): bytes.count
        case .file(_, let size): size
        }
    }

    /// Returns up to `length` bytes from `offset`, and fewer only at the end.
    package func read(at offset: Int, count length: Int) throws -> [UInt8] {
        guard offset >= 0, offset < count else { return [] }
        let length = min(length, count - offset)
        switch self {
        case .memory(let bytes): return length == bytes.count ? bytes : Array(bytes[offset..<offset + length])
        case .file(let file, _): return try file.read(count: length, at: offset)
        }
    }
}
