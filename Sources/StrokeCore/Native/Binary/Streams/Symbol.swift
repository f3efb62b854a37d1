/// The size class of a number: 16 symbols stand for themselves, and four more cover each further power of two.
enum Symbol {
    /// One more than the largest context.
    static let contextCount = 1024

    static let smallLimit: UInt64 = 4096
    /// Looking a symbol up takes no branch that the processor could guess wrong.
    static let ofSmallNumbers = (0..<smallLimit).map { UInt8(of($0)) }

    @inline(__always)
    static func of(_ value: UInt64) -> Int {
        let extra = 61 &- (value | 16).leadingZeroBitCount
        return value < 16 ? Int(value) : extra &* 4 &+ 4 &+ Int(truncatingIfNeeded: value &>> extra)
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
