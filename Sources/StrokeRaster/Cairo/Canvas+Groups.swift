extension Canvas {
    /// cairo follows a chain of clips by recursion, and viewers test each one for every pixel.
    private static let mostClips = 400

    func draw(_ group: DisplayList.Group) throws {
        guard let region = visiblePart(of: group.bounds, margin: 0) else { return }
        try saving {
            // The clip keeps the group's own surface small.
            addRectangle(region)
            cairo.clip(context)
            let clipsErasers = isVector && group.erasers.count <= Self.mostClips
            if clipsErasers { clipAway(group.erasers, from: region) }
            if group.blur > 0 || group.saturation != 1 {
                try setFilteredSource(group)
            } else {
                cairo.pushGroup(context)
                defer { cairo.popGroupToSource(context) }
                try draw(group.items)
                for eraser in group.erasers where !isVector { draw(eraser, with: .destinationOut) }
            }
            if isVector && !clipsErasers { try maskSource(with: group.erasers, in: region) }
            cairo.setOperator(context, Cairo.Operator(group.blend).rawValue)
            guard let grain = group.grain else { return cairo.paint(context, group.opacity) }
            try paint(through: grain)
        }
    }

    /// The part of `bounds` within `margin` of the frame, grown to whole pixels.
    private func visiblePart(of bounds: Rect, margin: Double) -> Rect? {
        let (frame, pixel) = (view.frame, 1 / view.scale)
        func span(_ low: Double, _ high: Double, _ length: Double) -> (start: Double, length: Double) {
            let start = (max(low, -margin) / pixel - 1).rounded(.down) * pixel
            return (start, (min(high, length + margin) / pixel + 1).rounded(.up) * pixel - start)
        }
        let across = span(bounds.x - frame.x, bounds.maxX - frame.x, frame.width)
        let down = span(bounds.y - frame.y, bounds.maxY - frame.y, frame.height)
        guard across.length > 0 && down.length > 0 else { return nil }
        return Rect(x: frame.x + across.start, y: frame.y + down.start, width: across.length, height: down.length)
    }

    /// PDF has no operator that erases, and cairo would turn the page into pixels to imitate one.
    private func clipAway(_ erasers: [DisplayList.Shape], from region: Rect) {
        setFillRule(.evenOdd)
        for eraser in erasers {
            addRectangle(region)
            addPath(eraser.path)
            cairo.clip(context)
        }
    }

    /// Takes erasers from the source through a mask of pixels. The ink itself stays vectors.
    private func maskSource(with erasers: [DisplayList.Shape], in region: Rect) throws {
        let scale = bitmapScale(for: region)
        let bitmap = try Bitmap(
            width: region.width * scale, height: region.height * scale, limits: limits, cairo: cairo)
        let canvas = Canvas(on: bitmap, limits: limits)
        canvas.paint(.black)
        canvas.viewing(region, scale: scale) { erasers.forEach { canvas.draw($0, with: .destinationOut) } }
        cairo.pushGroup(context)
        cairo.setOperator(context, Cairo.Operator.over.rawValue)
        withPattern(of: bitmap, Transform(showing: region, scale: scale)) { cairo.mask(context, $0) }
        cairo.popGroupToSource(context)
    }

    private func setFilteredSource(_ group: DisplayList.Group) throws {
        guard let region = visiblePart(of: group.bounds, margin: 3 * group.blur) else { return setColor(.clear) }
        // A wide blur leaves no detail, and so needs few pixels.
        let scale = min(bitmapScale(for: region), 16 / group.blur)
        let bitmap = try Bitmap(
            width: region.width * scale, height: region.height * scale, limits: limits, cairo: cairo)
        try Canvas(on: bitmap, limits: limits).draw(group.items, frame: region, scale: scale)
        if group.blur > 0 { bitmap.blur(deviation: group.blur * scale) }
        if group.saturation != 1 { bitmap.saturate(by: group.saturation) }
        hasEmbeddedBitmaps = isVector
        withPattern(of: bitmap, Transform(showing: region, scale: scale)) { cairo.setSource(context, $0) }
    }

    /// Pixels for each drawing unit. Print gets about 300 to the inch.
    private func bitmapScale(for region: Rect) -> Double {
        isVector ? min(3 * view.scale, 4096 / max(region.width, region.height)) : view.scale
    }

    private func paint(through grain: DisplayList.Grain) throws {
        let bounds = DisplayList.Grain.tileBounds
        let pixels = min(max(bounds.width * grain.transform.widthScale * view.scale, 8), 2048).rounded(.up)
        let side = isVector ? bounds.width : pixels
        let (tile, scale) = (try grainTiles[side] ?? makeGrainTile(side: side), side / bounds.width)
        grainTiles[side] = tile
        withPattern(of: tile, (grain.transform.inverse ?? .identity).then(.scale(x: scale, y: scale))) {
            let repeating: Int32 = 1
            cairo.setExtend($0, repeating)
            cairo.mask(context, $0)
        }
    }

    private func makeGrainTile(side: Double) throws -> Surface {
        let bounds = DisplayList.Grain.tileBounds
        let tile =
            try isVector
            ? .recording(bounds, cairo: cairo) : Bitmap(width: side, height: side, limits: Limits(), cairo: cairo)
        let specks = DisplayList.Grain.tile.map(DisplayList.Item.shape)
        try Canvas(on: tile, limits: limits).draw(specks, frame: bounds, scale: side / bounds.width)
        return tile
    }

    /// - Parameter map: From drawing units to the surface's own.
    private func withPattern(of surface: Surface, _ map: Transform, _ body: (Cairo.Handle) -> Void) {
        let pattern = cairo.surfacePattern(surface.handle)
        defer { cairo.destroyPattern(pattern) }
        cairo.setPatternMatrix(pattern, [map.a, map.b, map.c, map.d, map.tx, map.ty])
        body(pattern)
    }
}
