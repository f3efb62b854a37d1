/// Translates pictures into calls on one cairo context.
final class Canvas {
    let cairo: Cairo
    let context: Cairo.Handle
    let limits: Limits
    /// Whether the surface keeps vectors, as PDF does.
    let isVector: Bool
    /// The part of the drawing that can be seen, and the pixels for each of its units.
    ///
    /// cairo is only given pixels, since its matrices fail at the scales that some drawings need.
    var view = (frame: Rect(width: 0, height: 0), scale: 1.0)
    /// Whether a vector surface was given pixels.
    var hasEmbeddedBitmaps = false
    /// Tiles of pencil grain, by their size.
    var grainTiles: [Double: Surface] = [:]

    init(on surface: Surface, limits: Limits) {
        (cairo, self.limits, isVector) = (surface.cairo, limits, !(surface is Bitmap))
        context = cairo.context(surface.handle)
    }

    deinit { cairo.destroy(context) }

    /// Draws a picture, in output pixels from the origin.
    func draw(_ picture: PictureWriter.Picture) throws {
        switch picture {
        case .drawing(let list): try draw(list)
        case .sheet(let sheet): try draw(sheet)
        }
        try cairo.check(cairo.status(context))
    }

    func draw(_ items: [DisplayList.Item]) throws {
        for item in items {
            switch item {
            case .shape(let shape): draw(shape, with: Cairo.Operator(shape.blend))
            case .group(let group): try draw(group)
            }
        }
    }

    func saving(_ body: () throws -> Void) rethrows {
        cairo.save(context)
        defer { cairo.restore(context) }
        try body()
    }

    func addRectangle(_ rect: Rect) { cairo.rectangle(context, rect.x, rect.y, rect.width, rect.height) }

    func setColor(_ color: InkColor) {
        cairo.setColor(
            context, Double(color.red) / 255, Double(color.green) / 255, Double(color.blue) / 255, color.opacity)
    }

    private func draw(_ list: DisplayList) throws {
        if let background = list.background { paint(background) }
        view = (list.frame, list.scale)
        try draw(list.items)
    }

    private func draw(_ sheet: ContactSheet) throws {
        paint(sheet.background)
        cairo.selectFont(context, "sans-serif", 0, 0)
        cairo.setFontSize(context, sheet.fontSize)
        for cell in sheet.cells {
            try saving {
                cairo.translate(context, cell.origin.x.rounded(), cell.origin.y.rounded())
                addRectangle(Rect(width: cell.picture.width.rounded(), height: cell.picture.height.rounded()))
                cairo.clip(context)
                try draw(cell.picture)
            }
            var extents = [Double](repeating: 0, count: 6)
            cairo.textExtents(context, cell.label, &extents)
            let advance = extents[4]
            cairo.moveTo(context, cell.labelAnchor.x - advance / 2, cell.labelAnchor.y)
            setColor(ContactSheet.labelColor)
            cairo.showText(context, cell.label)
            cairo.newPath(context)
        }
    }

    func paint(_ color: InkColor) {
        setColor(color)
        cairo.paint(context, 1)
    }
}

extension Cairo.Operator {
    init(_ blend: Blend) {
        switch blend {
        case .normal: self = .over
        case .multiply: self = .multiply
        case .screen: self = .screen
        }
    }
}
