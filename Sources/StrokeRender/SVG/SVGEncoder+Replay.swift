/// Replays use SMIL, which needs no script. Animations only hide ink for a while and then end, so a viewer that ignores
/// them shows the finished picture.
extension SVGEncoder {
    /// Ends an element whose start tag is open, and hides it until `time`.
    mutating func closeElement(_ name: StaticString, hiddenUntil time: Double) {
        out.append(">")
        appendHiding(until: time)
        out.append("</")
        out.append(name)
        out.append(">\n")
    }

    /// Defines a mask that uncovers a shape along a path.
    mutating func defineReveal(along path: InkPath, times: [Double], width: Double, bounds: Rect) -> Int {
        let id = openMask(around: bounds)
        out.append("<g stroke=\"#fff\"")
        attribute("stroke-width", width + 2 * pixel)
        out.append(">")
        appendGrowingContours(of: path, times: times)
        out.append("</g></mask>\n")
        return id
    }

    /// Each contour gets a path of its own, since a dash pattern starts again on every contour.
    mutating func appendGrowingContours(of path: InkPath, times: [Double]) {
        var (pen, first, lengths) = (InkPath.Pen(), 0, [Double]())
        for (index, element) in path.elements.enumerated() {
            let step = pen.trace(element)?.length ?? 0
            lengths.append((lengths.last ?? 0) + step)
            guard path.startsContour(at: index + 1) else { continue }
            out.append("<path d=\"")
            appendData(of: InkPath(Array(path.elements[first...index])))
            out.append("\"")
            closeGrowingPath(lengths: lengths, times: times[first...index])
            (first, lengths) = (index + 1, [])
        }
    }

    /// Ends a path whose start tag is open, and lets it reach each length at the matching time.
    mutating func closeGrowingPath(lengths: [Double], times: ArraySlice<Double>) {
        guard let start = times.first, let end = times.last, let length = lengths.last, end - start > Self.frameTime
        else { return closeElement("path", hiddenUntil: times.first ?? 0) }
        out.append(">")
        // Even a dash of no length would show its round cap.
        appendHiding(until: start)
        out.append("<animate attributeName=\"stroke-dasharray\"")
        attribute("begin", seconds: start)
        attribute("dur", seconds: end - start)
        attribute("keyTimes", list: times.map { ($0 - start) / (end - start) }, separator: ";", decimals: 4)
        openAttribute("values")
        for (index, drawn) in lengths.enumerated() {
            if index > 0 { out.append(";") }
            append(Point(x: drawn, y: (2 * length + 1).rounded()))
        }
        out.append("\"/></path>\n")
    }

    /// What takes no longer than a frame or two, in milliseconds, simply appears.
    private static let frameTime = 30.0

    private mutating func appendHiding(until time: Double) {
        // SMIL takes a duration of 0 to mean for ever.
        guard time >= 1 else { return }
        out.append("<set attributeName=\"visibility\" to=\"hidden\"")
        attribute("dur", seconds: time)
        out.append("/>")
    }

    private mutating func attribute(_ name: StaticString, seconds milliseconds: Double) {
        openAttribute(name)
        out.append(milliseconds / 1000, decimals: 3)
        out.append("s\"")
    }
}
