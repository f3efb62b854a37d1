import StrokeSystem

extension Canvas {
    /// cairo follows a chain of clips by recursion, and viewers test each one for every pixel.
    private static let mostClips = 400

    func draw(_ group: DisplayList.Group) throws {
        guard let region = visiblePixels(of: group.bounds, margin: 0) else { return }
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

    /// The whole pixels of the part of `bounds` that lies within `margin` of the frame.
    private func visiblePixels(of bounds: Rect, margin: Double) -> Rect? {
        let (frame, scale) = view
        func span(_ low: Double, _ high: Double, _ length: Double) -> (start: Double, length: Double) {
            let start = (max(low, -margin) * scale - 1).rounded(.down)
            return (start, (min(high, length + margin) * scale + 1).rounded(.up) - start)
        }
        let across = span(bounds.x - frame.x, bounds.maxX - frame.x, frame.width)
        let down = span(bounds.y - frame.y, bounds.maxY - frame.y, frame.height)
        guard across.length > 0 && down.length > 0 else { return nil }
        return Rect(x: across.start, y: down.start, width: across.length, height: down.length)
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
        let density = bitmapDensity(for: region)
        let (bitmap, canvas) = try makeBitmap(of: region, density: density)
        canvas.paint(.black)
        for eraser in erasers { canvas.draw(eraser, with: .destinationOut) }
        cairo.pushGroup(context)
        cairo.setOperator(context, Cairo.Operator.over.rawValue)
        withPattern(of: bitmap, Transform(showing: region, scale: density)) { cairo.mask(context, $0) }
        cairo.popGroupToSource(context)
    }

    private func setFilteredSource(_ group: DisplayList.Group) throws {
        let deviation = group.blur * view.scale
        // Wider blurs leave less than one step of alpha from any picture.
        guard deviation < 1e6, let region = visiblePixels(of: group.bounds, margin: 3 * group.blur) else {
            return setColor(.clear)
        }
        // A wide blur leaves no detail, and so needs few pixels.
        let density = min(bitmapDensity(for: region), 16 / deviation)
        let (bitmap, canvas) = try makeBitmap(of: region, density: density)
        try canvas.draw(group.items)
        if deviation > 0 { bitmap.blur(deviation: deviation * density) }
        if group.saturation != 1 { bitmap.saturate(by: group.saturation) }
        hasEmbeddedBitmaps = isVector
        withPattern(of: bitmap, Transform(showing: region, scale: density)) { cairo.setSource(context, $0) }
    }

    /// A bitmap's pixels for each output pixel. Print gets about 300 to the inch.
    private func bitmapDensity(for region: Rect) -> Double {
        isVector ? min(3, 4096 / max(region.width, region.height)) : 1
    }

    private func makeBitmap(of region: Rect, density: Double) throws -> (Bitmap, Canvas) {
        let bitmap = try Bitmap(
            width: region.width * density, height: region.height * density, limits: limits, cairo: cairo)
        let (canvas, (frame, scale)) = (Canvas(on: bitmap, limits: limits), view)
        let part = Rect(
            x: frame.x + region.x / scale, y: frame.y + region.y / scale, width: region.width / scale,
            height: region.height / scale)
        canvas.view = (part, scale * density)
        return (bitmap, canvas)
    }

    private func paint(through grain: DisplayList.Grain) throws {
        let bounds = DisplayList.Grain.tileBounds
        let toPixels = grain.transform.then(Transform(showing: view.frame, scale: view.scale))
        let pixels = bounds.width * toPixels.widthScale
        // Grain that is far smaller than a pixel, or larger than the picture, is an even tone.
        guard case 2...1e5 = pixels, var toTiles = toPixels.inverse else { return cairo.paint(context, 0.7) }
        // The tile repeats, so a far origin can be brought within reach of cairo's fixed-point numbers.
        (toTiles.tx, toTiles.ty) = (fmod(toTiles.tx, bounds.width), fmod(toTiles.ty, bounds.height))
        let side = isVector ? bounds.width : min(max(pixels, 8), 2048).rounded(.up)
        let (tile, scale) = (try grainTiles[side] ?? makeGrainTile(side: side), side / bounds.width)
        grainTiles[side] = tile
        withPattern(of: tile, toTiles.then(.scale(x: scale, y: scale))) {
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
        let canvas = Canvas(on: tile, limits: limits)
        canvas.view = (bounds, side / bounds.width)
        for specks in DisplayList.Grain.tile { canvas.draw(specks, with: .over) }
        return tile
    }

    /// - Parameter map: From output pixels to the surface's own.
    private func withPattern(of surface: Surface, _ map: Transform, _ body: (Cairo.Handle) -> Void) {
        let pattern = cairo.surfacePattern(surface.handle)
        defer { cairo.destroyPattern(pattern) }
        cairo.setPatternMatrix(pattern, [map.a, map.b, map.c, map.d, map.tx, map.ty])
        body(pattern)
    }
}
