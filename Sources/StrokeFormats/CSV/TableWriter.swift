/// Writes one row for each sample.
///
/// A late drawing may bring a new column, so rows wait in a temporary file until the header is known.
struct TableWriter: DrawingWriter {
    private enum Field: Hashable {
        case drawing, stroke
        case channel(Channel)
        case drawingID, strokeID, label, tool, color, brushWidth, timing
    }

    private static let memoryLimit = 8 << 20

    private let writing: Writing
    private let separator: UInt8
    private var fields: [Field] = [.drawing, .stroke, .channel(.x), .channel(.y)]
    private var known: Set<Field>
    private var drawingCount = 0
    /// The size of each batch of rows, and the number of columns that there were at the time.
    private var batches: [(size: Int, width: Int)] = []
    private var held: [UInt8] = []
    private var spool: File?

    init(writing: Writing, separator: UInt8) {
        (self.writing, self.separator, known) = (writing, separator, Set(fields))
    }

    mutating func write(_ drawings: [Drawing]) throws {
        addFields(for: drawings)
        var buffer = ByteBuffer(capacity: 1 << 16)
        for drawing in drawings {
            if drawing.strokes.allSatisfy(\.isEmpty) { writeRows(of: Stroke(), number: nil, in: drawing, to: &buffer) }
            for (number, stroke) in drawing.strokes.enumerated() where !stroke.isEmpty {
                writeRows(of: stroke, number: number, in: drawing, to: &buffer)
            }
            drawingCount += 1
        }
        batches.append((buffer.count, fields.count))
        held += buffer.bytes
        guard held.count > Self.memoryLimit || spool != nil else { return }
        spool = try spool ?? File.temporary()
        try spool?.write(held)
        held = []
    }

    func finish() throws {
        let header = fields.map { cell(name(of: $0)) }.joined(separator: [separator])
        try writing.write(header + [UInt8(ascii: "\n")])
        var offset = 0
        for (size, width) in batches {
            let rows = try spool?.read(count: size, at: offset) ?? Array(held[offset..<offset + size])
            try writing.write(width == fields.count ? rows : padded(rows, by: fields.count - width))
            offset += size
        }
    }

    private func padded(_ rows: [UInt8], by count: Int) -> [UInt8] {
        var (result, isQuoted) = ([UInt8](), false)
        for byte in rows {
            if byte == UInt8(ascii: "\"") { isQuoted.toggle() }
            if byte == UInt8(ascii: "\n") && !isQuoted { result += repeatElement(separator, count: count) }
            result.append(byte)
        }
        return result
    }

    private mutating func addFields(for drawings: [Drawing]) {
        var (channels, others, last) = ([Field](), Set<Field>(), [Channel]())
        for drawing in drawings {
            if drawing.id != nil { others.insert(.drawingID) }
            if drawing.metadata["label"] != nil { others.insert(.label) }
            if drawing.metadata.members.contains(where: { $0.key != "label" }) {
                writing.reportLoss("a table cannot hold drawing metadata other than the label")
            }
            for stroke in drawing.strokes {
                if stroke.isEmpty { writing.reportLoss("a table cannot hold strokes without samples") }
                if stroke.id != nil { others.insert(.strokeID) }
                if stroke.brush.tool != .pen { others.insert(.tool) }
                if stroke.brush.color != .black { others.insert(.color) }
                if stroke.brush.width != nil { others.insert(.brushWidth) }
                if stroke.timing == .synthesized { others.insert(.timing) }
                let own = stroke.samples.channels
                if own != last { channels += own.map(Field.channel) }
                last = own
            }
        }
        let described = [Field.drawingID, .strokeID, .label, .tool, .color, .brushWidth, .timing].filter(
            others.contains)
        for field in channels + described where known.insert(field).inserted { fields.append(field) }
    }

    private func name(of field: Field) -> String {
        switch field {
        case .drawing: "drawing"
        case .stroke: "stroke"
        case .channel(let channel): TableColumn.name(of: channel)
        case .drawingID: "drawing_id"
        case .strokeID: "stroke_id"
        case .label: "label"
        case .tool: "tool"
        case .color: "color"
        case .brushWidth: "brush_width"
        case .timing: "timing"
        }
    }

    /// Quotes text where it needs it, and puts an apostrophe before what a spreadsheet would run.
    private func cell(_ text: String?) -> [UInt8] {
        guard let text else { return [] }
        let bytes = Array((text.looksLikeFormula ? "'" + text : text).utf8)
        // Spreadsheets of other regions split at other separators.
        guard bytes.contains(where: ",;|\t\"\n\r ".utf8.contains) else { return bytes }
        let quote = UInt8(ascii: "\"")
        return [quote] + bytes.flatMap { $0 == quote ? [quote, quote] : [$0] } + [quote]
    }

    private func writeRows(of stroke: Stroke, number: Int?, in drawing: Drawing, to buffer: inout ByteBuffer) {
        // Each row is the same text with numbers in its gaps.
        var (pieces, text) = ([(text: [UInt8], values: [Double])](), [UInt8]())
        for (index, field) in fields.enumerated() {
            if index > 0 { text.append(separator) }
            switch field {
            case .drawing: text += String(drawingCount).utf8
            case .drawingID: text += cell(drawing.id)
            case .label: text += cell(drawing.metadata["label"]?.plainText)
            case _ where number == nil: break
            case .stroke: text += String(number ?? 0).utf8
            case .strokeID: text += cell(stroke.id)
            case .tool: text += cell(stroke.brush.tool == .pen ? nil : stroke.brush.tool.name)
            case .color: text += cell(stroke.brush.color == .black ? nil : stroke.brush.color.description)
            case .timing: text += stroke.timing.rawValue.utf8
            case .brushWidth: text += (stroke.brush.width?.digits ?? "").utf8
            case .channel(let channel):
                guard let values = stroke.samples[channel] else { break }
                pieces.append((text, values))
                text = []
            }
        }
        text.append(UInt8(ascii: "\n"))
        for row in 0..<max(stroke.count, 1) {
            for index in pieces.indices {
                buffer.append(bytes: pieces[index].text)
                buffer.append(exactly: pieces[index].values[row])
            }
            buffer.append(bytes: text)
        }
    }
}
