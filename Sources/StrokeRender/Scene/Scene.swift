/// The visible marks of a drawing, layer by layer, on their way into a display list.
struct Scene {
    private let drawing: Drawing
    private let options: PictureOptions
    private let target: DisplayList.Target
    /// The marks of each layer, in paint order.
    private var layers: [[Mark]]
    private var log = DiagnosticLog()

    init(_ drawing: Drawing, options: PictureOptions, target: DisplayList.Target) throws {
        try options.validate()
        var (drawing, options) = (drawing, options)
        options.animates = options.animates && target == .svg
        if options.animates { drawing.synthesizeTiming() }
        let startTime = options.animates ? drawing.timeRange?.lowerBound : nil
        (self.drawing, self.options, self.target) = (drawing, options, target)
        layers = Array(repeating: [], count: max(drawing.layers.count, 1))
        if layers.count == 1 { layers[0].reserveCapacity(drawing.strokes.count) }

        var knownWidth: Double?
        func defaultWidth() -> Double {
            let width = knownWidth ?? drawing.defaultLineWidth
            knownWidth = width
            return width
        }
        for strokes in drawing.contourRanges {
            let index = min(max(drawing.strokes[strokes.lowerBound].layer, 0), layers.count - 1)
            guard drawing.layers.isEmpty || drawing.layers[index].isVisible && drawing.layers[index].opacity > 0,
                var mark = Mark(strokes, of: drawing, options: options, defaultWidth: defaultWidth)
            else { continue }
            guard mark.paintedBounds.isDrawable else {
                log.add(Diagnostic(.notExported, "strokes beyond 1e30 units are not drawn", severity: .loss))
                continue
            }
            if options.style == .centerline && !mark.isEraser {
                if mark.fill != nil { log.add(Diagnostic(.notExported, "fills are drawn as lines", severity: .loss)) }
                mark.reduceToCenterline(defaultWidth: defaultWidth)
            }
            if let startTime { mark.prepareReplay(from: startTime) }
            layers[index].append(mark)
        }
        // A replay shows ink until it is erased.
        for index in layers.indices where !options.animates && layers[index].contains(where: \.isEraser) {
            try layers[index].removeErasedInk()
        }
    }

    mutating func displayList() throws -> DisplayList {
        let (layout, ink) = try layOut()
        var painter = Painter(style: options.style, target: target, pixel: 1 / layout.scale)
        var items: [DisplayList.Item] = []
        var detail = min(max(layout.frame.width, layout.frame.height) / 20_000, 0.1 / layout.scale)
        if let ink, ink.diagonal > 0 { detail = min(detail, max(ink.width, ink.height) / 20_000) }

        for index in layers.indices {
            let layer = drawing.layers.isEmpty ? Layer() : drawing.layers[index]
            var marks = layers[index]
            if let lineWidth = options.lineWidth {
                for index in marks.indices where !marks[index].isEraser {
                    (marks[index].line.width, marks[index].widths) = (lineWidth / layout.scale, nil)
                }
            }
            removeUnseen(&marks, frame: layout.frame, blur: layer.drawableBlur)
            for index in marks.indices where marks[index].linePaint != nil {
                detail = min(detail, marks[index].line.width / 20)
            }
            var compositor = Compositor(marks)
            let painted = Self.applying(layer, to: try compositor.paint(with: &painter))
            if items.isEmpty { items = painted } else { items += painted }
        }
        let background = options.background ?? drawing.background
        return DisplayList(
            frame: layout.frame, scale: layout.scale, background: background?.alpha == 0 ? nil : background,
            items: items, diagnostics: log.entries + painter.log.entries, detail: detail)
    }

    private func layOut() throws -> (Layout, ink: Rect?) {
        var (extent, overhang) = (Extent(), 0.0)
        for (index, marks) in layers.enumerated() {
            let spread = drawing.layers.isEmpty ? 0 : 3 * drawing.layers[index].drawableBlur
            for mark in marks where !mark.isEraser {
                if let lineWidth = options.lineWidth {
                    extent.add(mark.bounds.expanded(by: spread))
                    if mark.linePaint != nil { overhang = max(overhang, lineWidth * mark.line.reach) }
                } else {
                    extent.add((options.crops ? mark.exactBounds : mark.paintedBounds).expanded(by: spread))
                }
            }
        }
        let canvas = drawing.canvas.flatMap { $0.isDrawable && min($0.width, $0.height) > 0 ? $0 : nil }
        let layout = try Layout(
            canvas: options.crops && extent.rect != nil ? nil : canvas, ink: extent.rect, overhang: overhang,
            unitsPerInch: drawing.unitsPerInch, options: options)
        return (layout, extent.rect)
    }

    /// Drops what lies wholly outside the frame, and warns of any ink that the frame cuts.
    private mutating func removeUnseen(_ marks: inout [Mark], frame: Rect, blur: Double) {
        guard drawing.canvas != nil, !options.crops else { return }
        let lenient = frame.expanded(by: frame.diagonal / 10_000)
        for mark in marks where !mark.isEraser && !lenient.contains(mark.bounds) {
            let message = "ink outside the canvas is cut off; --crop shows all of it"
            log.add(Diagnostic(.offCanvas, message, severity: .warning))
        }
        marks.removeAll { !frame.intersects($0.paintedBounds.expanded(by: 3 * blur)) }
    }

    /// A layer without effects needs no sheet of its own, so its highlighters mix with the layers below.
    private static func applying(_ layer: Layer, to items: [DisplayList.Item]) -> [DisplayList.Item] {
        let (blur, saturation) = (layer.drawableBlur, min(Double.maximum(layer.saturation, 0), 1000))
        guard !items.isEmpty, layer.opacity < 1 || layer.blend != .normal || blur > 0 || saturation != 1 else {
            return items
        }
        var group = DisplayList.Group(items)
        (group.opacity, group.blend, group.blur, group.saturation) = (
            min(layer.opacity, 1), layer.blend, blur, saturation
        )
        group.bounds = group.bounds.expanded(by: 3 * blur)
        return [.group(group)]
    }
}

extension Layer {
    fileprivate var drawableBlur: Double { min(Double.maximum(blur, 0), Mark.farthest) }
}

extension Rect {
    fileprivate var isDrawable: Bool { abs(x) + abs(y) + abs(width) + abs(height) < Mark.farthest }
}
