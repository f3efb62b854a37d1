/// The geometry of one element, in its own coordinates.
struct SVGOutline {
    enum Segment {
        case move(Point)
        case line(Point)
        case quad(Point, control: Point)
        case cubic(Point, Point, Point)
        case arc(Point, radii: Point, degrees: Double, isLarge: Bool, isClockwise: Bool)
        case close
        case ellipse(Rect)
        case rectangle(Rect, radii: Point)
    }

    var segments: [Segment] = []
    /// An open polyline of three or more points, which takes the place of the segments.
    var polyline: (x: [Double], y: [Double])?

    var isEmpty: Bool { segments.isEmpty && polyline == nil }

    /// Takes the geometry of a basic shape or path.
    ///
    /// - Returns: Whether all its data made sense. If not, the outline holds what came before the error.
    mutating func read(_ node: Int, in tree: SVGTree, lengths: SVGLength.Context, viewport: Point) -> Bool {
        segments.removeAll(keepingCapacity: true)
        polyline = nil
        func length(_ key: SVGKey, _ whole: Double) -> Double? {
            tree.value(key, of: node).flatMap { SVGLength($0, in: lengths) }?.resolved(in: whole)
        }
        func point(_ x: SVGKey, _ y: SVGKey) -> Point {
            Point(x: length(x, viewport.x) ?? 0, y: length(y, viewport.y) ?? 0)
        }
        func radii() -> Point {
            let (across, down) = (length(.rx, viewport.x), length(.ry, viewport.y))
            let (x, y) = (across.flatMap { $0 < 0 ? nil : $0 }, down.flatMap { $0 < 0 ? nil : $0 })
            return Point(x: x ?? y ?? 0, y: y ?? x ?? 0)
        }
        func addEllipse(_ radii: Point) {
            guard radii.x > 0, radii.y > 0 else { return }
            let corner = point(.cx, .cy) - radii
            segments.append(.ellipse(Rect(x: corner.x, y: corner.y, width: 2 * radii.x, height: 2 * radii.y)))
        }
        switch tree.nodes[node].element {
        case .path: return tree.value(.d, of: node).map { readPathData($0) } ?? true
        case .polyline, .polygon:
            guard let list = tree.nodes[node].points.map({ tree.points.lists[$0] }) else { break }
            let (x, y) = (list.x, list.y)
            if tree.nodes[node].element == .polyline && x.count > 2 {
                polyline = (x, y)
            } else if !x.isEmpty {
                for point in zip(x, y).map(Point.init) {
                    segments.append(segments.isEmpty ? .move(point) : .line(point))
                }
                if tree.nodes[node].element == .polygon { segments.append(.close) }
            }
            return list.isWhole
        case .line: segments += [.move(point(.x1, .y1)), .line(point(.x2, .y2))]
        case .ellipse: addEllipse(radii())
        case .circle:
            let radius = length(.r, viewport.meanSide) ?? 0
            addEllipse(Point(x: radius, y: radius))
        default:
            let (corner, size) = (point(.x, .y), point(.width, .height))
            guard size.x > 0, size.y > 0 else { break }
            segments.append(.rectangle(Rect(x: corner.x, y: corner.y, width: size.x, height: size.y), radii: radii()))
        }
        return true
    }

    /// Returns a stroke for each subpath, or `nil` if they would have more than `sampleLimit` samples.
    func flattened(by transform: Transform, tolerance: Double, sampleLimit: Int) -> [Stroke]? {
        if var (x, y) = polyline {
            guard x.count <= sampleLimit else { return nil }
            for index in x.indices.prefix(transform == .identity ? 0 : x.count) {
                let point = transform.apply(to: Point(x: x[index], y: y[index]))
                (x[index], y[index]) = (point.x, point.y)
            }
            return [Stroke(x: x, y: y, curve: .linear)]
        }
        if segments.count == 2, sampleLimit >= 2, case .move(let from) = segments[0], case .line(let to) = segments[1] {
            let (start, end) = (transform.apply(to: from), transform.apply(to: to))
            return [Stroke(x: [start.x, end.x], y: [start.y, end.y], curve: .linear)]
        }
        var path = PathBuilder(tolerance: tolerance, transform: transform)
        path.roundCurveSamples()
        for segment in segments {
            switch segment {
            case .move(let point): path.move(to: point)
            case .line(let end): path.addLine(to: end)
            case .quad(let end, let control): path.addQuadCurve(to: end, control: control)
            case .cubic(let first, let second, let end): path.addCurve(to: end, control1: first, control2: second)
            case .arc(let end, let radii, let degrees, let isLarge, let isClockwise):
                path.addArc(
                    to: end, radiusX: radii.x, radiusY: radii.y, rotation: degrees * .pi / 180, isLarge: isLarge,
                    isClockwise: isClockwise)
            case .close: path.close()
            case .ellipse(let box): path.addEllipse(in: box)
            case .rectangle(let box, let radii): path.addRectangle(box, cornerRadius: radii.x, cornerRadiusY: radii.y)
            }
            if path.sampleCount > sampleLimit { return nil }
        }
        return path.strokes()
    }

    /// The box around the outline, to about a thousandth of its size.
    var bounds: Rect? {
        if let (x, y) = polyline { return Samples(x: x, y: y).bounds }
        var extent = Extent()
        forEachControlPoint { extent.add($0) }
        guard let hull = extent.rect else { return nil }
        return roughly(tolerance: hull.diagonal / 1000).flatMap { Drawing($0).bounds } ?? hull
    }

    var length: Double? {
        guard let size = bounds?.diagonal else { return nil }
        return roughly(tolerance: size / 10_000)?.reduce(0) { sum, contour in
            let points = contour.map(\.point)
            return zip(points, points.dropFirst() + points.prefix(contour.isClosed ? 1 : 0)).reduce(sum) {
                $0 + $1.0.distance(to: $1.1)
            }
        }
    }

    /// Flattens for measuring, and gives up where that takes work out of proportion to the outline.
    private func roughly(tolerance: Double) -> [Stroke]? {
        flattened(by: .identity, tolerance: tolerance, sampleLimit: polyline?.x.count ?? 1000 + 100 * segments.count)
    }

    /// Visits the points that define the outline. An arc gives its end and a point as far from that as its radii.
    private func forEachControlPoint(_ body: (Point) -> Void) {
        for segment in segments {
            switch segment {
            case .move(let point), .line(let point): body(point)
            case .quad(let end, let control): [control, end].forEach(body)
            case .cubic(let first, let second, let end): [first, second, end].forEach(body)
            case .arc(let end, let radii, _, let isLarge, _): [end, isLarge ? end + radii : end].forEach(body)
            case .close: break
            case .ellipse(let box), .rectangle(let box, _):
                [Point(x: box.x, y: box.y), Point(x: box.maxX, y: box.maxY)].forEach(body)
            }
        }
    }
}

extension Point {
    /// For the size of a viewport, what the percentages of radii and widths refer to.
    var meanSide: Double { length / 2.0.squareRoot() }
}

extension TextScanner {
    /// Reads a finite number and the separator after it.
    @inline(__always)
    mutating func coordinate() -> Double? {
        guard let value = number(), value.isFinite else { return nil }
        skipSeparator()
        return value
    }

    @inline(__always)
    mutating func point() -> Point? {
        guard let x = coordinate(), let y = coordinate() else { return nil }
        return Point(x: x, y: y)
    }
}
