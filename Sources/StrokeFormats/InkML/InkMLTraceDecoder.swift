/// Turns the text of a trace into rows of numbers.
struct InkMLTraceDecoder {
    /// What one channel remembers between points. A prefix holds until the next one.
    private struct Coder {
        var order = 0
        var value = 0.0
        var step = 0.0
        var acceleration = 0.0

        mutating func advance(by number: Double?) {
            switch order {
            case 0:
                let next = number ?? value
                (step, value) = (next - value, next)
                return
            case 1: step = number ?? step
            default:
                acceleration = number ?? acceleration
                step = Self.sum(step, acceleration)
            }
            value = Self.sum(value, step)
        }

        /// Adds decimals without gathering the error of their binary form.
        private static func sum(_ a: Double, _ b: Double) -> Double {
            let sum = a + b
            guard sum != sum.rounded(.towardZero) else { return sum }
            let short = sum.rounded(steps: 1e9)
            return abs(short - sum) <= 2 * max(a.ulp, b.ulp) ? short : sum
        }
    }

    /// The number of values in each row, which may differ from the number of declared channels.
    private(set) var width = 0
    private(set) var rowCount = 0
    private var values: [Double] = []

    func column(_ index: Int) -> [Double] { values.column(index, of: width, rows: rowCount) }

    mutating func decode(_ text: XMLText, channels: [InkMLChannel], limits: Limits) throws {
        // A value and its separator take two bytes. Longer traces go the general way, which grows as it needs to.
        let room = min(text.bytes.count / 2 + 1, 1 << 23)
        if values.count < room { values = Array(repeating: 0, count: max(room, 2 * values.count)) }
        rowCount = 0
        if !decodePlain(text.scanner) { try decodeAny(text.scanner, channels: channels, limits: limits) }
        // The 2004 draft has no commas, and some tools write "x,y x,y".
        if rowCount == 1 && width > channels.count && width % channels.count == 0 {
            (rowCount, width) = (width / channels.count, channels.count)
        }
        guard width <= InkMLContexts.channelLimit, width >= 2 || rowCount == 0 else {
            throw Diagnostic(.malformed, "a point of a trace has \(width) values for \(channels.count) channels")
        }
    }

    /// Reads equal rows of absolute numbers, which nearly all data sets hold, or gives up.
    private mutating func decodePlain(_ start: TextScanner) -> Bool {
        let shape: (width: Int, rows: Int)? = values.withUnsafeMutableBufferPointer { values in
            var (scanner, count, rowStart, width, rows) = (start, 0, 0, 0, 0)
            scanner.skipWhitespace()
            while count < values.count, let value = scanner.number() {
                values[count] = value
                count &+= 1
                scanner.skipWhitespace()
                guard scanner.skip(",") || scanner.isAtEnd else { continue }
                if rows == 0 { width = count }
                guard count &- rowStart == width, width > 1 else { return nil }
                (rowStart, rows) = (count, rows &+ 1)
                scanner.skipWhitespace()
            }
            return scanner.isAtEnd ? (width, rows) : nil
        }
        if let shape { (width, rowCount) = shape }
        return shape != nil
    }

    private mutating func decodeAny(_ start: TextScanner, channels: [InkMLChannel], limits: Limits) throws {
        let required = channels.count { !$0.isIntermittent }
        var (scanner, firstCount) = (start, 0)
        while try Self.token(&scanner) != nil { firstCount += 1 }
        let hasCommas = !scanner.isAtEnd
        // Where commas are missing or misplaced, only the number of channels tells the points apart.
        let isCounted = hasCommas ? firstCount == 1 : firstCount > channels.count && firstCount % channels.count == 0
        width = isCounted ? Self.swappedWidth(start) ?? channels.count : firstCount
        if width >= required { width = max(width, channels.count) }
        guard width <= InkMLContexts.channelLimit else { return }

        var coders = (0..<width).map { Coder(value: $0 < channels.count ? channels[$0].defaultValue : 0) }
        scanner = start
        while !scanner.isAtEnd {
            var index = 0
            while !(isCounted && index == width), let token = try Self.token(&scanner) {
                guard index < width else { throw unevenPoint() }
                if let order = token.order { coders[index].order = order }
                if !token.isUnknown {
                    coders[index].advance(by: token.number)
                } else if rowCount == 0 && index < 2 {
                    throw Diagnostic(.invalidValue, "a trace starts at an unknown position")
                }
                index += 1
                if isCounted { scanner.skip(",") }
            }
            scanner.skip(",")
            guard index > 0 else { continue }
            guard index >= min(required, width), index >= 2 else { throw unevenPoint() }
            try limits.check(\.samples, rowCount * max(width / 8, 1))
            if values.count < (rowCount + 1) * width { values += repeatElement(0, count: values.count + width) }
            for column in 0..<width { values[rowCount * width + column] = coders[column].value }
            rowCount += 1
        }
    }

    private func unevenPoint() -> Diagnostic {
        Diagnostic(.raggedColumns, "point \(rowCount + 1) of a trace does not have \(width) values")
    }

    /// The number of values in the first point of "x,y,t x,y,t".
    private static func swappedWidth(_ start: TextScanner) -> Int? {
        var scanner = start
        scanner.skipWhitespace()
        let word = scanner.take { !$0.isWhitespace }
        let commas = word.count { $0 == UInt8(ascii: ",") }
        return commas > 0 && word.last != UInt8(ascii: ",") && !scanner.isAtEnd ? commas + 1 : nil
    }

    /// Reads one value, or returns `nil` before a comma and at the end. Its number is `nil` for `*` and `?`.
    @inline(__always)
    private static func token(_ scanner: inout TextScanner) throws -> (order: Int?, number: Double?, isUnknown: Bool)? {
        scanner.skipWhitespace()
        if scanner.isAtEnd || scanner.next == UInt8(ascii: ",") { return nil }
        let order: Int? = scanner.skip("'") ? 1 : scanner.skip("\"") ? 2 : scanner.skip("!") ? 0 : nil
        if let number = scanner.number() { return (order, number, false) }
        let start = scanner.position
        scanner.skipWhitespace()
        if scanner.skip("T") { return (0, 1, false) }
        if scanner.skip("F") { return (0, 0, false) }
        if scanner.skip("*") { return (order, nil, false) }
        if scanner.skip("?") { return (order, nil, true) }
        let sign: Double = scanner.skip("-") ? -1 : 1
        scanner.skipWhitespace()
        if let number = scanner.number() { return (order, sign * number, false) }
        if scanner.skip("#") {
            let digits = scanner.take { $0.isHexDigit }
            if let number = UInt64(String(decoding: digits, as: UTF8.self), radix: 16) {
                return (order, sign * Double(number), false)
            }
        }
        let found = String(decoding: scanner.bytes.dropFirst(start).prefix(12), as: UTF8.self)
        throw Diagnostic(.invalidValue, "expected a number in a trace, found \(found.quoted)")
    }
}
