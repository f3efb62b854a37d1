/// What the start of a table tells about all its rows, so that its parts are read alike on every thread.
struct TableLayout: Sendable {
    private static let separators = Array(",;\t| ".utf8)
    /// How far down a header is looked for, and how many rows are studied after it.
    private static let (titleLimit, sampleSize) = (50, 200)
    private static let columnLimit = 1000

    let separator: UInt8
    private(set) var columns: [TableColumn]
    /// The offset and line of the first row after the header.
    private(set) var body: (position: Int, line: Int)
    /// The first rows, as text.
    private(set) var sample: [[String]] = []
    private(set) var numbers: TableNumbers
    private(set) var millisecondsPerUnit = 1.0
    /// Whether times were taken for seconds only because their steps are so small.
    private(set) var guessesSeconds = false

    /// Finds the header, or with `names` the first row that has numbers for x and y.
    init?(head: [UInt8], isWholeFile: Bool, names: [String]?) {
        let given = names?.map(TableColumn.init)
        let candidates = head.withUnsafeBufferPointer { bytes in
            Self.separators.lazy.compactMap {
                TableLayout(bytes, isWholeFile: isWholeFile, separator: $0, given: given)
            }.first
        }
        guard let candidates else { return nil }
        self = candidates
    }

    private init?(_ bytes: UnsafeBufferPointer<UInt8>, isWholeFile: Bool, separator: UInt8, given: [TableColumn]?) {
        var rows = TableScanner(bytes, separator: separator)
        var found: (columns: [TableColumn], position: Int, line: Int)?
        numbers = TableNumbers(sample: [], separator: separator)
        for _ in 0..<Self.titleLimit where found == nil {
            let (position, line) = (rows.position, rows.nextLine)
            guard rows.nextRow() else { return nil }
            guard (2...Self.columnLimit).contains(rows.cells.count) else { continue }
            if let given {
                let axes = given.indices.filter { given[$0].role == .channel(.x) || given[$0].role == .channel(.y) }
                let own = TableNumbers(sample: rows.texts, separator: separator)
                let fits = axes.allSatisfy {
                    own.value(rows[$0])?.isNaN == false || own.isAmbiguous(rows.text($0) ?? "")
                }
                if fits && rows.cells.count >= given.count { found = (given, position, line) }
            } else if rows.cells.indices.contains(where: { rows[$0].contains { $0 | 0x20 == UInt8(ascii: "y") } }) {
                let columns = rows.texts.map(TableColumn.init)
                if Self.hasAxes(columns) { found = (columns, rows.position, rows.nextLine) }
            }
        }
        guard let found, Self.hasAxes(found.columns) else { return nil }
        (self.separator, columns, body) = (separator, found.columns, (found.position, found.line))
        rows = TableScanner(bytes, separator: separator, position: body.position, line: body.line)
        var ahead = rows
        if ahead.nextRow(), takeUnits(from: ahead.texts) { (rows, body) = (ahead, (ahead.position, ahead.nextLine)) }
        while sample.count < Self.sampleSize, rows.nextRow(), rows.isRowClosed || isWholeFile {
            guard rows[0].first != UInt8(ascii: "#") else { continue }
            sample.append(Array((rows.texts + repeatElement("", count: columns.count)).prefix(columns.count)))
        }
        let measured = columns.indices.filter { if case .channel = columns[$0].role { true } else { false } }
        numbers = TableNumbers(sample: sample.flatMap { row in measured.map { row[$0] } }, separator: separator)
        settleRoles()
        settleTimeUnit()
    }

    /// Takes the units from a row of them below the header, and returns whether the row is one.
    private mutating func takeUnits(from cells: [String]) -> Bool {
        let units = cells.map(TableColumn.unit)
        guard units.contains(where: { $0 != nil }), !cells.contains(where: { $0.utf8.contains(where: \.isDigit) })
        else { return false }
        for (index, unit) in zip(columns.indices, units) where unit != nil { columns[index].unit = unit }
        return true
    }

    private static func hasAxes(_ columns: [TableColumn]) -> Bool {
        [Channel.x, .y].allSatisfy { axis in columns.contains { $0.role == .channel(axis) } }
    }

    func index(of role: TableColumn.Role) -> Int? { columns.firstIndex { $0.role == role } }

    /// Whether the table is about ink, and not some other points: it has more than positions, or nothing else.
    var looksLikeInk: Bool {
        let marks: [TableColumn.Role] = [
            .stroke, .strokeID, .penDown, .penUp, .strokeEnd, .channel(.t), .channel(.pressure),
        ]
        let isMarked = columns.contains { marks.contains($0.role) }
        let isBare = columns.allSatisfy { [.channel(.x), .channel(.y), .ignored].contains($0.role) }
        let axes = [Channel.x, .y].compactMap { index(of: .channel($0)) }
        let goodCount = sample.count { row in
            let isBlankDrawing = Int(row[0]) != nil && axes.allSatisfy { row[$0].isEmpty }
            return isBlankDrawing
                || axes.allSatisfy { numbers.value(unusual: row[$0])?.isNaN == false || numbers.isAmbiguous(row[$0]) }
        }
        let hasNumbers = 2 * goodCount >= sample.count
        return sample.isEmpty ? isMarked && separator != TableScanner.blanks : hasNumbers && (isMarked || isBare)
    }

    private mutating func settleRoles() {
        for index in columns.indices {
            let cells = sample.map { $0[index] }
            if columns[index].role == .counter {
                let repeats = zip(cells, cells.dropFirst()).contains { $0 == $1 }
                let isNeeded = [.stroke, .strokeID].allSatisfy { self.index(of: $0) == nil }
                columns[index].role = repeats && isNeeded ? .stroke : .unknown
            }
            let role = columns[index].role
            guard role == .unknown || role != .ignored && self.index(of: role) != index else { continue }
            let name = columns[index].name
            let isNumeric = cells.allSatisfy { $0 == name || numbers.value(unusual: $0) != nil }
            // A second column of one meaning is kept under its position.
            let isTaken = columns.contains { $0.role == .channel(Channel(name)) || $0.role == .text(key: name) }
            let key = isTaken ? "\(name) \(index + 1)" : name
            columns[index].role = isNumeric ? .channel(Channel(key)) : .text(key: key)
        }
    }

    private mutating func settleTimeUnit() {
        guard let column = index(of: .channel(.t)) else { return }
        if let stated = columns[column].milliseconds { return millisecondsPerUnit = stated }
        let times = sample.compactMap { numbers.value(unusual: $0[column]) }
        let steps = zip(times.dropFirst(), times).map(-).filter { $0 > 0 }.sorted()
        // No pen reports 4,000 times a second.
        guessesSeconds = !steps.isEmpty && steps[steps.count / 2] < 0.25
        millisecondsPerUnit = guessesSeconds ? 1000 : 1
    }
}
