extension JSONReader {
    package mutating func readString() throws -> String {
        try expect(.string)
        position += 1
        let run = plainRun()
        if scanner.skip("\"") { return try text(from: run) }
        var bytes = Array(run)
        while !scanner.skip("\"") {
            bytes += try readEscape().utf8
            bytes += plainRun()
        }
        return try bytes.withUnsafeBufferPointer(text)
    }

    /// Moves past a string without decoding it, so half of a surrogate pair does no harm here.
    mutating func skipString() throws {
        position += 1
        _ = plainRun()
        while !scanner.skip("\"") {
            _ = try readEscapedUnit()
            _ = plainRun()
        }
    }

    private mutating func plainRun() -> UnsafeBufferPointer<UInt8> {
        let start = position
        // Eight bytes at a time, up to the first quotation mark, backslash or control character.
        while position <= scanner.bytes.count &- 8 {
            let (word, ones) = (scanner.word(at: position), 0x0101_0101_0101_0101 as UInt64)
            let (quotes, backslashes) = (word ^ (ones &* 0x22), word ^ (ones &* 0x5c))
            let stops = ((quotes &- ones) | (backslashes &- ones) | (word &- ones &* 0x20)) & ~word & (ones &* 0x80)
            position &+= stops.trailingZeroBitCount &>> 3
            if stops != 0 { return UnsafeBufferPointer(rebasing: scanner.bytes[start..<position]) }
        }
        scanner.take { $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\") && $0 >= 0x20 }
        return UnsafeBufferPointer(rebasing: scanner.bytes[start..<position])
    }

    @inline(__always)
    private func text(from bytes: UnsafeBufferPointer<UInt8>) throws -> String {
        // The validating initializer is generic and slow, and ASCII needs no validation.
        if bytes.reduce(0, |) < 0x80 { return String(decoding: bytes, as: UTF8.self) }
        guard let text = String(validating: bytes, as: UTF8.self) else {
            throw error(.malformed, "a string is not UTF-8; save the file as UTF-8")
        }
        return text
    }

    private mutating func readEscape() throws -> Unicode.Scalar {
        let unit = try readEscapedUnit()
        if let scalar = Unicode.Scalar(unit) { return scalar }
        if unit < 0xdc00, scanner.next == UInt8(ascii: "\\") || scanner.isAtEnd {
            let low = try readEscapedUnit()
            if (0xdc00..<0xe000).contains(low),
                let scalar = Unicode.Scalar(0x10000 + (unit & 0x3ff) << 10 + low & 0x3ff)
            {
                return scalar
            }
        }
        throw error(.malformed, "a string holds half of a surrogate pair")
    }

    private mutating func readEscapedUnit() throws -> UInt32 {
        guard scanner.skip("\\") else { throw unexpected("the closing quotation mark") }
        guard scanner.skip("u") else {
            guard
                let (_, meaning) = zip("\"\\/bfnrt".utf8, "\"\\/\u{8}\u{c}\n\r\t".utf8).first(where: {
                    $0.0 == scanner.next
                })
            else { throw unexpected("an escape such as \\n") }
            position += 1
            return UInt32(meaning)
        }
        var unit: UInt32 = 0
        for _ in 0..<4 {
            guard let digit = Character(Unicode.Scalar(scanner.next)).hexDigitValue else {
                throw unexpected("a hexadecimal digit")
            }
            unit = unit << 4 | UInt32(digit)
            position += 1
        }
        return unit
    }
}
