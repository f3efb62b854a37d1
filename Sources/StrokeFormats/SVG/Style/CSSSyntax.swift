extension XMLText {
    /// The text in lower case and without white space around it, to compare with CSS keywords.
    var keyword: String {
        let letters = trimmed.bytes
        return String(unsafeUninitializedCapacity: letters.count) { word in
            for index in letters.indices { word[index] = letters[index] | (letters[index] &- 65 < 26 ? 0x20 : 0) }
            return letters.count
        }
    }

    /// Whether a media query holds on a light screen of any size.
    var isScreenQuery: Bool {
        let accepted = ["", "all", "screen", "onlyscreen", "(prefers-color-scheme:light)"]
        return keyword.filter { !$0.isWhitespace }.split(separator: ",", omittingEmptySubsequences: false)
            .contains { accepted.contains(String($0)) }
    }

    /// A number or percentage, held between 0 and 1.
    var share: Double? {
        var scanner = trimmed.scanner
        guard var value = scanner.number() else { return nil }
        if scanner.skip("%") { value /= 100 }
        return scanner.isAtEnd ? min(max(value, 0), 1) : nil
    }

    /// The text without the quotation marks around it, if it has any.
    var unquoted: XMLText {
        let bytes = trimmed.bytes
        guard bytes.count >= 2, bytes.first == bytes.last, "\"'".utf8.contains(bytes[0]) else { return XMLText(bytes) }
        return XMLText(UnsafeBufferPointer(rebasing: bytes[1..<bytes.count - 1]))
    }
}

extension TextScanner {
    var rest: XMLText { XMLText(UnsafeBufferPointer(rebasing: bytes[min(position, bytes.count)...])) }

    /// Moves past white space and at most one comma.
    @inline(__always)
    mutating func skipSeparator() {
        skipWhitespace()
        if skip(",") { skipWhitespace() }
    }

    /// Moves to the next of two bytes that is outside strings and brackets, or to the end, and returns what it passed.
    @discardableResult
    mutating func takeCSS(until first: Unicode.Scalar, or second: Unicode.Scalar? = nil) -> XMLText {
        let start = min(position, bytes.count)
        var depth = 0
        while !isAtEnd {
            let character = Unicode.Scalar(next)
            if depth == 0 && (character == first || character == second) { break }
            position += 1
            switch character {
            case "(", "[", "{": depth += 1
            case ")", "]", "}": depth = max(depth - 1, 0)
            case "\\": position += 1
            case "\"", "'":
                while !isAtEnd && !skip(character) { position += next == UInt8(ascii: "\\") ? 2 : 1 }
            default: break
            }
        }
        position = min(position, bytes.count)
        return XMLText(UnsafeBufferPointer(rebasing: bytes[start..<position]))
    }

    /// Reads a CSS name, such as a class, and undoes its escapes.
    mutating func identifier() -> String {
        var name: [UInt8] = []
        while true {
            name += take { $0.isDigit || $0.isLetter || $0 >= 0x80 || "-_".utf8.contains($0) }
            guard skip("\\"), !isAtEnd else { return String(decoding: name, as: UTF8.self) }
            let digits = bytes[position...].prefix(6).prefix { $0.isHexDigit }
            if let scalar = UInt32(String(decoding: digits, as: UTF8.self), radix: 16).flatMap(Unicode.Scalar.init) {
                name += scalar.utf8
                position += digits.count
                skip(" ")
            } else {
                name.append(next)
                position += 1
            }
        }
    }
}

extension SVGTree {
    /// Adds the properties that the importer knows from a list such as `fill: red; stroke: none !important`.
    func readDeclarations(in range: Range<Int>, into list: inout [Declaration]) {
        var scanner = self[range].scanner
        while !scanner.isAtEnd {
            scanner.skipWhitespace()
            let nameStart = range.lowerBound + scanner.position
            let name = scanner.takeCSS(until: ":", or: ";").trimmed
            let hasValue = scanner.skip(":")
            let valueStart = range.lowerBound + scanner.position
            let value = scanner.takeCSS(until: ";", or: "!")
            let isImportant = scanner.skip("!") && scanner.takeCSS(until: ";").keyword == "important"
            scanner.skip(";")
            guard hasValue, let key = Self.property(named: name) else { continue }
            list.append(
                Declaration(
                    key: key, isImportant: isImportant, name: nameStart..<nameStart + name.bytes.count,
                    value: valueStart..<valueStart + value.bytes.count))
        }
    }

    private static func property(named name: XMLText) -> SVGKey? {
        if let key = SVGKey.properties[name] { return key }
        if name.bytes.starts(with: "--".utf8) { return .variable }
        guard name.bytes.contains(where: { $0 &- 65 < 26 }) else { return nil }
        return TextScanner.scanning(name.keyword) { SVGKey.properties[$0.rest] }
    }
}
