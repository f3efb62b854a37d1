/// The start of a file, from which its format is told.
public struct Probe: Sendable {
    /// Up to 64 KiB from the start of the file, inflated and without any byte order mark.
    public let head: [UInt8]
    /// Whether `head` is the whole file.
    public let isWholeFile: Bool
    /// If the file starts as JSON, its first value as far as `head` goes, with each array cut to four elements.
    public private(set) var json: JSONValue?
    /// If the file starts as XML, the name of its root element without any prefix.
    public private(set) var xmlRoot: String?

    /// Why `json` stops early, if it does.
    package private(set) var jsonProblem: Diagnostic?
    /// Whether more text follows the first JSON value.
    package private(set) var hasTextAfterJSON = false
    /// Whether the first JSON value is well formed as far as `head` goes, and has line breaks inside it.
    private(set) var hasJSONAcrossLines = false

    static let size = 64 << 10

    package init(head: [UInt8], isWholeFile: Bool) {
        self.head = head
        self.isWholeFile = isWholeFile
        head.withUnsafeBufferPointer { bytes in
            var reader = JSONReader(bytes, origin: .init(byte: 0, line: 1), limits: Limits())
            reader.scanner.skipWhitespace()
            switch Unicode.Scalar(reader.scanner.next) {
            case "<": xmlRoot = Self.rootName(&reader.scanner)
            case "{", "[", "\"":
                var sketch = JSONValue.null
                let start = reader.position
                do { try reader.sketch(into: &sketch) } catch { jsonProblem = Diagnostic(error) }
                if jsonProblem == nil || jsonProblem?.code == .truncated && !isWholeFile {
                    hasJSONAcrossLines = bytes.prefix(reader.position).dropFirst(start).contains(0x0a)
                }
                hasTextAfterJSON = jsonProblem == nil && (try? reader.finish()) == nil
                json = sketch
            default: break
            }
        }
    }

    /// Returns whether the head starts with `text`.
    public func starts(with text: String) -> Bool { head.starts(with: text.utf8) }

    /// Returns whether `text` occurs anywhere in the head.
    public func contains(_ text: String) -> Bool {
        guard let first = text.utf8.first else { return true }
        return head.indices.contains { head[$0] == first && head[$0...].starts(with: text.utf8) }
    }

    /// Finds the first tag that is not a comment, declaration or processing instruction.
    private static func rootName(_ scanner: inout TextScanner) -> String? {
        func skip(past end: StaticString) {
            while !scanner.isAtEnd && !scanner.skip(literal: end) { scanner.position += 1 }
        }
        while !scanner.isAtEnd {
            skip(past: "<")
            if scanner.skip(literal: "!--") {
                skip(past: "-->")
            } else if scanner.skip("?") {
                skip(past: "?>")
            } else if scanner.skip("!") {
                // Quoted entity values may hold tags of their own.
                while !scanner.isAtEnd && !scanner.skip(">") && !scanner.skip("[") {
                    if scanner.skip("\"") {
                        skip(past: "\"")
                    } else if scanner.skip("'") {
                        skip(past: "'")
                    } else {
                        scanner.position += 1
                    }
                }
            } else {
                let name = scanner.take { !$0.isWhitespace && $0 != UInt8(ascii: ">") && $0 != UInt8(ascii: "/") }
                return name.split(separator: UInt8(ascii: ":")).last.map { String(decoding: $0, as: UTF8.self) }
            }
        }
        return nil
    }
}

extension JSONReader {
    /// Fills `value` as it goes, so that what was read survives an error.
    fileprivate mutating func sketch(into value: inout JSONValue) throws {
        switch try peek() {
        case .object:
            var object = JSONObject()
            defer { value = .object(object) }
            try readObject { reader, key in
                var member = JSONValue.null
                defer { object.append(key, member) }
                try reader.sketch(into: &member)
            }
        case .array:
            var elements: [JSONValue] = []
            defer { value = .array(elements) }
            try readArray { reader in
                guard elements.count < 4 else { return try reader.skipValue() }
                elements.append(.null)
                try reader.sketch(into: &elements[elements.count - 1])
            }
        case .string:
            let start = position
            try skipString()
            var again = self
            again.position = start
            value = .string((try? again.readString()) ?? "")
        default: value = try readValue()
        }
    }
}
