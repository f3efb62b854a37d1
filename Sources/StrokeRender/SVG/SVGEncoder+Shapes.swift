extension SVGEncoder {
    mutating func append(_ shape: DisplayList.Shape, annotate: Annotate) rethrows {
        var gradientID = 0
        if case .gradient(let gradient) = shape.paint { gradientID = define(gradient) }

        if shape.segmentWidths != nil {
            out.append("<g")
        } else if shape.path.elements.count == 1, case .circle(let center, let radius) = shape.path.elements[0] {
            out.append("<circle")
            attribute("cx", center.x)
            attribute("cy", center.y)
            attribute("r", radius, decimals: min(widthDecimals(radius) + 1, 15))
        } else {
            out.append("<path d=\"")
            appendData(of: shape.path)
            out.append("\"")
        }

        switch (shape.style, shape.paint) {
        case (.fill, .color(let color)): appendColor(color, as: "fill", opacity: "fill-opacity")
        case (.fill, .gradient): reference("fill", gradientID)
        case (.stroke, .gradient): reference("stroke", gradientID)
        case (.stroke, .color(let color)):
            // Segments overlap, so their opacity goes on the group, or the joints would show as beads.
            appendColor(color, as: "stroke", opacity: shape.segmentWidths == nil ? "stroke-opacity" : "opacity")
        }
        switch shape.style {
        case .fill(let rule): if rule == .evenOdd { out.append(" fill-rule=\"evenodd\"") }
        case .stroke(let line): append(line, isSegmented: shape.segmentWidths != nil)
        }
        append(shape.blend)
        if let strokes = shape.strokes { try annotate(strokes, &out) }

        if let widths = shape.segmentWidths, case .stroke(let line) = shape.style {
            out.append(">\n")
            appendSegments(of: shape.path, widths: widths, line: line)
            out.append("</g>\n")
        } else {
            out.append("/>\n")
        }
    }

    /// Widths keep about four digits even on a large page, since the pen's speed can be solved from them.
    private func widthDecimals(_ width: Double) -> Int { max(decimals, Self.decimals(for: width / 200)) }

    private mutating func append(_ line: DisplayList.LineStyle, isSegmented: Bool) {
        if !isSegmented { attribute("stroke-width", line.width, decimals: widthDecimals(line.width)) }
        if line.cap != .round && !(isSegmented && line.dash.isEmpty) {
            attribute("stroke-linecap", keyword: line.cap.rawValue)
        }
        if line.join != .round { attribute("stroke-linejoin", keyword: line.join.rawValue) }
        if line.join == .miter && line.miterLimit != 4 { attribute("stroke-miterlimit", line.miterLimit, decimals: 3) }
        if !line.dash.isEmpty { attribute("stroke-dasharray", list: line.dash, separator: " ", decimals: decimals) }
        if line.dashOffset != 0 && !isSegmented { attribute("stroke-dashoffset", line.dashOffset) }
    }

    private mutating func appendSegments(of path: InkPath, widths: [Double], line: DisplayList.LineStyle) {
        let (elements, widthDecimals) = (path.elements, widthDecimals(line.width))
        let isPlain = line.cap == .round && line.dash.isEmpty
        var (pen, distance) = (InkPath.Pen(), 0.0)
        for index in elements.indices {
            let (element, start) = (elements[index], pen.position)
            pen.advance(over: element)
            if case .move = element {
                distance = line.dashOffset
                continue
            }
            out.append("<path d=\"M")
            append(start)
            if case .close = element { append(.line(to: pen.position)) } else { append(element) }
            out.append("\" stroke-width=\"")
            out.append(widths[index], decimals: widthDecimals)
            if isPlain {
                out.append("\"/>\n")
                continue
            }
            out.append("\"")
            if !line.dash.isEmpty {
                attribute("stroke-dashoffset", distance)
                distance += Bezier(element, from: start, to: pen.position).length
            } else if element != .close, path.startsContour(at: index - 1) || path.startsContour(at: index + 1) {
                attribute("stroke-linecap", keyword: line.cap.rawValue)
            }
            out.append("/>\n")
        }
    }

    mutating func appendData(of path: InkPath) {
        for element in path.elements { append(element) }
    }

    @inline(__always) private mutating func append(_ element: InkPath.Element) {
        switch element {
        case .move(let point):
            out.append("M")
            append(point)
        case .line(let end):
            out.append("L")
            append(end)
        case .quadCurve(let end, let control):
            out.append("Q")
            append(control)
            out.append(" ")
            append(end)
        case .curve(let end, let first, let second): appendCurve(first, second, end)
        case .close: out.append("Z")
        case .circle(let center, let radius): appendCircle(center, radius: radius)
        }
    }

    private mutating func appendCurve(_ first: Point, _ second: Point, _ end: Point) {
        out.append("C")
        append(first)
        out.append(" ")
        append(second)
        out.append(" ")
        append(end)
    }

    private mutating func appendCircle(_ center: Point, radius: Double) {
        out.append("M")
        append(center + Point(x: radius, y: 0))
        for side in [-radius, radius] {
            out.append("A")
            append(Point(x: radius, y: radius))
            out.append(" 0 0 1 ")
            append(center + Point(x: side, y: 0))
        }
        out.append("Z")
    }
}

extension InkPath {
    /// Whether the element is a move, or lies just past the end.
    func startsContour(at index: Int) -> Bool {
        guard index < elements.count else { return true }
        if case .move = elements[index] { return true }
        return false
    }
}
