extension SVGEncoder {
    @inline(__always) mutating func append(_ point: Point) {
        out.append(SIMD4(point.x, point.y, 0, 0), count: 2, decimals: decimals)
    }

    @inline(__always) mutating func openAttribute(_ name: StaticString) {
        out.append(" ")
        out.append(name)
        out.append("=\"")
    }

    mutating func attribute(_ name: StaticString, _ value: Double, decimals: Int? = nil) {
        openAttribute(name)
        out.append(value, decimals: decimals ?? self.decimals)
        out.append("\"")
    }

    mutating func attribute(_ name: StaticString, keyword: String) {
        openAttribute(name)
        out.append(raw: keyword)
        out.append("\"")
    }

    mutating func attribute(_ name: StaticString, list values: [Double], separator: StaticString, decimals: Int) {
        openAttribute(name)
        for index in values.indices {
            if index > 0 { out.append(separator) }
            out.append(values[index], decimals: decimals)
        }
        out.append("\"")
    }

    mutating func reference(_ name: StaticString, _ id: Int) {
        openAttribute(name)
        out.append("url(#")
        append(id: id)
        out.append(")\"")
    }

    mutating func appendAttributes(of rect: Rect) {
        attribute("x", rect.x)
        attribute("y", rect.y)
        attribute("width", rect.width)
        attribute("height", rect.height)
    }

    mutating func appendColor(_ color: InkColor, as name: StaticString, opacity: StaticString) {
        openAttribute(name)
        out.append("#")
        for shift in stride(from: 20, through: 0, by: -4) {
            let digit = UInt8(truncatingIfNeeded: color.rgb >> shift) & 15
            out.append(byte: digit + (digit < 10 ? UInt8(ascii: "0") : UInt8(ascii: "a") - 10))
        }
        out.append("\"")
        if color.alpha < 255 { attribute(opacity, color.opacity, decimals: 3) }
    }

    mutating func append(_ blend: Blend) {
        if blend != .normal { attribute("style", keyword: "mix-blend-mode:" + blend.rawValue) }
    }

    mutating func define(_ gradient: InkGradient) -> Int {
        let id = openDefinition("linearGradient")
        out.append(" gradientUnits=\"userSpaceOnUse\"")
        attribute("x1", gradient.start.x)
        attribute("y1", gradient.start.y)
        attribute("x2", gradient.end.x)
        attribute("y2", gradient.end.y)
        out.append(">")
        for stop in gradient.stops {
            out.append("<stop")
            attribute("offset", stop.offset, decimals: 4)
            appendColor(stop.color, as: "stop-color", opacity: "stop-opacity")
            out.append("/>")
        }
        out.append("</linearGradient>\n")
        return id
    }
}
