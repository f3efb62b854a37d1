/// A bounds-checked cursor over borrowed UTF-8 text, and the package's one number parser.
///
/// It does not own its bytes, so it must not outlive the closure that lends them.
@usableFromInline package struct TextScanner {
    @usableFromInline package let bytes: UnsafeBufferPointer<UInt8>
    @usableFromInline package var position: Int

    @inlinable package init(_ bytes: UnsafeBufferPointer<UInt8>, position: Int = 0) {
        self.bytes = bytes
        self.position = position
    }

    package static func scanning<Result>(
        _ text: some StringProtocol, _ body: (inout TextScanner) throws -> Result
    ) rethrows -> Result {
        var text = String(text)
        return try text.withUTF8 {
            var scanner = TextScanner($0)
            return try body(&scanner)
        }
    }

    @inlinable package var isAtEnd: Bool { position >= bytes.count }

    /// The next byte, or 0 at the end.
    @inlinable package var next: UInt8 { byte(at: position) }

    @inlinable @inline(__always)
    package func byte(at index: Int) -> UInt8 {
        UInt(bitPattern: index) < UInt(bitPattern: bytes.count) ? bytes[index] : 0
    }

    /// Moves past the ASCII `character` if it is next.
    @inlinable @inline(__always) @discardableResult
    package mutating func skip(_ character: Unicode.Scalar) -> Bool {
        guard UInt32(next) == character.value else { return false }
        position &+= 1
        return true
    }

    /// Moves past `literal` if it is next.
    @inlinable package mutating func skip(literal: StaticString) -> Bool {
        let matches = literal.withUTF8Buffer { word in word.indices.allSatisfy { byte(at: position + $0) == word[$0] } }
        if matches { position += literal.utf8CodeUnitCount }
        return matches
    }

    @inlinable @inline(__always)
    package mutating func skipWhitespace() {
        while next.isWhitespace { position &+= 1 }
    }

    /// Moves past the bytes that satisfy `predicate`, and returns them.
    @inlinable @discardableResult
    package mutating func take(while predicate: (UInt8) -> Bool) -> UnsafeBufferPointer<UInt8> {
        let start = min(position, bytes.count)
        var end = start
        while end < bytes.count && predicate(bytes[end]) { end &+= 1 }
        position = end
        return UnsafeBufferPointer(rebasing: bytes[start..<end])
    }

    /// Reads a number such as `-1`, `+.5`, `2.` or `3e-2`, correctly rounded, or returns `nil` and stays put.
    ///
    /// An `e` without digits is left alone, as in `1em`. A number too large for `Double` is infinite.
    /// With `needsFraction`, a point must have digits after it.
    @inlinable @inline(__always)
    package mutating func number(point: UInt8 = UInt8(ascii: "."), needsFraction: Bool = false) -> Double? {
        let isNegative = next == UInt8(ascii: "-")
        let start = position &+ (isNegative || next == UInt8(ascii: "+") ? 1 : 0)
        var mantissa: UInt64 = 0
        var end = digits(from: start, into: &mantissa)
        var (count, decimals) = (end &- start, 0)
        if byte(at: end) == point {
            let fractionEnd = digits(from: end &+ 1, into: &mantissa)
            decimals = fractionEnd &- end &- 1
            if needsFraction && decimals == 0 { return nil }
            count &+= decimals
            end = fractionEnd
        }
        guard count > 0 else { return nil }
        let magnitude: Double
        if count > 19 || byte(at: end) | 0x20 == UInt8(ascii: "e") {
            (magnitude, end) = unusualNumber(from: start, digitsEnd: end, point: point)
        } else if count <= 15 || mantissa == 0 {
            // Both operands are exact, so the division rounds correctly.
            let whole = Double(Int64(truncatingIfNeeded: mantissa))
            magnitude = decimals == 0 ? whole : whole / Self.scale(decimals: decimals)
        } else {
            magnitude = Self.quotient(mantissa, UInt64(truncatingIfNeeded: Self.powerOfFive(decimals)) &<< decimals)
        }
        position = end
        return isNegative ? -magnitude : magnitude
    }

    /// Adds a run of digits to `value` and returns its end. Eight bytes at a time spare a branch on every digit.
    @inlinable @inline(__always)
    func digits(from start: Int, into value: inout UInt64) -> Int {
        var index = start
        while index >= 0 && index <= bytes.count &- 8 {
            let (run, count) = Self.leadingDigits(of: word(at: index))
            guard count > 0 else { return index }
            value = value &* powerOfTen(count) &+ run
            index &+= count
            if count < 8 { return index }
        }
        while byte(at: index).isDigit {
            value = value &* 10 &+ UInt64(bytes[index] & 15)
            index &+= 1
        }
        return index
    }

    @inlinable @inline(__always)
    func word(at index: Int) -> UInt64 {
        UInt64(littleEndian: UnsafeRawBufferPointer(bytes).loadUnaligned(fromByteOffset: index, as: UInt64.self))
    }

    /// The number of digits that eight bytes start with, and their value if there are any.
    @inlinable @inline(__always)
    static func leadingDigits(of word: UInt64) -> (value: UInt64, count: Int) {
        let values = word ^ 0x3030_3030_3030_3030
        let count = (((values &+ 0x7676_7676_7676_7676) | values) & 0x8080_8080_8080_8080).trailingZeroBitCount &>> 3
        return (value(ofDigits: values, count: count), count)
    }

    /// The number that the first `count` bytes of a word spell, each from 0 to 9.
    @inlinable @inline(__always)
    static func value(ofDigits digits: UInt64, count: Int) -> UInt64 {
        var sum = digits &<< (64 &- count &* 8)
        sum = (sum &* 2561) &>> 8 & 0x00ff_00ff_00ff_00ff
        sum = (sum &* 6_553_601) &>> 16 & 0x0000_ffff_0000_ffff
        return (sum &* 42_949_672_960_001) &>> 32
    }

    /// 5 to the power of up to 19. Here a switch would become a jump, which is often guessed wrong.
    @inlinable @inline(__always)
    static func powerOfFive(_ exponent: Int) -> Int64 {
        // The constants hold 5⁰ to 5³ in a byte each, 5⁰ and 5⁴ in two bytes, and 5⁰ and 5⁸ in four.
        let low = 0x7d19_0501 as Int64 &>> ((exponent & 3) &* 8) & 0xff
        let middle = 0x0271_0001 as Int64 &>> ((exponent & 4) &* 4) & 0xffff
        let high = 0x0005_f5e1_0000_0001 as Int64 &>> ((exponent & 8) &* 4) & 0xffff_ffff
        return low &* middle &* high &* (exponent < 16 ? 1 : 152_587_890_625)
    }

    /// 10 to the power of up to 19, exactly.
    @inlinable @inline(__always)
    static func scale(decimals: Int) -> Double {
        Double(bitPattern: Double(powerOfFive(decimals)).bitPattern &+ UInt64(truncatingIfNeeded: decimals) &<< 52)
    }

    /// Divides in 128 bits and keeps the remainder as a sticky bit, so that converting rounds once and correctly.
    @inlinable @inline(__always)
    static func quotient(_ dividend: UInt64, _ divisor: UInt64) -> Double {
        let (up, down) = (dividend.leadingZeroBitCount, divisor.leadingZeroBitCount)
        let top = dividend &<< up
        let (whole, remainder) = (divisor &<< down).dividingFullWidth((top &>> 2, top &<< 62))
        let scale = Double(bitPattern: UInt64(truncatingIfNeeded: 1023 &- 62 &+ down &- up) &<< 52)
        return Double(Int64(truncatingIfNeeded: whole | (remainder == 0 ? 0 : 1))) * scale
    }

    @usableFromInline @inline(never)
    func unusualNumber(from start: Int, digitsEnd: Int, point: UInt8) -> (magnitude: Double, end: Int) {
        var rest = TextScanner(bytes, position: digitsEnd)
        var end = digitsEnd
        if rest.skip("e") || rest.skip("E") {
            _ = rest.skip("-") || rest.skip("+")
            if !rest.take(while: \.isDigit).isEmpty { end = rest.position }
        }
        let text = String(unsafeUninitializedCapacity: end - start) { copy in
            copy.initialize(fromContentsOf: bytes[start..<end].lazy.map { $0 == point ? UInt8(ascii: ".") : $0 })
        }
        return (Double(text) ?? .infinity, end)
    }
}

extension Double {
    /// Parses text that is one finite number, apart from white space around it.
    package init?(text: some StringProtocol) {
        let value = TextScanner.scanning(text) { scanner -> Double? in
            scanner.skipWhitespace()
            let value = scanner.number()
            scanner.skipWhitespace()
            return scanner.isAtEnd ? value : nil
        }
        guard let value, value.isFinite else { return nil }
        self = value
    }
}

extension UInt8 {
    @inlinable package var isDigit: Bool { self &- UInt8(ascii: "0") < 10 }
    @inlinable package var isLetter: Bool { (self | 0x20) &- UInt8(ascii: "a") < 26 }
    @inlinable package var isHexDigit: Bool { isDigit || (self | 0x20) &- UInt8(ascii: "a") < 6 }
    /// Space, tab, line feed or carriage return.
    @inlinable package var isWhitespace: Bool { self <= 0x20 && (0x1_0000_2600 as UInt64) &>> UInt64(self) & 1 == 1 }
}

extension StringProtocol {
    /// The text without white space at either end.
    package var trimmed: String {
        let bytes = String(self).utf8.drop(while: \.isWhitespace)
        guard let last = bytes.lastIndex(where: { !$0.isWhitespace }) else { return "" }
        return String(decoding: bytes[...last], as: UTF8.self)
    }
}
