/// An exact map between some values and integers.
struct Quantizer: Equatable {
    enum Kind: UInt8 {
        /// The integer over the divisor.
        case quotient
        /// The same, rounded to a 32-bit float.
        case singleQuotient
        /// The bits of a 32-bit float.
        case singleBits
        /// The bits of the value, which fits anything.
        case doubleBits
    }

    var kind = Kind.quotient
    var divisor: UInt64 = 1
    /// Whether negative integers are one lower, which leaves −1 for negative zero.
    var hasNegativeZero = false

    @inline(__always)
    func value(of integer: Int64) -> Double {
        // Below zero, the bits of floats run the wrong way.
        let (isNegative, folded) = (integer < 0, UInt64(bitPattern: integer ^ integer &>> 63))
        switch kind {
        case .quotient, .singleQuotient:
            let whole = hasNegativeZero && isNegative ? -Double(~integer) : Double(integer)
            let quotient = whole / Double(divisor)
            return kind == .quotient ? quotient : Double(Float(quotient))
        case .singleBits:
            return Double(Float(bitPattern: UInt32(truncatingIfNeeded: folded) | (isNegative ? 1 << 31 : 0)))
        case .doubleBits: return Double(bitPattern: folded | (isNegative ? 1 << 63 : 0))
        }
    }

    /// The integer that gives `value` back bit for bit, if there is one.
    @inline(__always)
    func integer(for value: Double) -> Int64? {
        let integer: Int64
        switch kind {
        case .quotient, .singleQuotient:
            let scaled = value * Double(divisor)
            guard abs(scaled) < 0x1p62 else { return nil }
            integer = Int64(scaled.nearestWhole) &- (hasNegativeZero && value.sign == .minus ? 1 : 0)
        case .singleBits: integer = Int64(Float(abs(value)).bitPattern) ^ (value.sign == .minus ? -1 : 0)
        case .doubleBits: integer = Int64(bitPattern: abs(value).bitPattern) ^ (value.sign == .minus ? -1 : 0)
        }
        return self.value(of: integer).bitPattern == value.bitPattern ? integer : nil
    }

    /// Replaces `integers` by those of `values`, and returns false if a value has none.
    @inline(__always)
    func quantize(_ values: ArraySlice<Double>, into integers: inout [Int64]) -> Bool {
        var fits = true
        integers = Array(unsafeUninitializedCapacity: values.count) { integers, count in
            for value in values {
                guard let integer = integer(for: value) else { return fits = false }
                integers[count] = integer
                count &+= 1
            }
        }
        return fits
    }
}

extension Quantizer {
    /// What `quantize` does for a plain quotient and integers below 2⁵¹, in a loop that takes several values at once.
    @inline(__always)
    static func quantize(_ values: ArraySlice<Double>, over divisor: Double, into integers: inout [Int64]) -> Bool {
        guard values.prefix(3).allSatisfy({ ($0 * divisor).nearestWhole / divisor == $0 }) else { return false }
        integers.removeAll(keepingCapacity: true)
        integers += repeatElement(0, count: values.count)
        return values.withUnsafeBufferPointer { values in
            integers.withUnsafeMutableBufferPointer { integers in
                // Adding this leaves the nearest integer in the low bits.
                let (shift, shiftBits) = (0x1.8p52, (0x1.8p52).bitPattern)
                var misfit: UInt64 = 0
                for index in values.indices {
                    let shifted = values[index] * divisor + shift
                    misfit |= ((shifted - shift) / divisor).bitPattern ^ values[index].bitPattern
                    misfit |= (shifted.bitPattern ^ shiftBits) &>> 52
                    integers[index] = Int64(bitPattern: shifted.bitPattern &- shiftBits)
                }
                return misfit == 0
            }
        }
    }

    /// The quotient with the smallest divisor that was found to fit: decimal, binary or any other up to 65,536.
    static func quotient(fitting values: ArraySlice<Double>) -> Quantizer? {
        let hasNegativeZero = values.contains { $0.bitPattern == 1 << 63 }
        let plain = Quantizer(hasNegativeZero: hasNegativeZero)
        var best = plain.growing(toFit: values, below: 0x1p52) { _ in 10 }
        if let best, best.divisor <= 1000 { return best }
        func consider(_ other: Quantizer?) {
            if let other, other.divisor < best?.divisor ?? .max { best = other }
        }
        let single = Quantizer(kind: .singleQuotient, hasNegativeZero: hasNegativeZero)
        let isSingle = values.allSatisfy { Double(Float($0)) == $0 }
        if isSingle { consider(single.growing(toFit: values, below: 0x1p23) { _ in 10 }) }
        guard best?.divisor ?? .max > 1000 else { return best }
        consider(plain.binary(fitting: values))
        if best?.divisor ?? .max > 1 << 16 && values.count >= 8 {
            let (start, slack) = isSingle ? (single, 0x1p-23) : (plain, 0x1p-51)
            consider(start.growing(toFit: values, below: 0x1p40, mostDivisor: 1 << 16) { $0.denominator(slack: slack) })
        }
        return best
    }

    /// Multiplies the divisor by what `factor` says for each scaled value that does not fit yet.
    @inline(__always)
    private func growing(
        toFit values: ArraySlice<Double>, below bound: Double, mostDivisor: UInt64 = powerOfTen(17),
        factor: (Double) -> UInt64
    ) -> Quantizer? {
        var grown = self
        for value in values {
            while grown.integer(for: value) == nil {
                let growth = factor(abs(value) * Double(grown.divisor))
                grown.divisor *= growth
                guard growth > 1, grown.divisor <= mostDivisor, abs(value) * Double(grown.divisor) < bound else {
                    return nil
                }
            }
        }
        return grown
    }

    private func binary(fitting values: ArraySlice<Double>) -> Quantizer? {
        var (places, largest) = (0, 0.0)
        for value in values where value != 0 {
            let lowestBit = (value.significandBitPattern | 1 << 52).trailingZeroBitCount
            places = max(places, 1075 - Int(value.exponentBitPattern) - lowestBit)
            largest = max(largest, abs(value))
        }
        guard places < 62, largest * Double(1 << places) < 0x1p60 else { return nil }
        return Quantizer(divisor: 1 << places, hasNegativeZero: hasNegativeZero)
    }
}

extension Double {
    /// The nearest whole number, without a call into the C library.
    @inline(__always) var nearestWhole: Double { abs(self) < 0x1p51 ? (self + 0x1.8p52) - 0x1.8p52 : self }

    /// The least denominator of a fraction within `slack` times this value, by continued fractions, or else 1.
    fileprivate func denominator(slack: Double) -> UInt64 {
        var (rest, previous, current) = (self - rounded(.down), 0.0, 1.0)
        while abs(self * current - (self * current).nearestWhole) > slack * self * current {
            guard rest > 0x1p-17 else { return 1 }
            let term = (1 / rest).rounded(.down)
            (rest, previous, current) = (1 / rest - term, current, term * current + previous)
            guard current <= 0x1p16 else { return 1 }
        }
        return UInt64(current)
    }
}
