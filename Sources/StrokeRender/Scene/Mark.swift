/// A stroke and the contours that continue it, with every default of its brush filled in.
struct Mark {
    /// Larger coordinates and widths are not drawn. No viewer could show them, and their squares must stay finite.
    static let farthest = 1e30
    /// Thinner lines are not drawn, for the same reasons.
    static let thinnest = 1e-30

    let strokes: Range<Int>
    let isEraser: Bool
    let blend: Blend
    var grain: DisplayList.Grain?
    var path: InkPath
    /// The box around the path, without its width.
    var bounds: Rect
    /// Where the width varies, this style has the greatest.
    var line: DisplayList.LineStyle
    var linePaint: DisplayList.Paint?
    var fill: (paint: DisplayList.Paint, rule: Fill.Rule)?
    /// These have one value for each element of the path.
    var widths: [Double]?
    var opacities: [Double]?
    var times: [Double]?

    /// The box around all paint.
    var paintedBounds: Rect { linePaint == nil ? bounds : bounds.expanded(by: line.width * line.reach) }

    func width(at element: Int) -> Double { widths?[element] ?? line.width }

    /// How far paint may lie from an element of the path.
    func reach(at element: Int) -> Double { width(at: element) * line.reach }

    /// Returns `nil` if the strokes paint nothing.
    init?(_ strokes: Range<Int>, of drawing: Drawing, options: PictureOptions, defaultWidth: () -> Double) {
        let head = drawing.strokes[strokes.lowerBound]
        let (brush, tool) = (head.brush, head.brush.tool)
        self.strokes = strokes
        (isEraser, blend) = (tool == .eraser, brush.resolvedBlend)

        path = InkPath()
        var ends: [Int] = []
        if strokes.count == 1 {
            path = head.path(along: options.curve ?? head.curve)
        } else {
            for contour in drawing.strokes[strokes] {
                path.elements += contour.path(along: options.curve ?? contour.curve).elements
                // Among other contours a lone move would draw nothing.
                if contour.count == 1 { path.elements.append(.line(to: contour[0].point)) }
                ends.append(path.elements.count)
            }
        }
        guard let bounds = path.bounds else { return nil }
        self.bounds = bounds

        let elementCount = path.elements.count
        func column(_ values: (Samples) -> [Double]?, default fallback: @autoclosure () -> Double) -> [Double]? {
            if strokes.count == 1 && !head.isClosed { return values(head.samples) }
            guard strokes.contains(where: { values(drawing.strokes[$0].samples) != nil }) else { return nil }
            var joined: [Double] = []
            for (index, end) in zip(strokes, ends.isEmpty ? [elementCount] : ends) {
                let own = values(drawing.strokes[index].samples) ?? []
                joined += own
                joined += repeatElement(own.last ?? fallback(), count: end - joined.count)
            }
            return joined
        }

        line = DisplayList.LineStyle(brush, width: 0)
        widths = column({ $0.width }, default: brush.width ?? defaultWidth())
        let range = widths?.valueRange
        if let range, range.lowerBound < 0 { widths = widths?.map { max($0, 0) } }
        line.width = max(range?.upperBound ?? brush.width ?? defaultWidth(), 0)
        if tool == .pencil {
            // The first width is the only one that does not change while the stroke is drawn.
            let width = brush.width ?? widths?.first ?? line.width
            grain = DisplayList.Grain(seed: brush.seed ?? 0, lineWidth: width, unitsPerInch: drawing.unitsPerInch)
        }
        if options.animates { times = column({ $0.t }, default: 0) }

        if isEraser {
            (line.dash, line.join) = ([], .round)
            linePaint = line.width > Self.thinnest ? .color(.black) : nil
            fill = head.fill.map { (.color(.black), $0.rule) }
        } else {
            let isHighlighter = tool == .highlighter
            func paint(_ color: InkColor, _ gradient: InkGradient?) -> DisplayList.Paint? {
                let paint = DisplayList.Paint(color: color, gradient: gradient, tint: options.color)
                return isHighlighter && paint?.isOpaque == true ? paint?.opacity(0.4) : paint
            }
            linePaint = line.width > Self.thinnest ? paint(brush.color, brush.gradient) : nil
            fill = head.fill.flatMap { fill in paint(fill.color, fill.gradient).map { ($0, fill.rule) } }
            if let raw = column({ $0.otherColumns.isEmpty ? nil : $0[.opacity] }, default: 1) {
                let range = drawing.channels[.opacity] ?? ChannelRange()
                opacities = raw.map { min(Double.maximum(range.normalized($0), 0), 1) }
                if opacities?.max() == 0 { linePaint = nil }
            }
        }
        if linePaint == nil && fill == nil { return nil }
    }
}
