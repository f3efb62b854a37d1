extension Drawing {
    /// Moves the ink and the canvas. Widths, dashes and blurs scale by the root of the change in area.
    ///
    /// Times and the angles of the pen stay as they were measured.
    public mutating func apply(_ transform: Transform) {
        for index in strokes.indices { strokes[index].apply(transform) }
        for index in layers.indices { layers[index].blur *= transform.widthScale }
        guard let page = canvas else { return }
        var extent = Extent()
        for x in [page.x, page.maxX] {
            for y in [page.y, page.maxY] { extent.add(transform.apply(to: Point(x: x, y: y))) }
        }
        canvas = extent.rect
    }

    /// Scales and moves the ink so that its samples fill `box` as far as their proportions allow, centred.
    ///
    /// If the drawing has a canvas, `box` becomes the canvas.
    public mutating func fit(in box: Rect) {
        if let ink = bounds {
            let scale = Double.minimum(box.width / ink.width, box.height / ink.height)
            let factor = scale.isFinite ? scale : 1
            apply(
                Transform.translation(x: -ink.center.x, y: -ink.center.y).then(.scale(x: factor, y: factor))
                    .then(.translation(x: box.center.x, y: box.center.y)))
            // Rounding can leave an outermost sample a hair outside.
            for index in strokes.indices {
                strokes[index].samples.x = strokes[index].samples.x.map { min(max($0, box.x), box.maxX) }
                strokes[index].samples.y = strokes[index].samples.y.map { min(max($0, box.y), box.maxY) }
            }
        }
        if canvas != nil { canvas = box }
    }
}

extension Stroke {
    /// Moves the stroke and its gradients. Widths and dashes scale by the root of the change in area.
    public mutating func apply(_ transform: Transform) {
        for index in 0..<Swift.min(samples.x.count, samples.y.count) {
            let point = transform.apply(to: samples.point(at: index))
            (samples.x[index], samples.y[index]) = (point.x, point.y)
        }
        brush.gradient?.move(by: transform)
        fill?.gradient?.move(by: transform)
        let scale = transform.widthScale
        guard abs(scale - 1) > 4 * Double.ulpOfOne else { return }
        samples.width = samples.width?.map { $0 * scale }
        brush.width = brush.width.map { $0 * scale }
        brush.dash = brush.dash.map { $0 * scale }
        brush.dashOffset *= scale
    }
}

extension InkGradient {
    /// A skew tilts the lines of equal colour, so the axis must be found again at right angles to them.
    fileprivate mutating func move(by transform: Transform) {
        let (first, last) = (transform.apply(to: start), transform.apply(to: end))
        let axis = (transform.apply(to: start + (end - start).turnedRight) - first).turnedRight.direction
        (start, end) = (first, first + axis * (last - first).dot(axis))
    }
}
