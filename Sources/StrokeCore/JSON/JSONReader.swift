/// The package's one JSON reader. It pulls values on demand, so columns of numbers never become a tree.
package struct JSONReader {
    package enum Kind: String {
        case object = "an object"
        case array = "an array"
        case string = "a string"
        case number = "a number"
        case bool = "true or false"
        case null
    }

    var scanner: TextScanner
    private let origin: Diagnostic.Place
    private let limits: Limits
    private var depth = 0
    /// Reused for each column, so that the column itself is allocated once, at its exact size.
    private var scratch: [Double] = []

    /// Reads `bytes` as one JSON value and makes sure that nothing follows it.
    ///
    /// - Parameter origin: The line and byte at which `bytes` start in their file.
    package static func reading<Result>(
        _ bytes: ArraySlice<UInt8>, origin: Diagnostic.Place = .init(byte: 0, line: 1), limits: Limits,
        _ body: (inout JSONReader) throws -> Result
    ) throws -> Result {
        try bytes.withUnsafeBufferPointer {
            var reader = JSONReader($0, origin: origin, limits: limits)
            let result = try body(&reader)
            try reader.finish()
            return result
        }
    }

    /// Parses a small document into a tree.
    package static func parse(_ bytes: ArraySlice<UInt8>, limits: Limits) throws -> JSONValue {
        try reading(bytes, limits: limits) { try $0.readValue() }
    }

    init(_ bytes: UnsafeBufferPointer<UInt8>, origin: Diagnostic.Place, limits: Limits) {
        self.scanner = TextScanner(bytes)
        self.origin = origin
        self.limits = limits
    }

    /// The offset of the next byte. Setting it to an earlier offset at the same depth reads a value again.
    package var position: Int {
        get { scanner.position }
        set { scanner.position = newValue }
    }

    /// The place of the next byte. It counts lines, so ask only when something is wrong.
    package var place: Diagnostic.Place {
        let lines = scanner.bytes.prefix(position).count { $0 == UInt8(ascii: "\n") }
        return Diagnostic.Place(byte: origin.byte.map { $0 + position }, line: origin.line.map { $0 + lines })
    }

    package func error(_ code: Diagnostic.Code, _ message: String) -> Diagnostic {
        Diagnostic(code, message, at: place)
    }

    @inline(never)
    func unexpected(_ expected: String) -> Diagnostic {
        guard !scanner.isAtEnd else { return error(.truncated, "the JSON ends where \(expected) should follow") }
        let found = scanner.bytes[position...].prefix(12).prefix { $0 != UInt8(ascii: "\n") }
        return error(.malformed, "expected \(expected), found \(String(decoding: found, as: UTF8.self).quoted)")
    }

    /// The kind of the next value.
    package mutating func peek() throws -> Kind {
        scanner.skipWhitespace()
        switch Unicode.Scalar(scanner.next) {
        case "{": return .object
        case "[": return .array
        case "\"": return .string
        case "-", "0"..."9": return .number
        case "t", "f": return .bool
        case "n": return .null
        default: throw unexpected("a value")
        }
    }

    @inline(__always)
    mutating func expect(_ kind: Kind) throws {
        let found = try peek()
        guard found == kind else { throw error(.invalidValue, "expected \(kind.rawValue), found \(found.rawValue)") }
    }

    /// Opens an array or object, and returns whether it has any content.
    private mutating func enter(_ kind: Kind, closer: Unicode.Scalar) throws -> Bool {
        try expect(kind)
        guard depth < limits.nesting else { throw limits.exceeded(\.nesting, at: place) }
        position += 1
        scanner.skipWhitespace()
        return !scanner.skip(closer)
    }

    /// Moves past a comma and returns true, or past `closer` and returns false.
    @inline(__always)
    private mutating func advance(closer: Unicode.Scalar) throws -> Bool {
        if scanner.skip(",") { return true }
        scanner.skipWhitespace()
        if scanner.skip(closer) { return false }
        guard scanner.skip(",") else { throw unexpected("\",\" or \"\(closer)\"") }
        return true
    }

    /// Calls `member` with each key. It must read or skip the value.
    package mutating func readObject(_ member: (inout JSONReader, _ key: String) throws -> Void) throws {
        try readMembers(key: { try $0.readString() }, value: member)
    }

    @inline(__always)
    private mutating func readMembers<Key>(
        key readKey: (inout JSONReader) throws -> Key, value readValue: (inout JSONReader, Key) throws -> Void
    ) throws {
        guard try enter(.object, closer: "}") else { return }
        depth += 1
        defer { depth -= 1 }
        repeat {
            scanner.skipWhitespace()
            guard scanner.next == UInt8(ascii: "\"") else { throw unexpected("a key in double quotes") }
            let key = try readKey(&self)
            scanner.skipWhitespace()
            guard scanner.skip(":") else { throw unexpected("\":\"") }
            try readValue(&self, key)
        } while try advance(closer: "}")
    }

    /// Calls `element` for each element. It must read or skip it.
    package mutating func readArray(_ element: (inout JSONReader) throws -> Void) throws {
        guard try enter(.array, closer: "]") else { return }
        depth += 1
        defer { depth -= 1 }
        repeat { try element(&self) } while try advance(closer: "]")
    }

    /// Reads a finite number.
    package mutating func readDouble() throws -> Double {
        scanner.skipWhitespace()
        guard let value = scanner.jsonNumber() else { throw numberError() }
        return value
    }

    /// Reads an array of finite numbers.
    package mutating func readDoubles() throws -> [Double] {
        guard try enter(.array, closer: "]") else { return [] }
        var count = 0
        while true {
            if count == scratch.count {
                guard count <= limits.samples else { throw limits.exceeded(\.samples, at: place) }
                scratch += repeatElement(0, count: max(count, 256))
            }
            let room = scratch.count
            var cursor = scanner
            // Runs on local copies, which stay in registers, until something other than a comma follows.
            let foundNumber = scratch.withUnsafeMutableBufferPointer { values in
                var (local, filled) = (cursor, count)
                defer { (cursor, count) = (local, filled) }
                repeat {
                    while local.readShortIntegers(into: values, at: &filled) {}
                    local.skipWhitespace()
                    guard let value = local.jsonNumber() else { return false }
                    values[filled] = value
                    filled &+= 1
                } while filled < room && local.skip(",")
                return true
            }
            scanner = cursor
            guard foundNumber else { throw numberError() }
            guard try advance(closer: "]") else { break }
        }
        return scratch.column(in: 0..<count)
    }

    @inline(never)
    private mutating func numberError() -> any Error {
        var ahead = scanner
        if ahead.skip(literal: "NaN") || ahead.skip(literal: "Infinity") || ahead.skip(literal: "-Infinity") {
            return error(.nonFinite, "a number is not finite, which JSON does not allow")
        }
        do { try expect(.number) } catch { return error }
        if ahead.skipJSONNumber() { return error(.nonFinite, "a number is too large to be stored") }
        if ahead.isAtEnd { scanner = ahead }
        return unexpected("a number")
    }

    package mutating func readBool() throws -> Bool {
        try expect(.bool)
        let value = scanner.next == UInt8(ascii: "t")
        try skip(word: value ? "true" : "false")
        return value
    }

    /// Moves past a null, if one is next.
    package mutating func skipNull() throws -> Bool {
        guard try peek() == .null else { return false }
        try skip(word: "null")
        return true
    }

    private mutating func skip(word: StaticString) throws {
        guard !scanner.skip(literal: word) else { return }
        if word.description.utf8.starts(with: scanner.bytes[position...]) { position = scanner.bytes.count }
        throw unexpected(word.description)
    }

    package mutating func readValue() throws -> JSONValue {
        switch try peek() {
        case .object:
            var object = JSONObject()
            try readObject { reader, key in
                if object.isEmpty { object.members.reserveCapacity(4) }
                object.append(key, try reader.readValue())
            }
            return .object(object)
        case .array:
            var elements: [JSONValue] = []
            try readArray { elements.append(try $0.readValue()) }
            return .array(elements)
        case .string: return .string(try readString())
        case .number:
            let start = position
            try skipValue()
            return .number(JSONNumber(checked: String(decoding: scanner.bytes[start..<position], as: UTF8.self)))
        case .bool: return .bool(try readBool())
        case .null:
            try skipValue()
            return .null
        }
    }

    /// Checks the next value and moves past it.
    package mutating func skipValue() throws {
        switch try peek() {
        case .object: try readMembers(key: { try $0.skipString() }, value: { reader, _ in try reader.skipValue() })
        case .array: try readArray { try $0.skipValue() }
        case .string: try skipString()
        case .number:
            let start = position
            guard !scanner.skipJSONNumber() else { return }
            position = start
            throw numberError()
        case .bool: _ = try readBool()
        case .null: try skip(word: "null")
        }
    }

    mutating func finish() throws {
        scanner.skipWhitespace()
        guard scanner.isAtEnd else { throw unexpected("the end of the JSON") }
    }
}

extension TextScanner {
    /// Reads a run of integers that have as many digits as the first, up to seven, and a comma after each. Knowing
    /// their length lets the processor start on each before the last is done. Leaves room for one more value.
    ///
    /// - Returns: Whether there were any.
    @inline(__always)
    fileprivate mutating func readShortIntegers(
        into values: UnsafeMutableBufferPointer<Double>, at filled: inout Int
    ) -> Bool {
        guard position <= bytes.count &- 8 else { return false }
        let (start, count) = (filled, Self.leadingDigits(of: word(at: position)).count)
        guard count > 0, count < 8, bytes[position &+ count] == UInt8(ascii: ",") else { return false }
        // The low bytes of each are for the digits, and the next one is for the comma.
        let unused = 56 &- 8 &* count
        let (zeros, excess, flags): (UInt64, UInt64, UInt64) = (
            0x2c30_3030_3030_3030 &>> unused, 0x7f76_7676_7676_7676 &>> unused, 0x8080_8080_8080_8080 &>> unused
        )
        let least = count == 1 ? 0 : powerOfTen(count &- 1)
        while position <= bytes.count &- 8 && filled < values.count &- 1 {
            let digits = word(at: position) ^ zeros
            let value = Self.value(ofDigits: digits, count: count)
            guard ((digits &+ excess) | digits) & flags == 0, value >= least else { break }
            values[filled] = Double(Int64(truncatingIfNeeded: value))
            (filled, position) = (filled &+ 1, position &+ count &+ 1)
        }
        return filled > start
    }

    /// Reads a finite number in JSON's stricter syntax, or returns `nil` and stays put.
    @inline(__always)
    fileprivate mutating func jsonNumber() -> Double? {
        let start = position
        let first = start &+ (next == UInt8(ascii: "-") ? 1 : 0)
        guard byte(at: first).isDigit, byte(at: first) != UInt8(ascii: "0") || !byte(at: first &+ 1).isDigit,
            let value = number(needsFraction: true), value.isFinite
        else {
            position = start
            return nil
        }
        return value
    }

    /// Moves past a number in JSON's syntax, or stops where it goes wrong and returns false.
    mutating func skipJSONNumber() -> Bool {
        skip("-")
        let whole = take(while: \.isDigit)
        guard whole.count == 1 || whole.count > 1 && whole[0] != UInt8(ascii: "0") else { return false }
        if skip(".") && take(while: \.isDigit).isEmpty { return false }
        guard skip("e") || skip("E") else { return true }
        _ = skip("-") || skip("+")
        return !take(while: \.isDigit).isEmpty
    }
}
