import StrokeSystem

/// A growing run of output bytes, without the uniqueness check that `Array` makes on every append.
@usableFromInline package struct ByteBuffer: ~Copyable {
    @usableFromInline var storage: UnsafeMutablePointer<UInt8>
    @usableFromInline var capacity: Int
    @usableFromInline package internal(set) var count = 0

    package init(capacity: Int = 4096) {
        self.capacity = max(capacity, 64)
        storage = .allocate(capacity: self.capacity)
    }

    deinit { storage.deallocate() }

    package var bytes: [UInt8] { Array(UnsafeBufferPointer(start: storage, count: count)) }
    package var text: String { String(decoding: UnsafeBufferPointer(start: storage, count: count), as: UTF8.self) }

    package mutating func removeAll() { count = 0 }

    /// Returns the end of the buffer, with room for `extra` bytes after it.
    @inlinable @inline(__always)
    mutating func reserve(_ extra: Int) -> UnsafeMutablePointer<UInt8> {
        if capacity &- count < extra { grow(by: extra) }
        return storage + count
    }

    @usableFromInline mutating func grow(by extra: Int) {
        capacity = max(capacity * 2, count + extra)
        let larger = UnsafeMutablePointer<UInt8>.allocate(capacity: capacity)
        larger.moveInitialize(from: storage, count: count)
        storage.deallocate()
        storage = larger
    }

    @inlinable @inline(__always)
    package mutating func append(byte: UInt8) {
        reserve(1).pointee = byte
        count &+= 1
    }

    @inlinable @inline(__always)
    package mutating func append(_ literal: StaticString) {
        literal.withUTF8Buffer { append(bytes: $0) }
    }

    @inlinable @inline(__always)
    package mutating func append(bytes: UnsafeBufferPointer<UInt8>) {
        guard let start = bytes.baseAddress else { return }
        reserve(bytes.count).initialize(from: start, count: bytes.count)
        count &+= bytes.count
    }

    package mutating func append(bytes: [UInt8]) { bytes.withUnsafeBufferPointer { append(bytes: $0) } }
    package mutating func append(bytes: ArraySlice<UInt8>) { bytes.withUnsafeBufferPointer { append(bytes: $0) } }

    /// Appends text as it is. Users' text needs `append(jsonString:)` or `append(xmlText:)`.
    package mutating func append(raw text: String) {
        var text = text
        text.withUTF8 { append(bytes: $0) }
    }

    @inlinable package mutating func append(littleEndian value: some FixedWidthInteger & BitwiseCopyable) {
        withUnsafeBytes(of: value.littleEndian) { append(bytes: $0.assumingMemoryBound(to: UInt8.self)) }
    }

    package mutating func append(varint: UInt64) {
        var rest = varint
        while rest >= 0x80 {
            append(byte: UInt8(truncatingIfNeeded: rest) | 0x80)
            rest >>= 7
        }
        append(byte: UInt8(rest))
    }

    /// Appends text for XML content or a quoted attribute. Characters that XML forbids become U+FFFD.
    ///
    /// - Returns: Whether every character could be kept.
    @discardableResult
    package mutating func append(xmlText text: String) -> Bool {
        var isIntact = true
        for scalar in text.unicodeScalars {
            switch scalar {
            case "&": append("&amp;")
            case "<": append("&lt;")
            case ">": append("&gt;")
            case "\"": append("&quot;")
            case "'", "\t", "\n", "\r": append(raw: "&#\(scalar.value);")
            case "\0"..<" ", "\u{fffe}", "\u{ffff}":
                append("\u{fffd}")
                isIntact = false
            default: for byte in scalar.utf8 { append(byte: byte) }
            }
        }
        return isIntact
    }
}
