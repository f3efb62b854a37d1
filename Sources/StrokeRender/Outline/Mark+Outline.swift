extension Mark {
    /// How far the drawn edge may stray from the true one. It follows the width, since vector pictures get enlarged.
    func edgeTolerance(pixel: Double) -> Double {
        let typical = widths.map { $0.reduce(0, +) / Double($0.count) } ?? line.width
        return max(min(typical / 20, pixel / 4), line.width / 2000)
    }

    /// The edge of the line, as polygons that are filled together by the non-zero rule.
    func outlinePolygons(tolerance: Double) -> [[Point]] {
        var (outliner, polygons) = (Outliner(line: line, tolerance: tolerance), [[Point]]())
        for var track in tracks(tolerance: tolerance) {
            track.simplify(tolerance: tolerance)
            for dash in track.dashes(of: line) { polygons.append(outliner.outline(of: dash)) }
        }
        return polygons
    }

    /// The edge of the line, as few curves or, where only speed matters, as many straight lines.
    func outline(tolerance: Double, isFitted: Bool) -> InkPath {
        let polygons = outlinePolygons(tolerance: tolerance / 4)
        guard isFitted else { return InkPath(polygons: polygons) }
        var fitter = CurveFitter(tolerance: tolerance)
        for polygon in polygons { fitter.addContour(polygon) }
        return fitter.path
    }

    /// The same area as ``outline(tolerance:isFitted:)``, in overlapping parts that do not cross themselves.
    func convexParts(tolerance: Double) -> [InkPath] {
        var (outliner, parts) = (Outliner(line: line, tolerance: tolerance / 4), [InkPath]())
        for var track in tracks(tolerance: tolerance / 2) {
            track.simplify(tolerance: tolerance / 2)
            let (last, cap) = (max(track.disks.count - 2, 0), track.isClosed ? .round : line.cap)
            for index in 0...last {
                let step = Track(disks: Array(track.disks[index...].prefix(2)))
                var fitter = CurveFitter(tolerance: tolerance)
                fitter.addContour(
                    outliner.outline(of: step, caps: (index == 0 ? cap : .round, index == last ? cap : .round)))
                parts.append(fitter.path)
            }
        }
        return parts
    }

    /// The tightest box around all paint, which costs more than ``paintedBounds``.
    var exactBounds: Rect {
        guard linePaint != nil, widths != nil || line.reach > 0.5 else { return paintedBounds }
        var extent = Extent()
        extent.add(bounds)
        var solid = self
        solid.line.dash = []
        for polygon in solid.outlinePolygons(tolerance: line.width / 500) { polygon.forEach { extent.add($0) } }
        return extent.rect ?? bounds
    }
}

extension InkPath {
    init(polygons: [[Point]]) {
        self.init()
        elements.reserveCapacity(polygons.reduce(0) { $0 + $1.count + 1 })
        for polygon in polygons {
            for index in polygon.indices {
                elements.append(index == 0 ? .move(to: polygon[0]) : .line(to: polygon[index]))
            }
            elements.append(.close)
        }
    }
}
