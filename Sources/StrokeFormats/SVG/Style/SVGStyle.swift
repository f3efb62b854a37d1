/// The computed style of one element.
struct SVGStyle {
    enum Paint {
        case none, currentColor
        case color(InkColor)
        /// A gradient or pattern, which is `nil` if the address names nothing.
        case server(Int?, fallback: InkColor?)
    }

    /// What does not pass from an element to its children.
    struct Own {
        var isDisplayed = true
        var opacity = 1.0
        var blend = Blend.normal
        var transform: XMLText?
        var scalesWidth = true
        var stopColor = Paint.color(.black)
        var stopOpacity = 1.0
        var background: InkColor?
        var showsOverflow = false
        var (isClipped, isMasked, isFiltered, hasOtherBlend) = (false, false, false, false)
    }

    static let variableLimit = 500
    static let dashLimit = 256

    var own = Own()
    var (fill, line) = (Paint.color(.black), Paint.none)
    var (fillOpacity, lineOpacity) = (1.0, 1.0)
    var color = InkColor.black
    var rule = Fill.Rule.nonZero
    var width = SVGLength.units(1)
    var cap = Brush.Cap.butt
    var join = Brush.Join.miter
    var miterLimit = 4.0
    var dash: [SVGLength] = []
    var dashOffset = SVGLength.units(0)
    var isVisible = true
    var paintsLineFirst = false
    var markers = (start: false, middle: false, end: false)
    var lengths = SVGLength.Context()
    private var variables: [String: XMLText] = [:]

    /// Whether shapes of any geometry get the same brush and fill from it, with nothing to report.
    var isPlain: Bool {
        if case .server = fill { return false }
        if case .server = line { return false }
        return own.transform == nil && dash.isEmpty && !paintsLineFirst && markers == (false, false, false)
            && !own.isClipped && !own.isMasked && !own.isFiltered && !own.hasOtherBlend
    }

    /// Returns the style of a child. A value that makes no sense is passed over, as in a browser.
    func style(of node: Int, in tree: SVGTree) -> SVGStyle {
        var style = self
        style.own = Own()
        let declarations = tree.nodes[node].declarations
        // Other values refer to variables and the font size, wherever those stand.
        for index in declarations {
            let declaration = tree.declarations[index]
            if declaration.key == .variable && style.variables.count < Self.variableLimit {
                style.variables[tree[declaration.name].string] = style.resolved(tree[declaration.value])
            } else if declaration.key == .fontSize,
                let size = SVGLength(tree[declaration.value], in: lengths), !size.isNegative
            {
                style.lengths.fontSize = size.resolved(in: lengths.fontSize)
            }
        }
        if node == 0 { style.lengths.rootFontSize = style.lengths.fontSize }
        for index in declarations {
            let declaration = tree.declarations[index]
            guard let value = style.resolved(tree[declaration.value]) else { continue }
            if value == "inherit" {
                style.take(declaration.key, from: self)
            } else if value == "initial" {
                style.take(declaration.key, from: SVGStyle())
            } else {
                style.set(declaration.key, to: value, tree: tree)
            }
        }
        return style
    }

    /// Trims a value, and replaces one that is `var(--name)` or `var(--name, fallback)`.
    private func resolved(_ value: XMLText) -> XMLText? {
        var value = value.trimmed
        for _ in 0..<8 {
            var scanner = value.scanner
            guard scanner.next == UInt8(ascii: "v"), scanner.skip(literal: "var(") else { return value }
            if let known = variables[scanner.takeCSS(until: ",", or: ")").trimmed.string] {
                // Long values would be parsed anew by every element that names them.
                return known.bytes.count <= 256 ? known : nil
            }
            guard scanner.skip(",") else { return nil }
            value = scanner.takeCSS(until: ")").trimmed
        }
        return nil
    }

    private mutating func set(_ key: SVGKey, to value: XMLText, tree: SVGTree) {
        switch key {
        case .fill: fill = Paint(value, tree: tree) ?? fill
        case .stroke: line = Paint(value, tree: tree) ?? line
        case .color: color = InkColor(css: value.bytes) ?? color
        case .fillOpacity: fillOpacity = value.share ?? fillOpacity
        case .strokeOpacity: lineOpacity = value.share ?? lineOpacity
        case .opacity: own.opacity = value.share ?? own.opacity
        case .fillRule: rule = Fill.Rule(rawValue: value.keyword) ?? rule
        case .strokeWidth: if let length = SVGLength(value, in: lengths), !length.isNegative { width = length }
        case .lineCap: cap = Brush.Cap(rawValue: value.keyword) ?? cap
        case .lineJoin: join = Brush.Join(rawValue: value.keyword) ?? join
        case .miterLimit: if let limit = value.double, limit >= 1 { miterLimit = limit }
        case .dashArray: dash = dashes(in: value) ?? dash
        case .dashOffset: dashOffset = SVGLength(value, in: lengths) ?? dashOffset
        case .display: own.isDisplayed = value.keyword != "none"
        case .visibility: isVisible = ["visible": true, "hidden": false, "collapse": false][value.keyword] ?? isVisible
        case .overflow: own.showsOverflow = value.keyword == "visible" || value.keyword == "auto"
        case .transform: own.transform = value
        case .vectorEffect: own.scalesWidth = value.keyword != "non-scaling-stroke"
        case .paintOrder:
            paintsLineFirst = value.keyword.hasPrefix("stroke") || value.keyword.hasPrefix("markers stroke")
        case .blendMode:
            own.blend = Blend(rawValue: value.keyword) ?? .normal
            own.hasOtherBlend = Blend(rawValue: value.keyword) == nil
        case .stopColor: own.stopColor = Paint(value, tree: tree) ?? own.stopColor
        case .stopOpacity: own.stopOpacity = value.share ?? own.stopOpacity
        case .background, .backgroundColor: own.background = InkColor(css: value.bytes) ?? own.background
        case .clipPath: own.isClipped = value.namesSomething
        case .mask: own.isMasked = value.namesSomething
        case .filter: own.isFiltered = value.namesSomething
        case .marker: markers = (value.namesSomething, value.namesSomething, value.namesSomething)
        case .markerStart: markers.start = value.namesSomething
        case .markerMid: markers.middle = value.namesSomething
        case .markerEnd: markers.end = value.namesSomething
        default: break
        }
    }

    private mutating func take(_ key: SVGKey, from other: SVGStyle) {
        switch key {
        case .fill: fill = other.fill
        case .stroke: line = other.line
        case .color: color = other.color
        case .fillOpacity: fillOpacity = other.fillOpacity
        case .strokeOpacity: lineOpacity = other.lineOpacity
        case .opacity: own.opacity = other.own.opacity
        case .fillRule: rule = other.rule
        case .strokeWidth: width = other.width
        case .lineCap: cap = other.cap
        case .lineJoin: join = other.join
        case .miterLimit: miterLimit = other.miterLimit
        case .dashArray: dash = other.dash
        case .dashOffset: dashOffset = other.dashOffset
        case .display: own.isDisplayed = true
        case .visibility: isVisible = other.isVisible
        case .stopColor: own.stopColor = other.own.stopColor
        case .stopOpacity: own.stopOpacity = other.own.stopOpacity
        default: break
        }
    }

    private func dashes(in value: XMLText) -> [SVGLength]? {
        if value.keyword == "none" { return [] }
        var (scanner, dashes) = (value.scanner, [SVGLength]())
        while !scanner.isAtEnd && dashes.count < Self.dashLimit {
            guard let length = SVGLength(&scanner, in: lengths), !length.isNegative else { return nil }
            dashes.append(length)
            scanner.skipSeparator()
        }
        return dashes
    }
}

extension SVGStyle.Paint {
    fileprivate init?(_ value: XMLText, tree: SVGTree) {
        var scanner = value.scanner
        if value == "none" {
            self = .none
        } else if let color = InkColor(css: value.bytes) {
            self = .color(color)
        } else if scanner.lowercaseWord() == "url" && scanner.skip("(") {
            let address = scanner.takeCSS(until: ")").unquoted
            scanner.skip(")")
            self = .server(tree.node(at: address), fallback: InkColor(css: scanner.rest.bytes))
        } else {
            switch value.keyword {
            case "none", "context-fill", "context-stroke": self = .none
            case "currentcolor": self = .currentColor
            default:
                // The first of a pair of colours is the light one, or the sRGB one before a colour profile's.
                scanner = value.scanner
                let first =
                    scanner.skip(literal: "light-dark(") ? scanner.takeCSS(until: ",") : scanner.takeCSS(until: " ")
                scanner.skipWhitespace()
                guard scanner.skip(",") || scanner.skip(literal: "icc-color("), let color = InkColor(css: first.bytes)
                else { return nil }
                self = .color(color)
            }
        }
    }
}

extension XMLText {
    fileprivate var namesSomething: Bool { bytes.contains(UInt8(ascii: "(")) }
}
