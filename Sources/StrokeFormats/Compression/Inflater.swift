import CZlib

/// Inflates one zlib stream piece by piece.
final class Inflater {
    enum Framing: Int32 {
        case raw = -15
        case gzip = 31
    }

    /// zlib keeps the address of its stream, so the stream must not move.
    private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    private(set) var hasEnded = false

    init(_ framing: Framing) {
        stream.initialize(to: z_stream())
        inflateInit2_(stream, framing.rawValue, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
    }

    deinit {
        inflateEnd(stream)
        stream.deallocate()
    }

    func restart() {
        inflateReset(stream)
        hasEnded = false
    }

    /// Returns up to `count` bytes, and drops what it has used from `source`. It returns none when it needs more.
    func inflate(_ source: inout ArraySlice<UInt8>, count: Int) throws -> [UInt8] {
        var status = Z_OK
        let offered = min(source.count, 1 << 30)
        let bytes = [UInt8](unsafeUninitializedCapacity: count) { output, filled in
            source.withUnsafeBufferPointer { input in
                stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
                stream.pointee.avail_in = uInt(offered)
                stream.pointee.next_out = output.baseAddress
                stream.pointee.avail_out = uInt(count)
                status = CZlib.inflate(stream, Z_NO_FLUSH)
                filled = count - Int(stream.pointee.avail_out)
            }
        }
        source = source.dropFirst(offered - Int(stream.pointee.avail_in))
        hasEnded = status == Z_STREAM_END
        // zlib repeats an error on the next call, so the bytes before the damage can be handed over first.
        guard status == Z_OK || status == Z_BUF_ERROR || hasEnded || !bytes.isEmpty else {
            let cause = stream.pointee.msg.map { String(cString: $0) } ?? "status \(status)"
            let code: Diagnostic.Code = cause.hasSuffix("check") ? .checksumMismatch : .malformed
            throw Diagnostic(code, "the compressed data is damaged: \(cause)")
        }
        return bytes
    }
}

extension Limits {
    func checkInflation(from compressed: Int, to inflated: Int) throws {
        try check(\.inflatedBytes, inflated)
        try check(\.expansion, (inflated - 256 << 20) / max(compressed, 1))
    }
}
