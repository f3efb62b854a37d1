/// The kinds of element that the importer tells apart.
enum SVGElement: String, CaseIterable {
    case svg, g, a, use, symbol, style, title
    case choice = "switch"
    case path, polyline, polygon, line, rect, circle, ellipse
    case linearGradient, radialGradient, stop, pattern
    case text, flowRoot, image, foreignObject, animate, animateMotion, animateTransform, set
    /// What a `.stroke.svg` holds beside its picture.
    case embeddedData = "stroke:document"
    /// Definitions, metadata and foreign elements. They are never painted where they stand.
    case other = ""

    static let table = NameTable<SVGElement>()
}

/// The attributes and style properties that the importer reads.
enum SVGKey: String, CaseIterable {
    case fill, stroke, color, opacity, display, visibility, overflow, mask, filter, marker, transform, background
    case fillOpacity = "fill-opacity"
    case fillRule = "fill-rule"
    case strokeOpacity = "stroke-opacity"
    case strokeWidth = "stroke-width"
    case lineCap = "stroke-linecap"
    case lineJoin = "stroke-linejoin"
    case miterLimit = "stroke-miterlimit"
    case dashArray = "stroke-dasharray"
    case dashOffset = "stroke-dashoffset"
    case fontSize = "font-size"
    case blendMode = "mix-blend-mode"
    case vectorEffect = "vector-effect"
    case paintOrder = "paint-order"
    case clipPath = "clip-path"
    case markerStart = "marker-start"
    case markerMid = "marker-mid"
    case markerEnd = "marker-end"
    case transformOrigin = "transform-origin"
    case transformBox = "transform-box"
    case stopColor = "stop-color"
    case stopOpacity = "stop-opacity"
    case backgroundColor = "background-color"
    case x, y, width, height, cx, cy, r, rx, ry, d
    /// A custom property, such as `--ink`.
    case variable = "--"

    // Style sheets cannot set the keys from here on.
    case id, style, href, type, media, points, x1, y1, x2, y2, pathLength, viewBox, preserveAspectRatio
    case systemLanguage, requiredExtensions, offset, gradientUnits, gradientTransform, spreadMethod
    case classes = "class"
    case legacyHref = "xlink:href"
    case groupMode = "inkscape:groupmode"
    case label = "inkscape:label"
    case embeddedVersion = "stroke:version"
    case embeddedIndex = "stroke:index"
    case embeddedData = "stroke:data"
    case embeddedLook = "stroke:look"
    case other = ""

    static let table = NameTable<SVGKey>()
    static let properties = NameTable(Array(allCases.prefix { $0 != .id }))
}

/// Finds the case of an enumeration by the bytes of its name, without making a `String`.
struct NameTable<Name: RawRepresentable<String> & CaseIterable & Sendable>: Sendable {
    private var slots = [(bytes: [UInt8], name: Name)?](repeating: nil, count: 512)

    init(_ names: [Name] = Array(Name.allCases)) {
        for name in names {
            var slot = Self.firstSlot(for: name.rawValue.utf8)
            while slots[slot] != nil { slot = (slot + 1) & 511 }
            slots[slot] = (Array(name.rawValue.utf8), name)
        }
    }

    subscript(text: XMLText) -> Name? {
        var slot = Self.firstSlot(for: text.bytes)
        while let entry = slots[slot] {
            if entry.bytes.elementsEqual(text.bytes) { return entry.name }
            slot = (slot + 1) & 511
        }
        return nil
    }

    private static func firstSlot(for bytes: some Sequence<UInt8>) -> Int {
        bytes.reduce(0) { $0 &* 31 &+ Int($1) } & 511
    }
}
