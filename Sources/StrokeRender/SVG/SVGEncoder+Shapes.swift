extension SVGEncoder {
    mutating func append(_ shape: DisplayList.Shape, annotate: Annotate) rethrows {
        var gradientID = 0
        if case .gradient(let gradient) = shape.paint { gradientID = define(gradient) }
        // A solid line replays by growing, and any other shape from under a mask.
        var (revealID, growthTimes): (Int?, [Double]?) = (nil, nil)
        if case .tracing(let path, let times, let width) = shape.replay {
            if case .stroke(let line) = shape.style, line.dash.isEmpty {
                growthTimes = times
            } else {
                revealID = defineReveal(along: path, times: times, width: width, bounds: shape.bounds)
            }
        }

        let hasParts = shape.segmentWidths != nil || growthTimes != nil
        let name = openElement(for: shape, hasParts: hasParts)
        switch (shape.style, shape.paint) {
        case (.fill, .color(let color)): appendColor(color, as: "fill", opacity: "fill-opacity")
        case (.fill, .gradient): reference("fill", gradientID)
        case (.stroke, .gradient): reference("stroke", gradientID)
        case (.stroke, .color(let color)):
            // Parts overlap, so their opacity goes on the group, or the joints would show as beads.
            appendColor(color, as: "stroke", opacity: hasParts ? "opacity" : "stroke-opacity")
        }
        switch shape.style {
        case .fill(let rule): if rule == .evenOdd { out.append(" fill-rule=\"evenodd\"") }
        case .stroke(let line): append(line, isSegmented: shape.segmentWidths != nil)
        }
        append(shape.blend)
        if let revealID { reference("mask", revealID) }
        if let strokes = shape.strokes { try annotate(strokes, &out) }

        if let widths = shape.segmentWidths, case .stroke(let line) = shape.style {
            out.append(">\n")
            appendSegments(of: shape.path, widths: widths, line: line, times: growthTimes)
        } else if let growthTimes {
            out.append(">\n")
            appendGrowingContours(of: shape.path, times: growthTimes)
        } else {
            guard case .appearing(let time) = shape.replay else { return out.append("/>\n") }
            return closeElement(name, hiddenUntil: time)
        }
        out.append("</g>\n")
    }

    /// Writes the name and geometry of a shape's element, and returns the name.
    private mutating func openElement(for shape: DisplayList.Shape, hasParts: Bool) -> StaticString {
        if hasParts {
            out.append("<g")
            return "g"
        }
        if shape.path.elements.count == 1, case .circle(let center, let radius) = shape.path.elements[0] {
            out.append("<circle")
            attribute("cx", center.x)
            attribute("cy", center.y)
            attribute("r", radius, decimals: min(widthDecimals(radius) + 1, 15))
            return "circle"
        }
        out.append("<path d=\"")
        if let tolerance = shape.tolerance {
            appendCompactData(of: shape.path, decimals: Self.decimals(for: tolerance))
        } else {
            appendData(of: shape.path)
        }
        out.append("\"")
        return "path"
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

    private mutating func appendSegments(
        of path: InkPath, widths: [Double], line: DisplayList.LineStyle, times: [Double]?
    ) {
        let (elements, widthDecimals) = (path.elements, widthDecimals(line.width))
        let isPlain = line.cap == .round && line.dash.isEmpty && times == nil
        var (pen, distance, isOpen) = (InkPath.Pen(), 0.0, true)
        // Where the last line's end was written, since copying its digits is faster than making them again.
        var lastEnd: Range<Int>?
        for index in elements.indices {
            let (element, start, startText) = (elements[index], pen.position, lastEnd.take())
            pen.advance(over: element)
            if case .move = element {
                distance = line.dashOffset
                isOpen =
                    isPlain
                    || elements[(index..<elements.count).first { path.startsContour(at: $0 + 1) } ?? index] != .close
                continue
            }
            out.append("<path d=\"M")
            if let startText { out.append(copyOf: startText) } else { append(start) }
            switch element {
            case .line, .close:
                out.append("L")
                let offset = out.count
                append(pen.position)
                lastEnd = offset..<out.count
            default: append(element)
            }
            out.append("\" stroke-width=\"")
            out.append(widths[index], decimals: widthDecimals)
            if isPlain {
                out.append("\"/>\n")
                continue
            }
            out.append("\"")
            let length = Bezier(element, from: start, to: pen.position).length
            let isEnd = isOpen && (path.startsContour(at: index - 1) || path.startsContour(at: index + 1))
            if !line.dash.isEmpty {
                attribute("stroke-dashoffset", distance)
                distance += length
            } else if isEnd && line.cap != .round {
                attribute("stroke-linecap", keyword: line.cap.rawValue)
            }
            if let times {
                closeGrowingPath(lengths: [0, length], times: times[index - 1...index])
            } else {
                out.append("/>\n")
            }
        }
    }
}
