/// Turns the XML of a notebook into a drawing for each page.
final class XournalReader: XMLHandler {
    private static let inkColors: [String: UInt32] = [
        "black": 0x000000, "blue": 0x3333cc, "red": 0xff0000, "green": 0x008000, "gray": 0x808080,
        "lightblue": 0x00c0ff, "lightgreen": 0x00ff00, "magenta": 0xff00ff, "orange": 0xff8000, "yellow": 0xffff00,
        "white": 0xffffff,
    ]
    private static let paperColors: [String: UInt32] = [
        "blue": 0xa0e8ff, "pink": 0xffc0d4, "green": 0x80ffc0, "orange": 0xffc080, "yellow": 0xffff80,
        "white": 0xffffff,
    ]

    private let receive: (@escaping FilePart) throws -> Void
    /// Collects the header and the diagnostics that go with the next page.
    private var reading: Reading
    private var isHandingOver = false
    private var page: Drawing?
    /// The stroke whose coordinates come next.
    private var stroke: Stroke?
    private var isInTitle = false
    private var hasRoot = false
    private var sampleCount = 0
    private var place = Diagnostic.Place()
    private var widths: [Double] = []
    private var coordinates: [Double] = []

    static func read(
        _ bytes: [UInt8], options: ReadOptions, into receive: @escaping (@escaping FilePart) throws -> Void
    ) throws {
        let reader = XournalReader(options: options, receive: receive)
        var damage: Diagnostic?
        do {
            try XMLReader.read(bytes, limits: options.limits, into: reader)
        } catch let error as Diagnostic where !reader.isHandingOver {
            damage = error
        }
        try reader.handOver(damage: damage)
    }

    private init(options: ReadOptions, receive: @escaping (@escaping FilePart) throws -> Void) {
        self.receive = receive
        reading = Reading(options: options, fileName: nil) { _, _ in }
    }

    func start(_ tag: XMLTag) throws {
        place = tag.place
        guard hasRoot || tag.name == "xournal" || tag.name == "MrWriter" else {
            throw Diagnostic(.unknownFormat, "the root element is \(tag.name.string.quoted), not \"xournal\"")
        }
        defer { hasRoot = true }
        switch tag.name {
        case "stroke": try startStroke(tag)
        case "page":
            try finishPage()
            guard let width = number(tag["width"]), let height = number(tag["height"]) else {
                throw Diagnostic(.missingField, "a page needs numbers for \"width\" and \"height\"")
            }
            page = Drawing(canvas: Rect(width: width, height: height), unitsPerInch: XournalFormat.unitsPerInch)
        case "layer": page?.layers.append(Layer(name: tag["name"]?.string))
        case "background": readBackground(tag)
        case "title": isInTitle = true
        case "text": reading.leftOut("text boxes", at: place)
        case "image": reading.leftOut("images", at: place)
        case "teximage": reading.leftOut("LaTeX formulas", at: place)
        case "link": reading.leftOut("links", at: place)
        case "timestamp": reading.leftOut("references to audio recordings", at: place)
        case "preview", "audio", "attachment": break
        default: if hasRoot { reading.leftOut("\(tag.name.string.quoted) elements", at: place) }
        }
    }

    func text(_ text: XMLText) throws {
        if stroke != nil {
            try readNumbers(text, into: &coordinates)
        } else if isInTitle, case let title = text.trimmed.string, !title.isEmpty, !title.contains(" document - see ") {
            reading.header.metadata["title"] = .string(title)
        }
    }

    func end(_ name: XMLText) throws {
        isInTitle = false
        if name == "stroke" { try finishStroke() } else if name == "page" { try finishPage() }
    }

    private func finishPage() throws {
        if page != nil { try handOver() }
    }

    private func handOver(damage: Diagnostic? = nil) throws {
        if page?.layers == [Layer()] { page?.layers = [] }
        let (drawing, header, diagnostics) = (page.take(), reading.header, reading.log.entries)
        reading = Reading(options: reading.options, fileName: nil) { _, _ in }
        (reading.header, sampleCount, isHandingOver) = (header, 0, true)
        try receive { reading in
            reading.header = header
            diagnostics.forEach(reading.report)
            if let drawing { try reading.emit(drawing) }
            if let damage { throw damage }
        }
        isHandingOver = false
    }

    private func readBackground(_ tag: XMLTag) {
        page?.background = .white
        switch tag["type"]?.string ?? "solid" {
        case "solid":
            page?.background = color(tag["color"], names: Self.paperColors, fallback: .white)
            guard let style = tag["style"], style != "plain" else { return }
            page?.metadata["ruling"] = .string(style.string)
            page?.metadata["rulingSettings"] = tag["config"].map { .string($0.string) }
            reading.warn(.notImported, "the paper's ruling is kept as metadata, and is not drawn", at: place)
        case "pdf":
            page?.metadata["pdfPage"] = tag["pageno"].flatMap { Int($0.string.prefix(while: \.isNumber)) }.map {
                JSONValue($0)
            }
            reading.leftOut("PDF backgrounds", at: place)
        default: reading.leftOut("background images", at: place)
        }
    }

    private func startStroke(_ tag: XMLTag) throws {
        guard let layerCount = page?.layers.count else { throw Diagnostic(.malformed, "a stroke is outside any page") }
        var next = Stroke(curve: .linear, layer: max(layerCount - 1, 0))
        next.brush.color = color(tag["color"], names: Self.inkColors, fallback: .black)
        next.fill = number(tag["fill"]).flatMap { $0 > 0 ? Fill(next.brush.color.opacity($0 / 255)) : nil }
        switch tag["tool"]?.string ?? "pen" {
        // The eraser that is saved is white-out: opaque paint.
        case "pen", "eraser": break
        case "highlighter":
            next.brush.tool = .highlighter
            // An opaque highlighter would be drawn at its default opacity.
            next.brush.color.alpha = min(next.fill?.color.alpha ?? XournalFormat.highlighterAlpha, 254)
            if next.fill != nil { next.fill = Fill(next.brush.color) }
        case let tool: next.brush.tool = Brush.Tool(tool)
        }
        if let cap = tag["capStyle"], cap != "round" { next.brush.cap = Brush.Cap(rawValue: cap.string) }
        if let style = tag["style"] { next.brush.dash = try dashes(style) }
        if tag["fn"]?.isEmpty == false { reading.leftOut("references to audio recordings", at: place) }

        widths.removeAll(keepingCapacity: true)
        coordinates.removeAll(keepingCapacity: true)
        if let text = tag["width"] { try readNumbers(text, into: &widths) }
        if widths.count == 1, let text = tag["pressures"] { try readNumbers(text, into: &widths) }
        next.brush.width = widths.first.flatMap { $0 > 0 ? $0 : nil }
        stroke = next
    }

    private func finishStroke() throws {
        guard var finished = stroke.take() else { return }
        let count = coordinates.count / 2
        if coordinates.count % 2 == 1 { reading.warn(.irregular, "a stroke ends with half a point", at: place) }
        guard count > 0 else { return reading.warn(.noInk, "a stroke has no points", at: place) }
        sampleCount += count
        if sampleCount > reading.options.limits.samples { throw reading.options.limits.exceeded(\.samples) }
        let coordinates = coordinates
        finished.samples = Samples(
            x: (0..<count).map { coordinates[2 * $0] }, y: (0..<count).map { coordinates[2 * $0 + 1] })
        if widths.count > 1 && finished.brush.tool == .highlighter {
            reading.leftOut("a highlighter's varying widths, which Xournal++ does not draw,", at: place)
        } else if widths.count > 1 {
            finished.samples.width = segmentWidths(count: count)
        }
        if coordinates.contains(where: \.isNaN) {
            reading.leftOut("points that are not numbers", at: place)
            let kept = finished.indices.filter { finished[$0].point.isFinite }
            finished.samples = finished.samples.mapColumns { _, values in kept.map { values[$0] } }
        }
        page?.strokes.append(finished)
    }

    /// After the nominal width, the file has the width of the segment that ends at each sample.
    private func segmentWidths(count: Int) -> [Double] {
        let widths = widths
        if widths.count < count {
            reading.warn(.irregular, "a stroke has too few widths, so its last one is repeated", at: place)
        }
        if widths.prefix(count).dropFirst().contains(where: { !($0 > 0) }) {
            reading.warn(.outOfRange, "a segment has no positive width, and is not drawn", at: place)
        }
        return (0..<count).map { Double.maximum(widths[min(max($0, 1), widths.count - 1)], 0) }
    }

    /// Gives NaN for the ways in which C libraries print what is not finite. Some locales wrote decimal commas.
    private func readNumbers(_ text: XMLText, into values: inout [Double]) throws {
        var scanner = text.scanner
        scanner.skipWhitespace()
        while !scanner.isAtEnd {
            let start = scanner.position
            if let value = scanner.number(), value.isFinite, scanner.next.isWhitespace || scanner.isAtEnd {
                values.append(value)
            } else {
                scanner.position = start
                let word = XMLText(scanner.take { !$0.isWhitespace })
                let isSpecial = ["nan", "inf", "1.#", "1,#"].contains { word.keyword.trimmingPrefix("-").hasPrefix($0) }
                guard let value = isSpecial ? .nan : number(word) else {
                    throw Diagnostic(
                        .invalidValue, "expected a number in a stroke, found \(word.string.quoted)", at: place)
                }
                values.append(value)
            }
            scanner.skipWhitespace()
        }
    }

    private func number(_ text: XMLText?) -> Double? {
        guard var scanner = text?.trimmed.scanner else { return nil }
        let point = UInt8(ascii: scanner.bytes.contains(UInt8(ascii: ",")) ? "," : ".")
        guard let value = scanner.number(point: point), value.isFinite, scanner.isAtEnd else { return nil }
        return value
    }

    private func dashes(_ style: XMLText) throws -> [Double] {
        var (scanner, lengths) = (style.scanner, [Double]())
        if let known = XournalFormat.dashes[style.string] { return known }
        if scanner.skip(literal: "cust:") { try readNumbers(scanner.rest, into: &lengths) }
        if !lengths.isEmpty && lengths.allSatisfy({ $0 >= 0 }) { return lengths }
        reading.warn(.unknownValue, "the line style \(style.string.quoted) is drawn solid", at: place)
        return []
    }

    private func color(_ text: XMLText?, names: [String: UInt32], fallback: InkColor) -> InkColor {
        guard let text else { return fallback }
        if text.bytes.first != UInt8(ascii: "#"), let rgb = names[text.keyword] { return InkColor(rgb: rgb) }
        if let color = InkColor(css: text.bytes) { return color.opaque }
        reading.warn(.unknownValue, "the colour \(text.string.quoted) is drawn as \(fallback)", at: place)
        return fallback
    }
}
