/// How one table writes its numbers.
struct TableNumbers: Sendable {
    private static let (dot, comma) = (UInt8(ascii: "."), UInt8(ascii: ","))

    /// The decimal mark, or `nil` if nothing shows whether a mark stands for decimals or thousands.
    private var point: UInt8?

    /// Takes the decimal mark from the first cell that can be read in only one way.
    init(sample cells: [String], separator: UInt8) {
        let readings = cells.lazy.filter { $0.utf8.contains(Self.dot) || $0.utf8.contains(Self.comma) }.map { cell in
            [Self.dot, Self.comma].filter { Self.value(spelledOut: cell, point: $0) != nil }
        }
        point = readings.first { $0.count == 1 }?.first
        // Spreadsheets separate by semicolons where they write decimal commas and points between thousands.
        let usual = separator == UInt8(ascii: ";") ? Self.comma : Self.dot
        let hasOnlyOtherMark =
            cells.contains { $0.utf8.contains(usual == Self.dot ? Self.comma : Self.dot) }
            && !cells.contains { $0.utf8.contains(usual) }
        if point == nil && !hasOnlyOtherMark { point = usual }
    }

    /// Returns NaN for a cell without a value, and `nil` for one that is not a number.
    @inline(__always)
    func value(_ cell: UnsafeBufferPointer<UInt8>) -> Double? {
        var scanner = TextScanner(cell)
        if let value = scanner.number(point: point ?? .max), scanner.isAtEnd { return value }
        return cell.isEmpty ? .nan : value(unusual: String(decoding: cell, as: UTF8.self))
    }

    func value(unusual text: String) -> Double? {
        if let point, let value = Self.value(spelledOut: text, point: point) { return value }
        if ["nan", "na", "n/a", "#n/a", "null", "none", "-", ""].contains(text.lowercased()) { return .nan }
        return isAmbiguous(text)
            ? nil : Self.value(spelledOut: text, point: Self.dot) ?? Self.value(spelledOut: text, point: Self.comma)
    }

    /// Whether the text is one number with decimal commas and another without, as "1,234" is.
    func isAmbiguous(_ text: String) -> Bool {
        guard let first = Self.value(spelledOut: text, point: Self.dot) else { return false }
        return Self.value(spelledOut: text, point: Self.comma) ?? first != first
    }

    /// Reads a number as a spreadsheet shows it, with a true minus sign or marks between groups of three digits.
    private static func value(spelledOut text: String, point: UInt8) -> Double? {
        let plain = TextScanner.scanning(text) { scanner in
            scanner.number(point: point).flatMap { scanner.isAtEnd ? $0 : nil }
        }
        guard plain == nil, text.utf8.count < 400, text.utf8.contains(where: \.isDigit) else { return plain }
        // Labels and file names have digits too, and must not pay for the slow reading below.
        if text.utf8.contains(where: { $0.isLetter && $0 | 0x20 != UInt8(ascii: "e") }) { return nil }
        let (mark, groupMarks): (Character, String) = (point == dot ? "." : ",", point == dot ? "," : ".")
        let trimmed = text.drop(while: \.isWhitespace).reversed().drop(while: \.isWhitespace).reversed()
        let isNegative = trimmed.first == "-" || trimmed.first == "\u{2212}"
        let parts = trimmed.dropFirst(isNegative ? 1 : 0).split(separator: mark, omittingEmptySubsequences: false)
        let groups = parts[0].split(omittingEmptySubsequences: false) {
            $0.isWhitespace || (groupMarks + "'’").contains($0)
        }
        let isGrouped =
            groups.dropFirst().allSatisfy { $0.count == 3 } && (1...3).contains(groups[0].count)
            && groups[0].first != "0"
        guard parts.count <= 2, groups.count == 1 || isGrouped else { return nil }
        let digits = String(groups.joined()) + parts.dropFirst().map { "." + String($0) }.joined()
        return digits.contains(",") || point == comma && parts.count == 1 && digits.contains(".")
            ? nil : Double(text: (isNegative ? "-" : "") + digits)
    }
}
