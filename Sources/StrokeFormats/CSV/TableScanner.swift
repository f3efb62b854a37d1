/// Walks the rows of delimited text. Like ``TextScanner``, it only borrows its bytes.
struct TableScanner {
    /// Stands for any run of spaces and tabs.
    static let blanks = UInt8(ascii: " ")
    private static let quote = UInt8(ascii: "\"")

    /// Where each cell of the current row lies, without the blanks and quotes around it.
    private(set) var cells: [Range<Int>] = []
    /// The line on which the current row starts.
    private(set) var line = 0
    /// Whether a line break ends the current row, so that further bytes cannot change it.
    private(set) var isRowClosed = false
    private(set) var hasOpenQuote = false
    private(set) var nextLine: Int

    private var scanner: TextScanner
    private let separator: UInt8

    init(_ bytes: UnsafeBufferPointer<UInt8>, separator: UInt8, position: Int = 0, line: Int = 1) {
        scanner = TextScanner(bytes, position: position)
        self.separator = separator
        nextLine = line
    }

    /// The offset at which the next row starts.
    var position: Int { scanner.position }

    /// The bytes of a cell. A short row has empty cells at its end.
    @inline(__always)
    subscript(index: Int) -> UnsafeBufferPointer<UInt8> {
        UnsafeBufferPointer(rebasing: scanner.bytes[index < cells.count ? cells[index] : 0..<0])
    }

    @inline(__always)
    func cell(_ index: Int, equals other: [UInt8]) -> Bool {
        let bytes = self[index]
        return bytes.count == other.count && other.indices.allSatisfy { other[$0] == bytes[$0] }
    }

    /// The text of a cell with its doubled quotes undone, or `nil` if it is not UTF-8.
    func text(_ index: Int) -> String? {
        let bytes = self[index]
        // Validating is slow, and plain ASCII needs none.
        if bytes.allSatisfy({ $0 < 0x80 && $0 != Self.quote }) { return String(decoding: bytes, as: UTF8.self) }
        guard bytes.contains(Self.quote), scanner.byte(at: cells[index].lowerBound - 1) == Self.quote else {
            return String(validating: bytes, as: UTF8.self)
        }
        var isSecond = true
        let single = bytes.filter { byte in
            if byte == Self.quote { isSecond.toggle() }
            return byte != Self.quote || isSecond
        }
        return String(validating: single, as: UTF8.self)
    }

    var texts: [String] { cells.indices.map { text($0) ?? String(decoding: self[$0], as: UTF8.self) } }

    /// Moves to the next row that has any content, and returns whether there is one.
    mutating func nextRow() -> Bool {
        while !scanner.isAtEnd {
            readRow()
            if cells.contains(where: { !$0.isEmpty }) { return true }
        }
        return false
    }

    private mutating func readRow() {
        var (scanner, separator) = (scanner, separator)
        cells.removeAll(keepingCapacity: true)
        (line, hasOpenQuote) = (nextLine, false)
        let other = separator == Self.blanks ? UInt8(ascii: "\t") : separator
        func isPadding(_ byte: UInt8) -> Bool { byte == Self.blanks || byte == UInt8(ascii: "\t") && separator != byte }
        while true {
            while isPadding(scanner.next) { scanner.position &+= 1 }
            let opening = scanner.position
            let quoted = scanner.next == Self.quote ? readQuoted(&scanner) : nil
            let start = scanner.position
            scanner.take { $0 != separator && $0 != other && $0 != UInt8(ascii: "\n") && $0 != UInt8(ascii: "\r") }
            var end = scanner.position
            while end > start && isPadding(scanner.byte(at: end &- 1)) { end &-= 1 }
            cells.append(end == start ? quoted ?? start..<end : opening..<end)
            guard scanner.next == separator || scanner.next == other else { break }
            scanner.position &+= 1
        }
        if separator == Self.blanks, cells.last?.isEmpty == true { cells.removeLast() }
        let hasReturn = scanner.skip("\r")
        isRowClosed = scanner.skip("\n") || hasReturn && !scanner.isAtEnd
        nextLine += 1
        self.scanner = scanner
    }

    private mutating func readQuoted(_ scanner: inout TextScanner) -> Range<Int> {
        let start = scanner.position + 1
        while scanner.skip("\"") {
            nextLine += scanner.take { $0 != Self.quote }.count { $0 == UInt8(ascii: "\n") }
            hasOpenQuote = !scanner.skip("\"")
        }
        return start..<scanner.position - (hasOpenQuote ? 0 : 1)
    }
}
