/// Tablet logs as SVC2004 and handwriting research use them: a count, and then one sample on each line.
package struct SVCFormat: WholeFileFormat {
    private static let columns = ["x", "y", "t", "pen", "azimuth", "altitude", "pressure"]

    package let name = "svc"
    package let summary = "SVC tablet logs"
    package let fileExtensions = ["svc"]

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch {
        guard probe.head.first(where: { !$0.isWhitespace })?.isDigit == true else { return .no }
        let (count, rows) = Self.start(of: probe.head, isWholeFile: probe.isWholeFile)
        let fits = rows.allSatisfy { row in
            (row.count == 4 || row.count == 7)
                && row.allSatisfy { Double(text: String($0.map { $0 == "," ? "." : $0 })) != nil }
                && [0, 1].contains(Double(text: row[3].prefix { $0 != "," }))
        }
        return count != nil && !rows.isEmpty && fits ? .plausible : .no
    }

    /// The stated number of samples, and the first rows.
    private static func start(of bytes: [UInt8], isWholeFile: Bool) -> (count: Int?, rows: [[String]]) {
        bytes.withUnsafeBufferPointer { bytes in
            var scanner = TableScanner(bytes, separator: TableScanner.blanks)
            var rows: [[String]] = []
            while rows.count < 5, scanner.nextRow(), scanner.isRowClosed || isWholeFile && rows.count < 2 {
                rows.append(scanner.cells.count < 100 ? scanner.texts : [])
            }
            guard let first = rows.first, first.count == 1 else { return (nil, rows) }
            return (Int(first[0]), Array(rows.dropFirst()))
        }
    }

    package func read(_ bytes: [UInt8], into reading: Reading) throws {
        let (count, firstRows) = Self.start(of: bytes, isWholeFile: true)
        if count == 0 && firstRows.isEmpty { return try reading.emit(Drawing()) }
        let names = reading.options.columns ?? Array(Self.columns.prefix(max(firstRows.first?.count ?? 0, 4)))
        guard let layout = TableLayout(head: bytes, isWholeFile: true, names: names) else {
            throw Diagnostic(.malformed, "expected lines of x, y, time and pen state", at: .line(2))
        }
        let decoder = TableDecoder(layout, for: reading)
        if let pen = layout.index(of: .penDown), Self.marksStarts(bytes, layout: layout, column: pen) {
            decoder.penRule = .startColumn(pen)
        }
        try decoder.decode(bytes[layout.body.position...], firstLine: layout.body.line) { drawing in
            var drawing = drawing
            for index in drawing.strokes.indices {
                drawing.strokes[index].samples.y = drawing.strokes[index].samples.y.scaled(by: -1)
            }
            try reading.emit(drawing)
        }
        if let count, count > decoder.rowCount {
            reading.warn(.irregular, "the file has fewer samples than its first line says, so it may be cut")
        }
    }

    /// SVC2004 keeps no hover, and gives the first sample of each stroke the pen state 0. Real hover comes in runs.
    private static func marksStarts(_ bytes: [UInt8], layout: TableLayout, column: Int) -> Bool {
        bytes.withUnsafeBufferPointer { bytes in
            var rows = TableScanner(bytes, separator: layout.separator, position: layout.body.position)
            var (run, isFirst) = (0, true)
            while rows.nextRow() {
                run = layout.numbers.value(rows[column]) == 0 ? run + 1 : 0
                if run > 2 || isFirst && run == 0 { return false }
                isFirst = false
            }
            return true
        }
    }
}
