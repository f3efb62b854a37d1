extension ContactSheet {
    func svg() -> [UInt8] {
        var encoder = SVGEncoder(cells.flatMap(\.picture.items))
        let page = DisplayList(
            frame: Rect(width: width, height: height), scale: 1, background: background, items: [], diagnostics: [],
            detail: 0.01)
        encoder.openRoot(page)
        encoder.out.append(" font-family=\"sans-serif\" text-anchor=\"middle\"")
        encoder.attribute("font-size", fontSize)
        encoder.appendContent(page) { _, _ in }
        for cell in cells {
            encoder.open("svg", at: cell.origin)
            encoder.appendViewport(of: cell.picture)
            // Each drawing numbers its erasers from the start.
            encoder.eraserIDs = [:]
            encoder.appendContent(cell.picture) { _, _ in }
            encoder.out.append("</svg>\n")
            encoder.open("text", at: cell.labelAnchor)
            encoder.appendColor(Self.labelColor, as: "fill", opacity: "fill-opacity")
            encoder.out.append(">")
            encoder.out.append(xmlText: cell.label)
            encoder.out.append("</text>\n")
        }
        return encoder.closeRoot()
    }
}

extension SVGEncoder {
    fileprivate mutating func open(_ name: StaticString, at place: Point) {
        out.append("<")
        out.append(name)
        attribute("x", place.x, decimals: 2)
        attribute("y", place.y, decimals: 2)
    }
}
