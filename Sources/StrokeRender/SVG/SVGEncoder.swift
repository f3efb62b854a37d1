import StrokeSystem

/// Translates a display list into SVG.
struct SVGEncoder: ~Copyable {
    typealias Annotate = (Range<Int>, inout ByteBuffer) throws -> Void

    var out: ByteBuffer
    /// The decimals of coordinates.
    var decimals = 2
    /// Ids start with a digest of the picture, so that two pictures in one web page keep their own definitions.
    private var digest: UInt64 = 0
    private var idCount = 0

    init(_ list: DisplayList) {
        var size = 1024
        func estimate(_ items: [DisplayList.Item]) {
            for item in items {
                digest =
                    (digest ^ (item.bounds.x + item.bounds.maxY).bitPattern) &* 0x9e37_79b9_7f4a_7c15 &+ digest >> 29
                switch item {
                case .shape(let shape): size += 128 + shape.path.elements.count * (shape.segmentWidths == nil ? 32 : 80)
                case .group(let group): estimate(group.items)
                }
            }
        }
        out = ByteBuffer(capacity: 0)
        estimate(list.items)
        out = ByteBuffer(capacity: size)
        decimals = Self.decimals(for: list.detail)
    }

    /// The fewest decimals whose last place is finer than `detail`.
    static func decimals(for detail: Double) -> Int {
        var decimals = 0
        while decimals < 15 && detail * Double(powerOfTen(decimals)) < 1 { decimals += 1 }
        return decimals
    }

    /// Leaves the start tag open for more attributes.
    mutating func openRoot(_ list: DisplayList) {
        out.append("<svg xmlns=\"http://www.w3.org/2000/svg\"")
        appendViewport(of: list)
        out.append(" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\"")
    }

    mutating func appendViewport(of list: DisplayList) {
        attribute("width", list.width, decimals: 3)
        attribute("height", list.height, decimals: 3)
        out.append(" viewBox=\"")
        append(Point(x: list.frame.x, y: list.frame.y))
        out.append(" ")
        append(Point(x: list.frame.width, y: list.frame.height))
        out.append("\"")
    }

    mutating func appendContent(_ list: DisplayList, annotate: Annotate) rethrows {
        out.append(">\n")
        if let background = list.background {
            out.append("<rect")
            appendAttributes(of: list.frame)
            appendColor(background, as: "fill", opacity: "fill-opacity")
            out.append("/>\n")
        }
        try append(list.items, annotate: annotate)
    }

    mutating func closeRoot() -> [UInt8] {
        out.append("</svg>\n")
        return out.bytes
    }

    private mutating func append(_ items: [DisplayList.Item], annotate: Annotate) rethrows {
        for item in items {
            switch item {
            case .shape(let shape): try append(shape, annotate: annotate)
            case .group(let group): try append(group, annotate: annotate)
            }
        }
    }

    private mutating func append(_ group: DisplayList.Group, annotate: Annotate) rethrows {
        let filter = defineFilter(for: group)
        out.append("<g")
        if let filter { reference("filter", filter) }
        if group.opacity < 1 { attribute("opacity", group.opacity, decimals: 3) }
        append(group.blend)
        if let strokes = group.strokes { try annotate(strokes, &out) }
        out.append(">\n")
        try append(group.items, annotate: annotate)
        out.append("</g>\n")
    }

    private mutating func defineFilter(for group: DisplayList.Group) -> Int? {
        guard group.blur > 0 || group.saturation != 1 else { return nil }
        let id = openDefinition("filter")
        out.append(" filterUnits=\"userSpaceOnUse\" color-interpolation-filters=\"sRGB\"")
        appendAttributes(of: group.bounds)
        out.append(">")
        if group.blur > 0 {
            out.append("<feGaussianBlur")
            attribute("stdDeviation", group.blur)
            out.append("/>")
        }
        if group.saturation != 1 {
            out.append("<feColorMatrix type=\"saturate\"")
            attribute("values", group.saturation, decimals: 3)
            out.append("/>")
        }
        out.append("</filter>\n")
        return id
    }

    /// Starts an element with a new id, and leaves its start tag open.
    mutating func openDefinition(_ element: StaticString) -> Int {
        idCount += 1
        out.append("<")
        out.append(element)
        out.append(" id=\"")
        append(id: idCount)
        out.append("\"")
        return idCount
    }

    mutating func append(id: Int) {
        out.append("s")
        out.append(raw: String(digest >> 40, radix: 36))
        out.append("-")
        out.append(integer: id)
    }
}
