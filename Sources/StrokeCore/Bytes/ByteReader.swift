/// Reads little-endian binary data, and is the one place that checks its bounds.
///
/// A reader over a slice reports offsets from the start of the whole array.
package struct ByteReader: Sendable {
    private let bytes: ArraySlice<UInt8>
    package private(set) var offset: Int

    package init(_ bytes: ArraySlice<UInt8>) {
        self.bytes = bytes
        self.offset = bytes.startIndex
    }

    package init(_ bytes: [UInt8]) { self.init(bytes[...]) }

    package var remainingCount: Int { bytes.endIndex - offset }
    package var isAtEnd: Bool { offset == bytes.endIndex }
    package var rest: ArraySlice<UInt8> { bytes[offset...] }
    package var nextByte: UInt8? { isAtEnd ? nil : bytes[offset] }

    package func error(_ code: Diagnostic.Code = .malformed, _ message: String) -> Diagnostic {
        Diagnostic(code, message, at: .byte(offset))
    }

    /// Returns `count` if that many items of at least `itemSize` bytes can follow, so that it is safe to allocate.
    @inline(__always)
    package func checkedCount(_ count: some BinaryInteger, itemSize: Int = 1) throws -> Int {
        guard let exact = Int(exactly: count), exact >= 0, exact <= remainingCount / max(itemSize, 1) else {
            throw shortage(count: UInt64(clamping: count), itemSize: itemSize)
        }
        return exact
    }

    @inline(never)
    private func shortage(count: UInt64, itemSize: Int) -> Diagnostic {
        let need = itemSize > 1 ? "\(count) items of \(itemSize) bytes" : count == 1 ? "1 byte" : "\(count) bytes"
        return error(.truncated, "the data ends early: \(need) should follow, but \(remainingCount) bytes do")
    }

    package mutating func take(byteCount: some BinaryInteger) throws -> ArraySlice<UInt8> {
        let count = try checkedCount(byteCount)
        defer { offset += count }
        return bytes[offset..<offset + count]
    }

    package mutating func skip(byteCount: some BinaryInteger) throws { offset += try checkedCount(byteCount) }

    /// Returns a reader for the next bytes, and moves past them.
    package mutating func reader(byteCount: some BinaryInteger) throws -> ByteReader {
        ByteReader(try take(byteCount: byteCount))
    }

    @inline(__always)
    package mutating func read<Integer: FixedWidthInteger & BitwiseCopyable>(_: Integer.Type) throws -> Integer {
        let start = offset - bytes.startIndex
        offset += try checkedCount(MemoryLayout<Integer>.size)
        return bytes.withUnsafeBytes {
            Integer(littleEndian: $0.loadUnaligned(fromByteOffset: start, as: Integer.self))
        }
    }

    package mutating func readByte() throws -> UInt8 { try read(UInt8.self) }
    package mutating func readFloat() throws -> Float { Float(bitPattern: try read(UInt32.self)) }
    package mutating func readDouble() throws -> Double { Double(bitPattern: try read(UInt64.self)) }

    /// Reads seven bits from each byte, lowest first, while the top bit is set.
    package mutating func readVarint() throws -> UInt64 {
        var value: UInt64 = 0
        for shift in stride(from: 0, to: 64, by: 7) {
            let byte = try readByte()
            value |= UInt64(byte & 0x7f) &<< UInt64(shift)
            if byte < 0x80 { return value }
        }
        throw error(.malformed, "a variable-length integer is longer than 10 bytes")
    }
}

extension Int64 {
    /// Maps 0, −1, 1, −2… to 0, 1, 2, 3…
    @inlinable package var zigzag: UInt64 { UInt64(bitPattern: self &<< 1 ^ self &>> 63) }

    @inlinable package init(zigzag: UInt64) { self = Int64(bitPattern: zigzag &>> 1 ^ (0 &- (zigzag & 1))) }
}
