import StrokeRender
import TestSupport
import Testing

struct OutlineTests {
    private func outline(_ stroke: Stroke) throws -> InkPath {
        let list = try DisplayList(
            Drawing([stroke], canvas: Rect(width: 300, height: 300)), options: .init(style: .outline))
        try #require(list.items.shapes.map(\.style) == [.fill(.nonZero)])
        return list.items.shapes[0].path
    }

    private func isInked(_ x: Double, _ y: Double, by polygons: [[Point]]) -> Bool {
        polygons.reduce(0) { $0 + $1.winding(around: Point(x: x, y: y)) } != 0
    }

    /// Scribbles that are far tighter than the pen is wide are where outlines get holes and thin corners.
    @Test(arguments: 0..<12 as Range<UInt64>, [Stroke.Curve.linear, .midpoint])
    func anOutlineCoversWhatTheTipSweeps(seed: UInt64, curve: Stroke.Curve) throws {
        var random = SeededGenerator(seed: seed)
        let spread = [4, 15, 60][Int(seed % 3)]
        func place() -> Double { 100 + Double(Int.random(in: 0...spread, using: &random)) }
        var stroke = Stroke(Samples((0..<7).map { _ in Point(x: place(), y: place()) }), curve: curve)
        stroke.samples.width = (0..<7).map { _ in seed < 6 ? 16 : .random(in: 10...16, using: &random) }
        stroke.isClosed = seed % 4 == 0
        let (polygons, middle) = (try outline(stroke).polylines(steps: 8), stroke.path.polylines(steps: 12)[0])
        for _ in 0..<150 {
            let (x, y) = (
                place() + .random(in: -10...10, using: &random), place() + .random(in: -10...10, using: &random)
            )
            let distance = zip(middle, middle.dropFirst()).map(Point(x: x, y: y).distance(toSegmentFrom:to:)).min() ?? 0
            if distance < (seed < 6 ? 7.5 : 4.5) { #expect(isInked(x, y, by: polygons)) }
            if distance > 8.5 { #expect(!isInked(x, y, by: polygons)) }
        }
    }

    @Test func aLineThatDoublesBackHasNoHole() throws {
        let polygons = try outline(.line(50, 50, 150, 50, 50, 50, width: 16)).polylines(steps: 8)
        #expect([43, 60, 149, 151, 157].allSatisfy { isInked($0, 50.1, by: polygons) })
    }

    @Test func anAbruptChangeOfWidthStaysAtItsCorner() throws {
        var stroke = Stroke.line(0, 100, 100, 100, 200, 100)
        stroke.samples.width = [20, 20, 2]
        let polygons = try outline(stroke).polylines(steps: 8)
        #expect(isInked(99, 109, by: polygons) && !isInked(150, 102, by: polygons))
    }

    @Test(arguments: [(Brush.Cap.butt, false, false), (.round, true, false), (.square, true, true)])
    func capsShapeTheEnds(cap: Brush.Cap, coversTip: Bool, coversCorner: Bool) throws {
        var stroke = Stroke.line(50, 50, 150, 50)
        stroke.brush.cap = cap
        let polygons = try outline(stroke).polylines(steps: 8)
        #expect(isInked(154, 50, by: polygons) == coversTip && isInked(45.5, 45.5, by: polygons) == coversCorner)
    }

    @Test(arguments: [(Brush.Join.bevel, false, false), (.round, true, false), (.miter, true, true)])
    func joinsShapeEveryCornerOfAClosedStroke(join: Brush.Join, coversArc: Bool, coversPoint: Bool) throws {
        var stroke = Stroke.line(50, 50, 150, 50, 150, 150, 50, 150)
        (stroke.brush.join, stroke.isClosed) = (join, true)
        let polygons = try outline(stroke).polylines(steps: 8)
        #expect(isInked(47, 47, by: polygons) == coversArc && isInked(153, 153, by: polygons) == coversArc)
        #expect(isInked(45.5, 45.5, by: polygons) == coversPoint && !isInked(100, 100, by: polygons))
    }

    @Test func dashesStartAtTheirOffset() throws {
        var stroke = Stroke.line(0, 50, 40, 50)
        (stroke.brush.cap, stroke.brush.dash, stroke.brush.dashOffset) = (.butt, [10], -15)
        let spans = try outline(stroke).polylines().compactMap { $0.map { $0.x.rounded() }.valueRange }
        #expect(spans == [0...5, 15...25, 35...40])
    }

    @Test func verticesDoNotTellWhereTheSamplesWere() throws {
        let slow = Stroke(
            x: (0...100).map { Double($0 * $0) / 50 }, y: Array(repeating: 50, count: 101), brush: Brush(width: 10))
        #expect(try outline(slow) == outline(.line(0, 50, 200, 50)))
    }

    @Test func outlinesAreUnderHalfTheSizeOfSegments() throws {
        var drawing = Drawing.handwriting(seed: 3)
        try drawing.apply(SpeedBrush(thin: 1, thick: 5))
        #expect(
            try 2 * drawing.svg(.init(style: .outline)).utf8.count < drawing.svg(.init(style: .segments)).utf8.count)
    }
}
