/// The size class of a number: 16 symbols stand for themselves, and four more cover each further power of two.
enum Symbol {
    /// One more than the largest context.
    static let contextCount = 1024

    @inline(__always)
    static func of(_ value: UInt64) -> Int {
        guard value < 1 << 53 else {
            return (61 &- value.leadingZeroBitCount) &* 4 &+ 4 &+ Int(value &>> UInt64(61 &- value.leadingZeroBitCount))
        }
        // A float's exponent and next two bits are the size class, and finding them takes no branch.
        let small = Int(truncatingIfNeeded: value)
        let large = Int(truncatingIfNeeded: Double(small | 1).bitPattern &>> 50) &- 4 &* 1023
        return small < 16 ? small : large
    }

    /// The number of low bits that follow the symbol as they are.
    @inline(__always)
    static func extraBitCount(_ symbol: Int) -> Int { symbol < 16 ? 0 : symbol &>> 2 &- 2 }

    /// The least number that has the symbol.
    @inline(__always)
    static func base(_ symbol: Int) -> UInt64 {
        UInt64(truncatingIfNeeded: symbol < 16 ? symbol : 4 | symbol & 3) &<< extraBitCount(symbol)
    }

    /// A running mean of recent symbols, times four, which chooses the table for the next one.
    @inline(__always)
    static func context(after context: Int, symbol: Int) -> Int { context &>> 1 &+ symbol &* 2 }

    /// A long stream is cut into four lanes, which a processor decodes side by side.
    static func laneCount(forStreamOf count: Int) -> Int { count < 512 ? 1 : 4 }

    /// A stream this short is bare varints, without a byte that tells its coding.
    static let bareCount = 4
}
