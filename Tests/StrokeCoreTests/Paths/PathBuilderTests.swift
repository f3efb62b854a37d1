import StrokeCore
import Testing

struct PathBuilderTests {
    @Test func subpathsBecomeContoursOfOneShape() {
        var path = PathBuilder(transform: .translation(x: 1, y: 0))
        path.addRectangle(Rect(width: 4, height: 2))
        path.addLine(to: Point(x: 9, y: 9))
        path.move(to: Point(x: 5, y: 5))
        let strokes = path.strokes(brush: Brush(width: 3), fill: Fill())
        #expect(strokes.map(\.samples.x) == [[1, 5, 5, 1], [1, 10]])
        #expect(strokes.map(\.samples.y) == [[0, 0, 2, 2], [0, 9]])
        #expect(strokes.map(\.isClosed) == [true, false])
        #expect(strokes.map(\.continues) == [false, true])
        #expect(strokes.allSatisfy { $0.curve == .linear && $0.brush.width == 3 && $0.fill == Fill() })
    }

    @Test(arguments: [1, 0.1, 0.001])
    func circleKeepsToTheToleranceAfterTheTransform(tolerance: Double) {
        var path = PathBuilder(tolerance: tolerance, transform: .scale(x: 50, y: 50))
        path.addEllipse(in: Rect(x: -2, y: -2, width: 4, height: 4))
        let points = path.strokes()[0].map(\.point)
        let sags = zip(points, points.dropFirst()).map { 100 - $0.midpoint(to: $1).length }
        #expect(sags.allSatisfy { $0 <= tolerance && $0 > tolerance / 2 })
    }

    @Test func curvesKeepToTheTolerance() {
        // Both curves are the parabola y = x² / 30.
        var path = PathBuilder(tolerance: 0.01)
        path.move(to: .zero)
        path.addQuadCurve(to: Point(x: 30, y: 30), control: Point(x: 15, y: 0))
        path.move(to: .zero)
        path.addCurve(to: Point(x: 30, y: 30), control1: Point(x: 10, y: 0), control2: Point(x: 20, y: 10))
        for stroke in path.strokes() {
            let middles = zip(stroke, stroke.dropFirst()).map { $0.point.midpoint(to: $1.point) }
            #expect(middles.allSatisfy { abs($0.y - $0.x * $0.x / 30) <= 0.01 })
            #expect(stroke.last?.point == Point(x: 30, y: 30))
        }
    }

    @Test(arguments: [
        (false, true, Point(x: 0, y: 10)), (true, true, Point(x: 10, y: 0)),
        (false, false, Point(x: 10, y: 0)), (true, false, Point(x: 0, y: 10)),
    ])
    func arcFlagsChooseTheCenter(isLarge: Bool, isClockwise: Bool, center: Point) {
        var path = PathBuilder()
        path.move(to: .zero)
        path.addArc(to: Point(x: 10, y: 10), radiusX: 10, radiusY: 10, isLarge: isLarge, isClockwise: isClockwise)
        let stroke = path.strokes()[0]
        #expect(stroke.allSatisfy { abs($0.point.distance(to: center) - 10) < 1e-9 })
        #expect(stroke.count == (isLarge ? 25 : 9))
    }

    @Test func smallRadiiGrow() {
        var path = PathBuilder()
        path.move(to: .zero)
        path.addArc(to: Point(x: 20, y: 0), radiusX: 1, radiusY: 1)
        #expect(
            path.strokes()[0].allSatisfy { abs($0.point.distance(to: Point(x: 10, y: 0)) - 10) < 1e-9 && $0.y <= 0 })
    }

    @Test(arguments: [0, -1, Double.nan, 1e-300])
    func anyToleranceGivesBoundedSamples(tolerance: Double) {
        var path = PathBuilder(tolerance: tolerance)
        path.addArc(center: .zero, radius: 1e100, startAngle: 0, sweep: 1)
        #expect((2...4097).contains(path.strokes()[0].count))
    }
}
