extension SVGOutline {
    /// Reads a `d` attribute up to its first error, and returns whether it had none.
    mutating func readPathData(_ text: XMLText) -> Bool {
        var scanner = text.trimmed.scanner
        if scanner.skip(literal: "path(") { scanner = scanner.takeCSS(until: ")").unquoted.trimmed.scanner }
        if scanner.rest == "none" { return true }
        var (pen, start, command) = (Point.zero, Point.zero, UInt8(0))
        while !scanner.isAtEnd {
            if scanner.next.isLetter {
                command = scanner.next
                scanner.position += 1
                scanner.skipWhitespace()
            }
            let (letter, isRelative) = (Unicode.Scalar(command | 0x20), command & 0x20 != 0)
            guard letter == "m" || !segments.isEmpty,
                let segment = next(letter, &scanner, pen: pen, origin: isRelative ? pen : .zero)
            else { return false }
            switch segment {
            case .move(let point):
                (pen, start) = (point, point)
                command = UInt8(ascii: isRelative ? "l" : "L")
            case .line(let end), .quad(let end, _), .cubic(_, _, let end), .arc(let end, _, _, _, _): pen = end
            default:
                (pen, command) = (start, 0)
                if case .close = segments.last { continue }
            }
            segments.append(segment)
        }
        return true
    }

    @inline(__always)
    private func next(_ letter: Unicode.Scalar, _ scanner: inout TextScanner, pen: Point, origin: Point) -> Segment? {
        func point() -> Point? {
            scanner.point().map { Point(x: decimalSum(origin.x, $0.x), y: decimalSum(origin.y, $0.y)) }
        }
        func flag() -> Bool? {
            let value = scanner.skip("1") ? true : scanner.skip("0") ? false : nil
            scanner.skipSeparator()
            return value
        }
        switch letter {
        case "m": return point().map { .move($0) }
        case "l": return point().map { .line($0) }
        case "h": return scanner.coordinate().map { .line(Point(x: decimalSum(origin.x, $0), y: pen.y)) }
        case "v": return scanner.coordinate().map { .line(Point(x: pen.x, y: decimalSum(origin.y, $0))) }
        case "c", "s":
            let mirrored = if case .cubic(_, let control, _) = segments.last { pen * 2 - control } else { pen }
            guard let first = letter == "c" ? point() : mirrored, let second = point(), let end = point() else {
                return nil
            }
            return .cubic(first, second, end)
        case "q", "t":
            let mirrored = if case .quad(_, let control) = segments.last { pen * 2 - control } else { pen }
            guard let control = letter == "q" ? point() : mirrored, let end = point() else { return nil }
            return .quad(end, control: control)
        case "a":
            guard let radii = scanner.point(), let degrees = scanner.coordinate(), let isLarge = flag(),
                let isClockwise = flag(), let end = point()
            else { return nil }
            return .arc(end, radii: radii, degrees: degrees, isLarge: isLarge, isClockwise: isClockwise)
        case "z": return .close
        default: return nil
        }
    }
}
