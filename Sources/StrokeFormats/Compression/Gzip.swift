import CZlib

package enum Gzip {
    private static let magic: [UInt8] = [0x1f, 0x8b, 8]

    /// Returns the inflated content of `input` if it is gzip, and otherwise `input` itself.
    package static func opening(_ input: Input, limits: Limits) throws -> Input {
        guard try input.peek(count: magic.count) == magic else { return input }
        let inflater = Inflater(.gzip)
        var (source, total) = (ArraySlice<UInt8>(), 0)
        return Input(name: input.name) { count in
            while true {
                if source.isEmpty { source = try input.read(count: 64 << 10)[...] }
                if inflater.hasEnded {
                    // Further members follow where files were joined, and zeros where a file was padded.
                    let wasAtEnd = source.isEmpty
                    source = source.drop { $0 == 0 }
                    if wasAtEnd { return [] }
                    if source.isEmpty { continue }
                    inflater.restart()
                }
                let wasAtEnd = source.isEmpty
                let bytes = try inflater.inflate(&source, count: count)
                total += bytes.count
                try limits.checkInflation(from: input.offset - source.count, to: total)
                if !bytes.isEmpty { return bytes }
                if wasAtEnd && !inflater.hasEnded {
                    throw Diagnostic(.truncated, "the gzip data ends early", at: .byte(total))
                }
            }
        }
    }

    package static func inflate(_ bytes: [UInt8], limits: Limits = Limits()) throws -> [UInt8] {
        try opening(Input(.memory(bytes)), limits: limits).readToEnd(within: limits)
    }

    /// Returns one gzip member, without a name or time. Several in a row make a valid file too.
    package static func compress(_ bytes: [UInt8]) -> [UInt8] {
        var stream = z_stream()
        return withUnsafeMutablePointer(to: &stream) { stream in
            deflateInit2_(
                stream, 3, Z_DEFLATED, Inflater.Framing.gzip.rawValue, 8, Z_DEFAULT_STRATEGY, ZLIB_VERSION,
                Int32(MemoryLayout<z_stream>.size))
            defer { deflateEnd(stream) }
            let capacity = Int(deflateBound(stream, uLong(bytes.count)))
            return [UInt8](unsafeUninitializedCapacity: capacity) { output, filled in
                bytes.withUnsafeBufferPointer { input in
                    stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
                    stream.pointee.next_out = output.baseAddress
                    // zlib counts in 32 bits.
                    var status = Z_OK
                    while status == Z_OK {
                        let remaining = input.count - Int(stream.pointee.total_in)
                        stream.pointee.avail_in = uInt(clamping: remaining)
                        stream.pointee.avail_out = uInt(clamping: capacity - Int(stream.pointee.total_out))
                        status = deflate(stream, remaining > uInt.max ? Z_NO_FLUSH : Z_FINISH)
                    }
                    filled = Int(stream.pointee.total_out)
                }
            }
        }
    }
}
