extension SVGEncoder {
    mutating func appendData(of path: InkPath) {
        for element in path.elements { append(element) }
    }

    /// Writes offsets instead of positions. They are taken between rounded positions, so errors do not add up.
    mutating func appendCompactData(of path: InkPath, decimals: Int) {
        let unit = Double(powerOfTen(decimals))
        func rounded(_ point: Point) -> Point {
            Point(x: (point.x * unit).rounded() / unit, y: (point.y * unit).rounded() / unit)
        }
        var (pen, origin) = (InkPath.Pen(), Point.zero)
        func append(_ command: StaticString, _ points: Point...) {
            out.append(command)
            for (index, point) in points.enumerated() {
                let offset = rounded(point) - origin
                if index > 0 && offset.x >= 0 { out.append(" ") }
                out.append(offset.x, decimals: decimals)
                if offset.y >= 0 { out.append(" ") }
                out.append(offset.y, decimals: decimals)
            }
        }
        for element in path.elements {
            switch element {
            case .move(let point): append("m", point)
            case .line(let end): append("l", end)
            case .curve(let end, let first, let second): append("c", first, second, end)
            default: self.append(element)
            }
            pen.advance(over: element)
            origin = rounded(pen.position)
        }
    }

    @inline(__always) mutating func append(_ element: InkPath.Element) {
        switch element {
        case .move(let point):
            out.append("M")
            append(point)
        case .line(let end):
            out.append("L")
            append(end)
        case .quadCurve(let end, let control):
            out.append("Q")
            out.append(SIMD4(control.x, control.y, end.x, end.y), count: 4, decimals: decimals)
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
