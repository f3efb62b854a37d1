/// Replaces a polygon of many short edges with a few cubics, after Schneider's method from Graphics Gems.
struct CurveFitter {
    let tolerance: Double
    private(set) var path = InkPath()
    private var points: [Point] = []
    /// For each point, the parameter of the nearest place on the curve that is being fitted.
    private var parameters: [Double] = []

    init(tolerance: Double) { self.tolerance = tolerance }

    mutating func addContour(_ polygon: [Point]) {
        guard let origin = polygon.first else { return }
        // A long edge gets points along it, or a curve could bulge between its ends unnoticed.
        points = [origin]
        for end in polygon.dropFirst() + [origin] where end != points[points.count - 1] {
            let start = points[points.count - 1]
            if start.distance(to: end) > 40 * tolerance {
                points.append(start.interpolated(to: end, by: 1 / 3))
                points.append(start.interpolated(to: end, by: 2 / 3))
            }
            points.append(end)
        }
        parameters = Array(repeating: 0, count: points.count)

        path.elements.append(.move(to: origin))
        var first = 0
        for last in 1..<points.count where last == points.count - 1 || heading(last - 1).dot(heading(last)) < 0.8 {
            fit(first, last, leaving: heading(first), arriving: heading(last - 1))
            first = last
        }
        path.elements.append(.close)
    }

    private func heading(_ index: Int) -> Point { (points[index + 1] - points[index]).direction }

    private mutating func fit(_ first: Int, _ last: Int, leaving: Point, arriving: Point) {
        let (start, end) = (points[first], points[last])
        if points[first + 1..<last].allSatisfy({ $0.distance(toSegmentFrom: start, to: end) <= tolerance / 2 }) {
            return path.elements.append(.line(to: end))
        }
        parameters[first] = 0
        for index in first + 1...last {
            parameters[index] = parameters[index - 1] + points[index].distance(to: points[index - 1])
        }
        let length = parameters[last]
        for index in first + 1...last { parameters[index] /= length }

        var split = (first + last) / 2
        for _ in 0..<3 {
            let curve = leastSquares(first, last, leaving: leaving, arriving: arriving, length: length)
            let worst = project(first + 1..<last, onto: curve)
            if worst.distance <= tolerance {
                return path.elements.append(.curve(to: end, control1: curve.control1, control2: curve.control2))
            }
            // Splitting near an end would take quadratic time.
            split = min(max(worst.index, first + (last - first) / 4), last - (last - first) / 4)
            if worst.distance > 6 * tolerance { break }
        }
        let tangent = (points[split + 1] - points[split - 1]).direction
        fit(first, split, leaving: leaving, arriving: tangent)
        fit(split, last, leaving: tangent, arriving: arriving)
    }

    /// Finds the lengths of the two handles that bring the curve nearest to the points.
    private func leastSquares(_ first: Int, _ last: Int, leaving: Point, arriving: Point, length: Double) -> Bezier {
        let (start, end) = (points[first], points[last])
        var (aa, ab, bb, ar, br) = (0.0, 0.0, 0.0, 0.0, 0.0)
        for index in first + 1..<last {
            let (t, s) = (parameters[index], 1 - parameters[index])
            let (a, b) = (leaving * (3 * s * s * t), arriving * (-3 * s * t * t))
            let rest = points[index] - start.interpolated(to: end, by: t * t * (3 * s + t))
            (aa, ab, bb) = (aa + a.dot(a), ab + a.dot(b), bb + b.dot(b))
            (ar, br) = (ar + a.dot(rest), br + b.dot(rest))
        }
        let determinant = aa * bb - ab * ab
        var (out, back) = ((ar * bb - br * ab) / determinant, (br * aa - ar * ab) / determinant)
        if !(out > 0 && back > 0 && out + back < 1.2 * length) { (out, back) = (length / 3, length / 3) }
        return Bezier(start, start + leaving * out, end - arriving * back, end)
    }

    /// Moves each parameter toward its point's foot on the curve, and returns the point that is farthest off.
    private mutating func project(_ indices: Range<Int>, onto curve: Bezier) -> (index: Int, distance: Double) {
        var (worst, greatest) = (indices.lowerBound, 0.0)
        for index in indices {
            let velocity = curve.velocity(at: parameters[index])
            let step = (points[index] - curve.point(at: parameters[index])).dot(velocity) / velocity.dot(velocity)
            if step.isFinite { parameters[index] = min(max(parameters[index] + step, 0), 1) }
            let miss = points[index] - curve.point(at: parameters[index])
            if miss.dot(miss) > greatest { (worst, greatest) = (index, miss.dot(miss)) }
        }
        return (worst, greatest.squareRoot())
    }
}
