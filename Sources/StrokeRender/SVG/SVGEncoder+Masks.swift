extension SVGEncoder {
    /// Defines the mask that a group's grain and erasers make, if it has either.
    mutating func defineMask(for group: DisplayList.Group) -> Int? {
        guard group.grain != nil || !group.erasers.isEmpty else { return nil }
        let (pattern, erasers) = (group.grain.map { define($0) }, group.erasers.map { define(eraser: $0) })
        let id = openMask(around: group.bounds)
        out.append("<rect")
        appendAttributes(of: maskRegion(around: group.bounds))
        if let pattern { reference("fill", pattern) } else { out.append(" fill=\"#fff\"") }
        out.append("/>")
        for eraser in erasers { appendUse(of: eraser) }
        out.append("</mask>\n")
        return id
    }

    mutating func openMask(around bounds: Rect) -> Int {
        let id = openDefinition("mask")
        out.append(" maskUnits=\"userSpaceOnUse\"")
        appendAttributes(of: maskRegion(around: bounds))
        out.append(">")
        return id
    }

    /// The margin keeps the mask's own soft edge off the ink.
    private func maskRegion(around bounds: Rect) -> Rect { bounds.expanded(by: 2 * pixel) }

    private mutating func appendUse(of id: Int) {
        out.append("<use href=\"#")
        append(id: id)
        out.append("\"/>")
    }

    private mutating func define(eraser: DisplayList.Shape) -> Int {
        if let id = eraserIDs[eraser.eraserKey] { return id }
        out.append("<defs>")
        let id = openDefinition("g")
        out.append(">")
        append(eraser) { _, _ in }
        out.append("</g></defs>\n")
        eraserIDs[eraser.eraserKey] = id
        return id
    }

    private mutating func define(_ grain: DisplayList.Grain) -> Int {
        if let id = grainIDs[grain] { return id }
        let tile = tileID ?? defineTile()
        let id = openDefinition("pattern")
        out.append(" patternUnits=\"userSpaceOnUse\"")
        appendAttributes(of: DisplayList.Grain.tileBounds)
        let map = grain.transform
        out.append(" patternTransform=\"matrix(")
        for value in [map.a, map.b, map.c, map.d, map.tx, map.ty] {
            out.append(value, decimals: Self.decimals(for: map.widthScale / 1e5))
            out.append(" ")
        }
        out.append(")\">")
        appendUse(of: tile)
        out.append("</pattern>\n")
        grainIDs[grain] = id
        return id
    }

    private mutating func defineTile() -> Int {
        out.append("<defs>")
        let id = openDefinition("g")
        out.append(">")
        for var shape in DisplayList.Grain.tile {
            shape.tolerance = 0.1
            append(shape) { _, _ in }
        }
        out.append("</g></defs>\n")
        tileID = id
        return id
    }
}
