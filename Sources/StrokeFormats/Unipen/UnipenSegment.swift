/// A labelled stretch of ink: `.SEGMENT WORD 0-4,7 OK "label"`.
struct UnipenSegment {
    let level: String
    private(set) var label: String?
    private(set) var metadata = JSONObject()
    /// The components that it covers. `nil` stands for those that follow the statement.
    var ranges: [Range<Int>]?
    /// The number of components before the statement.
    let position: Int

    init(_ text: String, position: Int, line: Int) throws {
        let words = text.prefix { $0 != "\"" }.split(whereSeparator: \.isWhitespace).map(String.init)
        guard let level = words.first else {
            throw Diagnostic(.missingField, "a segment has no level", at: .line(line))
        }
        (self.level, self.position) = (level, position)
        metadata["level"] = .string(level)
        let quality = words.dropFirst(2).first { $0.first?.isLetter == true }
        metadata["quality"] = quality.map(JSONValue.string)
        label = Self.label(in: text)
        let extent = words.dropFirst().prefix { $0.utf8.first?.isDigit == true || $0.first == "," || $0.first == "-" }
            .joined()
        guard !extent.isEmpty else { return }
        // Groups hold whole strokes, so bounds within a component are kept as they were written.
        if extent.contains(":") { metadata["range"] = .string(extent) }
        ranges = try extent.split(separator: ",").map { part in
            let ends = part.split(separator: "-").map { Int32($0.prefix { $0 != ":" }).map(Int.init) }
            guard (1...2).contains(ends.count), let first = ends[0], let last = ends[ends.count - 1], first <= last
            else {
                throw Diagnostic(.invalidValue, "\(extent.quoted) is not a range of components", at: .line(line))
            }
            return first..<last + 1
        }
    }

    private static func label(in text: String) -> String? {
        guard let start = text.firstIndex(of: "\""), let end = text.lastIndex(of: "\""), start < end else { return nil }
        var (label, isEscaped) = ("", false)
        for character in text[start..<end].dropFirst() {
            if isEscaped || character != "\\" {
                label.append(isEscaped ? ["n": "\n", "t": "\t"][character] ?? character : character)
            }
            isEscaped = !isEscaped && character == "\\"
        }
        return label
    }
}
