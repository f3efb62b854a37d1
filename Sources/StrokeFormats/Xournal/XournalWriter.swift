/// Writes a notebook with a page for each drawing, as one gzip member, since some readers stop after the first.
final class XournalWriter: DrawingWriter {
    /// The app drops a stroke without a positive width, so a bare fill gets one that cannot be seen.
    private static let hairline = 0.001

    private let writing: Writing
    private var out = ByteBuffer(capacity: 1 << 16)
    private var hasPages = false

    init(_ writing: Writing) {
        self.writing = writing
        out.append("<?xml version=\"1.0\" standalone=\"no\"?>\n<xournal creator=\"StrokeKit\" fileversion=\"4\">\n")
        if let title = writing.header.metadata["title"]?.string {
            out.append("<title>")
            append(text: title)
            out.append("</title>\n")
        }
        if writing.header.metadata.members.contains(where: { $0.key != "title" || $0.value.string == nil }) {
            lose("file metadata other than the title")
        }
    }

    func write(_ drawings: [Drawing]) throws {
        for drawing in drawings { try append(page: placed(drawing.applyingErasers())) }
    }

    func finish() throws {
        if !hasPages { try append(page: placed(Drawing())) }
        out.append("</xournal>\n")
        try writing.write(Gzip.compress(out.bytes))
    }

    private func lose(_ things: String) { writing.reportLoss("xopp does not hold \(things)") }

    /// Returns the drawing in points, on a page whose corner is the origin.
    private func placed(_ original: Drawing) -> Drawing {
        var drawing = original
        if let scale = drawing.unitsPerInch.map({ XournalFormat.unitsPerInch / $0 }), scale != 1 {
            drawing.apply(.scale(x: scale, y: scale))
        }
        var page = drawing.canvas ?? Rect(width: 595.28, height: 841.89)
        if drawing.canvas == nil, let ink = drawing.bounds {
            let margin = max(ink.width, ink.height, 20) / 20
            let corner = Point(x: ink.x < 0 ? ink.x - margin : 0, y: ink.y < 0 ? ink.y - margin : 0)
            page = Rect(
                x: corner.x, y: corner.y, width: ink.maxX + margin - corner.x, height: ink.maxY + margin - corner.y)
        }
        if page.x != 0 || page.y != 0 {
            lose("a page that starts away from the origin, so the ink is moved")
            drawing.apply(.translation(x: -page.x, y: -page.y))
        }
        drawing.canvas = Rect(width: max(page.width, 1), height: max(page.height, 1))
        return drawing
    }

    private func append(page: Drawing) throws {
        try page.validate(limits: writing.options.limits)
        hasPages = true
        out.append("<page width=\"")
        out.append(exactly: page.canvas?.width ?? 1)
        out.append("\" height=\"")
        out.append(exactly: page.canvas?.height ?? 1)
        out.append("\">\n")
        appendBackground(of: page)
        lazy var defaultWidth = page.defaultLineWidth
        for (layer, shapes) in page.shapesByLayer {
            guard layer.isVisible else {
                lose("hidden layers, so they are left out")
                continue
            }
            out.append("<layer")
            if let name = layer.name { append(attribute: "name", name) }
            out.append(">\n")
            for shape in shapes {
                var brush = page.strokes[shape.lowerBound].brush
                brush.width = brush.width ?? page.strokes[shape.lowerBound].samples.width?.max() ?? defaultWidth
                append(
                    shape: page.strokes[shape].filter { !$0.isEmpty }, brush: brush,
                    fill: page.strokes[shape.lowerBound].fill, paper: page.background)
            }
            out.append("</layer>\n")
        }
        out.append("</page>\n")
    }

    private func appendBackground(of page: Drawing) {
        out.append("<background type=\"solid\"")
        append(attribute: "color", (page.background ?? .white).opaque.description + "ff")
        append(attribute: "style", page.metadata["ruling"]?.string ?? "plain")
        if let settings = page.metadata["rulingSettings"]?.string { append(attribute: "config", settings) }
        out.append("/>\n")
        if page.background?.alpha ?? 255 < 255 { lose("translucent paper") }
        if page.source["header"]?["metadata"] != nil { lose("the metadata of gathered files") }
        if page.metadata.members.contains(where: { !["ruling", "rulingSettings"].contains($0.key) }) {
            lose("drawing metadata")
        }
    }

    private func append(shape contours: [Stroke], brush original: Brush, fill originalFill: Fill?, paper: InkColor?) {
        var (brush, fill) = (original, originalFill)
        if brush.tool == .eraser {
            lose("erased parts of fills, so white-out covers them")
            brush.color = (paper ?? .white).opaque
            fill = fill.map { _ in Fill(brush.color) }
        } else if brush.tool != .pen && brush.tool != .highlighter {
            lose("tools other than pen and highlighter")
        }
        if brush.join != .round || brush.dashOffset != 0 || brush.resolvedBlend != Brush(brush.tool).resolvedBlend {
            lose("joins, dash offsets and blend modes")
        }
        if contours.contains(where: { $0.curve == .bspline || $0.curve == .catmullRom }) { lose("splines") }
        let hasLine = brush.width ?? 0 > 0 || contours.contains { $0.samples.width != nil }
        // A fill has its line's colour and one contour, so any other is written as a stroke of its own.
        if let color = fill?.color, let first = contours.first?.first?.point,
            !hasLine || contours.count > 1 || color.opaque != brush.color.opaque
        {
            if contours.count > 1 && fill?.rule == .evenOdd { lose("the even-odd fill rule") }
            let points = contours.flatMap { $0.map(\.point) + [$0[0].point, first].prefix(contours.count > 1 ? 2 : 1) }
            append(Samples(points), brush: Brush(color: color.opaque, width: Self.hairline), fill: color.alpha)
            fill = nil
        }
        guard hasLine, brush.color.alpha > 0 || fill != nil else { return }
        let isFilledHighlighter = brush.tool == .highlighter && fill != nil
        if ![255, XournalFormat.highlighterAlpha].contains(brush.color.alpha) && !isFilledHighlighter {
            lose("opacities other than those of its pen and highlighter")
        }
        if brush.color.alpha < 160 { brush.tool = .highlighter }
        for contour in contours { append(contour.explicitSamples, brush: brush, fill: fill?.color.alpha) }
    }

    private func append(_ samples: Samples, brush: Brush, fill: UInt8?) {
        let isHighlighter = brush.tool == .highlighter
        out.append("<stroke tool=\"")
        out.append(isHighlighter ? "highlighter" : brush.tool == .eraser ? "eraser" : "pen")
        out.append("\" color=\"")
        out.append(raw: brush.color.opaque.description)
        out.append(isHighlighter ? "7f\" width=\"" : "ff\" width=\"")
        if isHighlighter, let widths = samples.width?.valueRange {
            if widths.lowerBound < widths.upperBound { lose("varying width in translucent ink") }
            out.append(exactly: max(widths.upperBound, Self.hairline))
        } else {
            for (index, width) in ([brush.width ?? 0] + (samples.width?.dropFirst() ?? [])).enumerated() {
                if index > 0 { out.append(" ") }
                out.append(exactly: width > 0 ? width : Self.hairline)
            }
        }
        out.append("\"")
        if let fill { append(attribute: "fill", String(fill)) }
        if brush.resolvedCap != .round { append(attribute: "capStyle", brush.resolvedCap.rawValue) }
        if brush.dash.contains(where: { $0 > 0 }) {
            let name = XournalFormat.dashes.first { $0.value == brush.dash }?.key
            append(attribute: "style", name ?? "cust: " + brush.dash.map { max($0, 0).digits }.joined(separator: " "))
        }
        out.append(">")
        for index in samples.indices {
            if index > 0 { out.append(" ") }
            out.append(exactly: samples.x[index])
            out.append(" ")
            out.append(exactly: samples.y[index])
        }
        out.append("</stroke>\n")
    }

    private func append(attribute name: StaticString, _ value: String) {
        out.append(" ")
        out.append(name)
        out.append("=\"")
        append(text: value)
        out.append("\"")
    }

    private func append(text: String) {
        if !out.append(xmlText: text) { lose("control characters in text") }
    }
}
