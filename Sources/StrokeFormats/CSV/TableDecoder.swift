/// Turns the rows of one part of a table into drawings.
final class TableDecoder {
    /// How the table says that the pen is off the paper.
    enum PenRule {
        case none
        case downColumn(Int)
        case upColumn(Int)
        /// A row whose cell is 0 is the first of a stroke, as in SVC2004.
        case startColumn(Int)
        case endColumn(Int)
        case pressureColumn(Int)
    }

    @exclusivity(unchecked) var penRule = PenRule.none
    @exclusivity(unchecked) private(set) var rowCount = 0

    private let layout: TableLayout
    private let reading: Reading
    private let numbers: TableNumbers
    private let measured: [(index: Int, channel: Channel)]
    /// The columns that hold one value for a whole stroke or drawing. A change in any of them ends the stroke.
    private let described: [Int]
    private let boundaries: [Int]
    private let axes: (x: Int, y: Int)
    /// A row may leave out its last cells, but not so many that a small file would fill the memory.
    private let leastCellCount: Int

    @exclusivity(unchecked) private var drawing: Drawing?
    @exclusivity(unchecked) private var stroke: Stroke?
    /// The measured cells of the open stroke, row after row.
    @exclusivity(unchecked) private var values: [Double] = []
    @exclusivity(unchecked) private var row: [Double]
    @exclusivity(unchecked) private var lastCells: [[UInt8]?]
    @exclusivity(unchecked) private var sampleCount = 0
    @exclusivity(unchecked) private var hoverCount = 0

    init(_ layout: TableLayout, for reading: Reading) {
        (self.layout, self.reading, numbers) = (layout, reading, layout.numbers)
        let columns = layout.columns
        measured = columns.indices.compactMap {
            if case .channel(let channel) = columns[$0].role { ($0, channel) } else { nil }
        }
        described = columns.indices.filter {
            switch columns[$0].role {
            case .drawing, .drawingID, .stroke, .strokeID, .color, .tool, .brushWidth, .timing, .text: true
            default: false
            }
        }
        boundaries = layout.drawingColumns
        axes = (measured.firstIndex { $0.channel == .x } ?? 0, measured.firstIndex { $0.channel == .y } ?? 0)
        leastCellCount = max(measured[axes.x].index + 1, measured[axes.y].index + 1, columns.count - 32)
        row = Array(repeating: 0, count: measured.count)
        lastCells = Array(repeating: nil, count: columns.count)
        let hasStrokes = layout.index(of: .stroke) ?? layout.index(of: .strokeID) != nil
        if let index = layout.index(of: .penDown) {
            penRule = .downColumn(index)
        } else if let index = layout.index(of: .penUp) {
            penRule = .upColumn(index)
        } else if let index = layout.index(of: .strokeEnd) {
            penRule = .endColumn(index)
        } else if !hasStrokes, let index = layout.index(of: .channel(.pressure)),
            layout.sample.contains(where: { layout.numbers.value(unusual: $0[index]) ?? 0 > 0 })
        {
            penRule = .pressureColumn(index)
        }
    }

    /// Reads whole drawings. A bad row is reported as an error and costs only itself.
    func decode(_ bytes: ArraySlice<UInt8>, firstLine: Int, emit: (consuming Drawing) throws -> Void) throws {
        let limits = reading.options.limits
        try bytes.withUnsafeBufferPointer { bytes in
            var rows = TableScanner(bytes, separator: layout.separator, line: firstLine)
            while rows.nextRow() {
                if layout.isAside(rows) { continue }
                rowCount += 1
                if boundaries.contains(where: { hasChanged($0, in: rows) }), let done = closeDrawing() {
                    try emit(done)
                }
                do {
                    try add(rows)
                } catch var problem as Diagnostic {
                    problem.place.line = rows.line
                    reading.report(problem)
                }
                if sampleCount > limits.samples {
                    throw limits.exceeded(\.samples, at: .line(rows.line))
                }
            }
        }
        if let done = closeDrawing() { try emit(done) }
        reading.leftOutHover(count: hoverCount)
    }

    private func hasChanged(_ column: Int, in rows: borrowing TableScanner) -> Bool {
        lastCells[column].map { !rows.cell(column, equals: $0) } ?? true
    }

    private func add(_ rows: borrowing TableScanner) throws {
        guard !rows.hasOpenQuote else { throw Diagnostic(.truncated, "a quoted cell is never closed") }
        guard rows.cells.count >= leastCellCount,
            rows.cells.dropFirst(layout.columns.count).allSatisfy(\.isEmpty)
        else {
            throw Diagnostic(.raggedColumns, "a row has \(rows.cells.count) cells for \(layout.columns.count) columns")
        }
        for position in measured.indices { row[position] = try number(measured[position].index, in: rows) }
        guard row[axes.x].isNaN == row[axes.y].isNaN else {
            throw Diagnostic(.missingField, "a row has only one of x and y")
        }
        var (isDown, isLast) = (true, false)
        switch penRule {
        case .none: break
        case .downColumn(let column): isDown = try flag(column, in: rows)
        case .upColumn(let column): isDown = try !flag(column, in: rows)
        case .startColumn(let column): if try !flag(column, in: rows) { closeStroke() }
        case .endColumn(let column): isLast = try flag(column, in: rows)
        case .pressureColumn(let column): isDown = try number(column, in: rows) != 0
        }
        if case .none = drawing {
            for column in boundaries { lastCells[column] = Array(rows[column]) }
            drawing = Drawing(id: try id(.drawingID, or: .drawing, in: rows))
        }
        if !values.isEmpty { try endStrokeOnChange(rows) }
        guard isDown, !row[axes.x].isNaN else {
            hoverCount += row[axes.x].isNaN ? 0 : 1
            closeStroke()
            // A row without a position stands for a drawing without ink.
            if drawing?.strokes.isEmpty == true, drawing?.metadata.isEmpty == true, row[axes.x].isNaN {
                let metadata = try openStroke(rows).metadata
                drawing?.metadata = metadata
            }
            return
        }
        if values.isEmpty { stroke = try openStroke(rows) }
        for value in row { values.append(value) }
        sampleCount += 1
        if isLast { closeStroke() }
    }

    private func endStrokeOnChange(_ rows: borrowing TableScanner) throws {
        for column in described where hasChanged(column, in: rows) {
            guard case .text(let key) = layout.columns[column].role, key != "label" else { return closeStroke() }
            if !rows[column].isEmpty { reading.leftOut("changes of \(key.quoted) within a stroke") }
            lastCells[column] = Array(rows[column])
        }
    }

    @inline(__always)
    private func number(_ column: Int, in rows: borrowing TableScanner) throws -> Double {
        guard let value = numbers.value(rows[column]) else {
            throw badCell(column, in: rows, expected: "a number")
        }
        return value
    }

    private func badCell(_ column: Int, in rows: borrowing TableScanner, expected: String) -> Diagnostic {
        let (text, name) = (String(decoding: rows[column], as: UTF8.self), layout.columns[column].name.quoted)
        guard layout.numbers.isAmbiguous(text) else {
            return Diagnostic(.invalidValue, "expected \(expected) in the column \(name), found \(text.quoted)")
        }
        return Diagnostic(.ambiguous, "\(text.quoted) may have a decimal mark or a thousands mark; save plain numbers")
    }

    private func flag(_ column: Int, in rows: borrowing TableScanner) throws -> Bool {
        if rows[column].count == 1, rows[column][0].isDigit { return rows[column][0] != UInt8(ascii: "0") }
        let word = rows.text(column)?.lowercased() ?? ""
        if ["true", "t", "yes", "y", "down", "pendown", "pen_down", "on"].contains(word) { return true }
        if ["false", "f", "no", "n", "up", "penup", "pen_up", "off", "hover"].contains(word) { return false }
        if word == "move" { return !values.isEmpty }
        guard let value = numbers.value(rows[column]), !value.isNaN else {
            throw badCell(column, in: rows, expected: "0 or 1")
        }
        return value != 0
    }

    private func text(_ column: Int?, in rows: borrowing TableScanner) throws -> String? {
        guard let column, !rows[column].isEmpty else { return nil }
        guard let text = rows.text(column) else {
            throw Diagnostic(.malformed, "a cell is not UTF-8; save the file as UTF-8")
        }
        return text.utf8.first == UInt8(ascii: "'") && text.looksLikeFormula
            ? String(decoding: text.utf8.dropFirst(), as: UTF8.self) : text
    }

    /// A column that only counts gives no ids.
    private func id(_ role: TableColumn.Role, or counter: TableColumn.Role, in rows: borrowing TableScanner) throws
        -> String?
    {
        if let column = layout.index(of: role) { return try text(column, in: rows) }
        return try text(layout.index(of: counter), in: rows).flatMap {
            layout.numbers.value(unusual: $0) == nil ? $0 : nil
        }
    }

    private func openStroke(_ rows: borrowing TableScanner) throws -> Stroke {
        var stroke = Stroke(id: try id(.strokeID, or: .stroke, in: rows))
        for column in described {
            lastCells[column] = Array(rows[column])
            guard let text = try text(column, in: rows) else { continue }
            switch layout.columns[column].role {
            case .color: stroke.brush.color = reading.color(css: text)
            case .tool: stroke.brush.tool = Brush.Tool(text)
            case .brushWidth:
                stroke.brush.width = Optional(try number(column, in: rows)).flatMap { $0.isNaN ? nil : $0 }
            case .timing where text == Stroke.Timing.synthesized.rawValue: stroke.timing = .synthesized
            case .timing where text != Stroke.Timing.recorded.rawValue: stroke.metadata.append("timing", .string(text))
            case .text(let key): stroke.metadata.append(key, .string(text))
            default: break
            }
        }
        return stroke
    }

    private func closeStroke() {
        guard var stroke = stroke.take() else { return }
        for (position, (_, channel)) in measured.enumerated() {
            var column = values.column(position, of: measured.count, rows: values.count / measured.count)
            guard var last = column.first(where: { !$0.isNaN }) else { continue }
            if column.contains(where: \.isNaN) {
                reading.warn(.irregular, "empty \(channel.name.quoted) cells within a stroke repeat their neighbours")
                for index in column.indices {
                    if column[index].isNaN { column[index] = last } else { last = column[index] }
                }
            }
            stroke.samples[channel] = channel == .t ? column.scaled(by: layout.millisecondsPerUnit) : column
        }
        values.removeAll(keepingCapacity: true)
        drawing?.strokes.append(stroke)
    }

    private func closeDrawing() -> Drawing? {
        closeStroke()
        guard var drawing = drawing.take() else { return nil }
        sampleCount = 0
        // Text that all strokes share describes the drawing.
        for (key, value) in drawing.strokes.first?.metadata.members ?? []
        where drawing.strokes.allSatisfy({ $0.metadata[key] == value }) {
            drawing.metadata[key] = value
            for index in drawing.strokes.indices { drawing.strokes[index].metadata[key] = nil }
        }
        drawing.unitsPerInch = LengthUnit.perInch(layout.columns[measured[axes.x].index].unit)
        for (index, channel) in measured where layout.columns[index].isInDegrees {
            drawing.channels[channel] = ChannelRange(unit: "deg")
        }
        drawing.inferPressureRange()
        drawing.inferAngleUnits()
        return drawing
    }
}

extension TableLayout {
    /// The columns whose change starts a new drawing.
    var drawingColumns: [Int] { [.drawing, .drawingID].compactMap(index) }

    /// Whether a row is a comment, or the header again where tables were joined end to end.
    func isAside(_ rows: borrowing TableScanner) -> Bool {
        guard let first = rows[0].first, !first.isDigit else { return false }
        if first == UInt8(ascii: "#") && (rows.cells.count < columns.count || columns[0].role == .channel(.x)) {
            return true
        }
        return rows[1].elementsEqual(columns[1].name.utf8)
            && rows[0].reversed().starts(with: columns[0].name.utf8.reversed())
    }
}
