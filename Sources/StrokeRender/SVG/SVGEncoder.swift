/// Translates a display list into SVG.
struct SVGEncoder: ~Copyable {
    typealias Annotate = (Range<Int>, inout ByteBuffer) throws -> Void

    static let defaults: StaticString = " fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\""

    var out: ByteBuffer
    /// The decimals of coordinates.
    var decimals = 2
    /// The size of an output pixel, in drawing units.
    var pixel = 1.0
    /// What has been defined so far, for masks to share.
    var eraserIDs: [SIMD2<Int>: Int] = [:]
    var grainIDs: [DisplayList.Grain: Int] = [:]
    var tileID: Int?
    /// Ids start with a digest of the picture, so that two pictures in one web page keep their own definitions.
    private let digest: UInt64
    private var idCount = 0

    init(_ items: [DisplayList.Item]) {
        var (size, digest) = (1024, 0 as UInt64)
        func mix(_ value: UInt64) { digest = (digest ^ digest >> 29 ^ value) &* 0x9e37_79b9_7f4a_7c15 }
        func survey(_ items: [DisplayList.Item]) {
            for item in items {
                switch item {
                case .shape(let shape):
                    size += 128 + shape.path.elements.count * (shape.segmentWidths == nil ? 32 : 80)
                    mix((shape.bounds.x + shape.bounds.maxY).bitPattern)
                    mix(UInt64(2 * size + (shape.replay == nil ? 0 : 1)))
                    for color in shape.paint.gradientColors { mix(UInt64(color.rgb)) }
                case .group(let group):
                    mix((group.blur + group.saturation + (group.grain?.transform.tx ?? 0)).bitPattern)
                    survey(group.items + group.erasers.map { .shape($0) })
                }
            }
        }
        survey(items)
        out = ByteBuffer(capacity: size)
        self.digest = digest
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
        out.append(Self.defaults)
    }

    /// Writes the size and view box of a picture, and takes on its scale.
    mutating func appendViewport(of list: DisplayList) {
        (decimals, pixel) = (Self.decimals(for: list.detail), 1 / list.scale)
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
        let (filter, mask) = (defineFilter(for: group), defineMask(for: group))
        out.append("<g")
        if let filter { reference("filter", filter) }
        if let mask { reference("mask", mask) }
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
