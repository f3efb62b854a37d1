extension ByteBuffer {
    package mutating func append(integer: Int) {
        append(scaled: UInt64(integer.magnitude), decimals: 0, isNegative: integer < 0)
    }

    /// Appends `value` rounded to at most `decimals` places, from 0 to 15, without trailing zeros.
    ///
    /// A value too large for fixed-point digits is written in full. NaN is written as 0, and infinities are clamped.
    @inlinable @inline(__always)
    package mutating func append(_ value: Double, decimals: Int) {
        let scaled = abs(value) * Double(Int64(truncatingIfNeeded: powerOfTen(decimals))) + 0.5
        guard scaled < 0x1p53 else { return append(clamping: value) }
        let digits = UInt64(truncatingIfNeeded: Int64(scaled))
        append(scaled: digits, decimals: decimals, isNegative: value < 0 && digits != 0)
    }

    @usableFromInline mutating func append(clamping value: Double) {
        append(exactly: value.isNaN ? 0 : max(-.greatestFiniteMagnitude, min(value, .greatestFiniteMagnitude)))
    }

    /// Appends the shortest digits that read back as exactly `value`, which must be finite.
    package mutating func append(exactly value: Double) {
        let magnitude = abs(value)
        if magnitude < 1e15 {
            let whole = Int64(magnitude)
            if Double(whole) == magnitude {
                // JSON readers take "-0" for the integer 0 and lose its sign.
                if whole == 0 && value.sign == .minus { return append("-0.0") }
                return append(scaled: UInt64(whole), decimals: 0, isNegative: value < 0)
            }
            if magnitude >= 1e-3, let (digits, decimals) = shortestDecimal(of: magnitude, whole: UInt64(whole)) {
                return append(scaled: digits, decimals: decimals, isNegative: value < 0)
            }
        }
        append(raw: value.description)
    }

    /// Tries 15, 16 and 17 significant digits in exact integer arithmetic. Any shorter form is the first with zeros.
    private func shortestDecimal(of magnitude: Double, whole: UInt64) -> (UInt64, Int)? {
        let significand = magnitude.significandBitPattern | 1 << 52
        let shift = UInt64(1075 - magnitude.exponentBitPattern)
        let leading = whole > 0 ? digitCount(whole) : magnitude >= 0.1 ? 0 : magnitude >= 0.01 ? -1 : -2
        for decimals in 15 - leading...17 - leading {
            let scale = powerOfTen(decimals)
            let product = significand.multipliedFullWidth(by: scale)
            let (unit, digits) = (1 &<< shift as UInt64, product.high &<< (64 - shift) | product.low &>> shift)
            let remainder = product.low & (unit - 1)
            let roundsUp = 2 * remainder + (digits & 1) > unit
            if 2 * (roundsUp ? unit - remainder : remainder) < scale { return (digits + (roundsUp ? 1 : 0), decimals) }
        }
        return nil
    }

    /// Appends the first two or all four of `values` as `append(_:decimals:)` does, with spaces between. The processor
    /// can then work on them side by side.
    @inlinable @inline(__always)
    package mutating func append(_ values: SIMD4<Double>, count valueCount: Int, decimals: Int) {
        let scale = Double(Int64(truncatingIfNeeded: powerOfTen(decimals)))
        let (a, b, c, d) = (abs(values[0]), abs(values[1]), abs(values[2]), abs(values[3]))
        guard (a + b + c + d) * scale < 99_999_999, decimals < 8 else {
            return append(slowly: values, count: valueCount, decimals: decimals)
        }
        let start = reserve(64)
        var end = start
        @inline(__always) func write(_ value: Double) {
            let digits = UInt64(truncatingIfNeeded: Int64(abs(value) * scale + 0.5))
            end = Self.writeShort(digits, decimals: decimals, isNegative: value < 0 && digits != 0, at: end)
            end.pointee = UInt8(ascii: " ")
            end += 1
        }
        write(values[0])
        write(values[1])
        if valueCount == 4 {
            write(values[2])
            write(values[3])
        }
        count &+= end - start &- 1
    }

    @usableFromInline @inline(never)
    mutating func append(slowly values: SIMD4<Double>, count: Int, decimals: Int) {
        for index in 0..<count {
            if index > 0 { append(" ") }
            append(values[index], decimals: decimals)
        }
    }

    /// Appends `scaled` with a point before its last `decimals` digits, without trailing zeros after the point.
    @inlinable @inline(__always)
    mutating func append(scaled: UInt64, decimals: Int, isNegative: Bool) {
        let start = reserve(64)
        if scaled < 100_000_000 && decimals < 8 {
            count &+= Self.writeShort(scaled, decimals: decimals, isNegative: isNegative, at: start) - start
        } else {
            start.pointee = UInt8(ascii: "-")
            count &+= Self.writeLong(scaled, decimals: decimals, at: start + (isNegative ? 1 : 0)) - start
        }
    }

    /// Writes at most 10 bytes of text, but may touch 17, and returns the text's end.
    @inlinable @inline(__always)
    static func writeShort(
        _ scaled: UInt64, decimals: Int, isNegative: Bool, at start: UnsafeMutablePointer<UInt8>
    ) -> UnsafeMutablePointer<UInt8> {
        start.pointee = UInt8(ascii: "-")
        var end = start + (isNegative ? 1 : 0)
        let digits = eightDigits(scaled)
        let leadingZeros = min(digits.trailingZeroBitCount &>> 3, 7 &- decimals)
        let fractionCount = max(decimals &- digits.leadingZeroBitCount &>> 3, 0)
        let text = digits | 0x3030_3030_3030_3030
        UnsafeMutableRawPointer(end).storeBytes(of: (text &>> (leadingZeros &* 8)).littleEndian, as: UInt64.self)
        end += 8 &- decimals &- leadingZeros
        let fraction = text &>> (56 &- decimals &* 8) & ~0xff | UInt64(UInt8(ascii: "."))
        UnsafeMutableRawPointer(end).storeBytes(of: fraction.littleEndian, as: UInt64.self)
        return end + (fractionCount &+ (fractionCount > 0 ? 1 : 0))
    }

    @usableFromInline
    static func writeLong(
        _ scaled: UInt64, decimals: Int, at start: UnsafeMutablePointer<UInt8>
    ) -> UnsafeMutablePointer<UInt8> {
        withUnsafeTemporaryAllocation(of: UInt64.self, capacity: 6) { words in
            words.initialize(repeating: 0)
            words[0] = (eightDigits(scaled / 10_000_000_000_000_000) | 0x3030_3030_3030_3030).littleEndian
            words[1] = (eightDigits(scaled / 100_000_000 % 100_000_000) | 0x3030_3030_3030_3030).littleEndian
            words[2] = (eightDigits(scaled % 100_000_000) | 0x3030_3030_3030_3030).littleEndian
            let text = UnsafeRawBufferPointer(words)
            let (point, wholeCount) = (24 - decimals, max(digitCount(scaled) - decimals, 1))
            var last = 24
            while last > point && text[last - 1] == UInt8(ascii: "0") { last -= 1 }
            // Copies of a fixed size are inlined, and the buffer has room for their excess.
            let source = text.baseAddress.unsafelyUnwrapped
            UnsafeMutableRawPointer(start).copyMemory(from: source + point - wholeCount, byteCount: 24)
            guard last > point else { return start + wholeCount }
            start[wholeCount] = UInt8(ascii: ".")
            UnsafeMutableRawPointer(start + wholeCount + 1).copyMemory(from: source + point, byteCount: 24)
            return start + wholeCount + 1 + last - point
        }
    }
}

/// Spreads a number below 10⁸ over eight bytes, one digit in each and the first digit lowest.
@inlinable @inline(__always)
func eightDigits(_ value: UInt64) -> UInt64 {
    let fours = value / 10_000 | (value % 10_000) &<< 32
    let highTwos = (fours &* 10_486) &>> 20 & 0x0000_007f_0000_007f
    let twos = highTwos | (fours &- highTwos &* 100) &<< 16
    let highOnes = (twos &* 103) &>> 10 & 0x000f_000f_000f_000f
    return highOnes | (twos &- highOnes &* 10) &<< 8
}

private func digitCount(_ value: UInt64) -> Int {
    let estimate = ((64 - value.leadingZeroBitCount) * 1233) >> 12
    return estimate + (value >= powerOfTen(estimate) ? 1 : 0)
}

/// 10 to the power of 0 to 19. The compiler turns the switch into a table.
@inlinable @inline(__always)
package func powerOfTen(_ exponent: Int) -> UInt64 {
    switch exponent {
    case 0: 1
    case 1: 10
    case 2: 100
    case 3: 1000
    case 4: 10_000
    case 5: 100_000
    case 6: 1_000_000
    case 7: 10_000_000
    case 8: 100_000_000
    case 9: 1_000_000_000
    case 10: 10_000_000_000
    case 11: 100_000_000_000
    case 12: 1_000_000_000_000
    case 13: 10_000_000_000_000
    case 14: 100_000_000_000_000
    case 15: 1_000_000_000_000_000
    case 16: 10_000_000_000_000_000
    case 17: 100_000_000_000_000_000
    case 18: 1_000_000_000_000_000_000
    default: 10_000_000_000_000_000_000
    }
}

extension Double {
    /// The shortest digits that read back as this finite value.
    package var digits: String {
        var buffer = ByteBuffer(capacity: 64)
        buffer.append(exactly: self)
        return buffer.text
    }
}
