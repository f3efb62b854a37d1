extension ByteBuffer {
    /// Appends some of the buffer's own bytes again.
    @inlinable package mutating func append(copyOf range: Range<Int>) {
        precondition(range.lowerBound >= 0 && range.upperBound <= count)
        let end = reserve(range.count)
        end.initialize(from: storage + range.lowerBound, count: range.count)
        count &+= range.count
    }

    /// Lends the bytes without copying them.
    package func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) throws -> Result) rethrows -> Result {
        try body(UnsafeBufferPointer(start: storage, count: count))
    }
}
