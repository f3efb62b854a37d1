/// A table with one sample in each row. Any usual separator is read, whichever is written.
package struct CSVFormat: ReadableFormat, WritableFormat {
    private static let partSize = 256 << 10

    package let name: String
    package let summary: String
    package let fileExtensions: [String]
    /// Of metadata it holds the label, and the writer reports the rest.
    package let holds: Features = [
        .time, .timingMark, .pressure, .varyingWidth, .varyingOpacity, .otherChannels, .color, .brushWidth, .tools,
        .erasers,
        .drawingIDs, .strokeIDs, .drawingMetadata,
    ]
    package let holdsManyDrawings = true

    private let usesTabs: Bool

    package init(usesTabs: Bool = false) {
        self.usesTabs = usesTabs
        name = usesTabs ? "tsv" : "csv"
        summary = (usesTabs ? "Tab" : "Comma") + "-separated samples"
        fileExtensions = [name]
    }

    package func match(_ probe: Probe) -> FormatMatch {
        // Every file is probed, so those that are plainly something else are turned away first.
        guard probe.xmlRoot == nil, probe.json?.object == nil, probe.json?.array?.isEmpty != false,
            !probe.head.prefix(256).contains(0), !UnipenFormat.fits(probe),
            !usesTabs || probe.head.contains(UInt8(ascii: "\t")),
            let layout = TableLayout(head: probe.head, isWholeFile: probe.isWholeFile, names: nil)
        else { return .no }
        return layout.looksLikeInk && usesTabs == (layout.separator == UInt8(ascii: "\t")) ? .plausible : .no
    }

    package func split(_ input: Input, options: ReadOptions, into receive: (@escaping FilePart) throws -> Void) throws {
        var pending = try input.read(count: Self.partSize)
        var isAtEnd = pending.count < Self.partSize
        guard let layout = TableLayout(head: pending, isWholeFile: isAtEnd, names: options.columns) else {
            let message =
                options.columns == nil
                ? "no header names the columns x and y; name them with --columns, as in --columns x,y,t"
                : "--columns must name x and y, and no more columns than the rows have"
            throw Diagnostic(.missingField, message, at: .line(1))
        }
        if layout.guessesSeconds {
            try receive {
                $0.warn(.irregular, "the times are read as seconds; a header such as t_ms or t_s states the unit")
            }
        }
        pending.removeFirst(layout.body.position)
        var cutter = Cutter(layout: layout, line: layout.body.line)
        while true {
            let firstLine = cutter.firstLine
            if let end = isAtEnd ? pending.count : cutter.cut(pending) {
                let part = pending[..<end]
                pending = Array(pending[end...])
                try receive { reading in
                    let decoder = TableDecoder(layout, for: reading)
                    try decoder.decode(part, firstLine: firstLine) { try reading.emit($0) }
                }
            }
            if isAtEnd { return }
            // Reading as much again keeps the work linear where one row is huge.
            let more = try input.read(count: max(Self.partSize, pending.count))
            isAtEnd = more.isEmpty
            pending += more
            try options.limits.check(\.bytes, pending.count, at: .line(cutter.firstLine))
        }
    }

    package func makeWriter(for writing: Writing) -> any DrawingWriter {
        TableWriter(writing: writing, separator: UInt8(ascii: usesTabs ? "\t" : ","))
    }
}

/// Finds where the last drawing that has been read so far starts.
private struct Cutter {
    private let layout: TableLayout
    private let columns: [Int]
    /// The line at which the bytes that are not cut off yet start.
    private(set) var firstLine: Int
    private var resume: (position: Int, line: Int)
    private var key: [[UInt8]] = []

    init(layout: TableLayout, line: Int) {
        (self.layout, columns, firstLine, resume) = (layout, layout.drawingColumns, line, (0, line))
    }

    /// Returns how many bytes hold whole drawings, which the caller then removes.
    mutating func cut(_ bytes: [UInt8]) -> Int? {
        guard !columns.isEmpty else { return nil }
        var cut: Int?
        bytes.withUnsafeBufferPointer { bytes in
            var rows = TableScanner(bytes, separator: layout.separator, position: resume.position, line: resume.line)
            while rows.nextRow(), rows.isRowClosed {
                defer { resume = (rows.position, rows.nextLine) }
                let isSame = !key.isEmpty && columns.indices.allSatisfy { rows.cell(columns[$0], equals: key[$0]) }
                if isSame || layout.isAside(rows) { continue }
                if !key.isEmpty { (cut, firstLine) = resume }
                key = columns.map { Array(rows[$0]) }
            }
        }
        resume.position -= cut ?? 0
        return cut
    }
}
