import TestSupport
import Testing

struct EditTests {
    private func corner(_ curve: Stroke.Curve = .linear) -> Drawing {
        Drawing([Stroke(x: [0, 25, 25], y: [0, 0, 10], t: [0, 25, 45], pressure: [0, 1, 0], curve: curve)])
    }

    @Test func aTransformMovesInkCanvasWidthsAndDashes() {
        let stroke = Stroke(x: [1, 2], y: [3, 4], t: [0, 8], width: [1, 2], brush: Brush(width: 3, dash: [1, 2]))
        var drawing = Drawing([stroke], canvas: Rect(width: 10, height: 10))
        drawing.apply(Transform.scale(x: -4, y: 1).then(.translation(x: 0, y: 5)))
        let moved = Stroke(x: [-4, -8], y: [8, 9], t: [0, 8], width: [2, 4], brush: Brush(width: 6, dash: [2, 4]))
        #expect(drawing == Drawing([moved], canvas: Rect(x: -40, y: 5, width: 40, height: 10)))
    }

    @Test func aSkewedGradientKeepsItsColoursAtTheSameInk() throws {
        var stroke = Stroke(fill: Fill(InkGradient(from: .zero, to: Point(x: 10, y: 0), stops: [])))
        stroke.apply(Transform(a: 1, b: 0, c: 1, d: 1, tx: 0, ty: 0))
        #expect(try #require(stroke.fill?.gradient).end.distance(to: Point(x: 5, y: -5)) < 1e-9)
    }

    @Test(arguments: [
        ([0.0, 50], [0.0, 25], [0.0, 100], [25.0, 75]), ([7], [7], [50], [50]),
        ([1, 1], [0, 2], [50, 50], [0, 100]),
    ])
    func fittingCentresTheInk(x: [Double], y: [Double], fittedX: [Double], fittedY: [Double]) {
        var drawing = Drawing([Stroke(x: x, y: y)])
        drawing.fit(in: Rect(width: 100, height: 100))
        #expect(drawing.strokes[0].samples == Samples(x: fittedX, y: fittedY))
    }

    @Test(arguments: 0..<5 as Range<UInt64>)
    func simplifiedInkStaysWithinTheTolerance(seed: UInt64) {
        let original = Drawing.handwriting(seed: seed, strokes: 1, samplesPerStroke: 600)
        var drawing = original
        drawing.simplify(tolerance: 0.5)
        let kept = drawing.strokes[0]
        #expect(kept.count < 450 && kept.curve == .linear && kept.samples.t?.count == kept.count)
        for sample in original.strokes[0] {
            let distances = zip(kept, kept.dropFirst()).map {
                sample.point.distance(toSegmentFrom: $0.point, to: $1.point)
            }
            #expect(distances.min() ?? 1 <= 0.5)
        }
    }

    @Test func simplifyingKeepsChangesOfWidthAndRetracedLines() {
        var drawing = Drawing([
            Stroke(x: [0, 1, 2, 3, 4], y: [0, 0, 0, 0, 0], width: [8, 8, 8, 2, 2]),
            Stroke(x: [0, 9, 5], y: [0, 0, 0]),
        ])
        drawing.simplify(tolerance: 0.5)
        #expect(drawing.strokes.map(\.samples.x) == [[0, 2, 4], [0, 9, 5]])
    }

    @Test func resamplingBySpacingKeepsEndsAndLinearCorners() throws {
        var (sharp, smooth) = (corner(), corner(.midpoint))
        try sharp.resample(spacing: 12.5)
        try smooth.resample(spacing: 17.5)
        let expected = Samples(
            x: [0, 12.5, 25, 25], y: [0, 0, 0, 10], t: [0, 12.5, 25, 45], pressure: [0, 0.5, 1, 0])
        #expect(sharp.strokes[0].samples == expected)
        #expect(smooth.strokes[0].samples.x == [0, 17.5, 25])
    }

    @Test func resamplingCoversTheClosingLine() throws {
        var path = PathBuilder()
        path.addRectangle(Rect(width: 2, height: 2))
        var square = Drawing(path.strokes())
        try square.resample(spacing: 1)
        #expect(square.strokes[0].samples == Samples(x: [0, 1, 2, 2, 2, 1, 0, 0], y: [0, 0, 0, 1, 2, 2, 2, 1]))
    }

    @Test(arguments: [(Stroke.Curve.midpoint, [0.0, 20, 40, 45]), (.linear, [0, 20, 25, 40, 45])])
    func resamplingByRateKeepsTheClock(curve: Stroke.Curve, times: [Double]) throws {
        var drawing = corner(curve)
        try drawing.resample(rate: 50)
        #expect(drawing.strokes[0].samples.t == times)
    }

    @Test func anglesAreInterpolatedTheShortWayRound() throws {
        var drawing = Drawing([Stroke(x: [0, 2], y: [0, 0])])
        drawing.strokes[0].samples[.azimuth] = [0.3, 2 * .pi - 0.1]
        try drawing.resample(spacing: 1)
        #expect(abs(try #require(drawing.strokes[0][1][.azimuth]) - 0.1) < 1e-9)
    }

    @Test func resamplingRefusesWhatItCannotDoAndChangesNothing() {
        var (drawing, untimed) = (corner(), Drawing([Stroke(x: [0, 1], y: [0, 1])]))
        #expect(#expect(throws: Diagnostic.self) { try drawing.resample(spacing: 1e-300) }?.code == .limitExceeded)
        #expect(#expect(throws: Diagnostic.self) { try drawing.resample(rate: 1e12) }?.code == .limitExceeded)
        #expect(#expect(throws: Diagnostic.self) { try drawing.resample(spacing: 0) }?.code == .usage)
        #expect(#expect(throws: Diagnostic.self) { try untimed.resample(rate: 60) }?.code == .untimed)
        #expect(drawing == corner())
    }

    @Test(
        arguments: [
            (0.1, 0.29, 0.3), (0.05, 70000.26, 70000.25), (10, 26, 30), (0.01, -0.001, 0), (1e-3, 1e300, 1e300),
        ] as [(Double, Double, Double)])
    func roundingGivesShortDecimals(step: Double, value: Double, rounded: Double) {
        var drawing = Drawing([Stroke(x: [value], y: [0])])
        drawing.round(toStep: step)
        #expect(drawing.strokes[0].samples.x[0].bitPattern == rounded.bitPattern)
    }

    @Test func aCoarseStepSparesPressureTimeAndThinLines() {
        var drawing = Drawing([Stroke(x: [13], y: [7], t: [8.4], width: [0.4], pressure: [0.73314])])
        drawing.round(toStep: 5)
        #expect(drawing.strokes[0].samples == Samples(x: [15], y: [5], t: [8], width: [0.4], pressure: [0.733]))
    }

    @Test func channelsAndMetadataCanBeRemoved() {
        var drawing = corner()
        (drawing.id, drawing.metadata, drawing.source) = ("a", ["signer": "b"], ["file": "c"])
        (drawing.strokes[0].id, drawing.strokes[0].timing, drawing.groups) = (
            "d", .synthesized, [StrokeGroup(label: "e")]
        )
        drawing.channels[.pressure] = ChannelRange(maximum: 2)
        drawing.removeChannels([.x, .t, .pressure])
        drawing.removeMetadata()
        #expect(drawing == Drawing([Stroke(x: [0, 25, 25], y: [0, 0, 10], curve: .linear)]))
    }

    @Test func removingStrokesRenumbersGroupsAndHandsPaintOn() {
        var drawing = Drawing.handwriting(seed: 1, strokes: 3)
        (drawing.strokes[1].id, drawing.strokes[1].fill, drawing.strokes[2].continues) = ("gone", Fill(.white), true)
        drawing.groups = [StrokeGroup(strokes: [0, 1], groups: [StrokeGroup(strokes: [2])])]
        drawing.removeStrokes { $0.id == "gone" }
        #expect(drawing.groups == [StrokeGroup(strokes: [0], groups: [StrokeGroup(strokes: [1])])])
        #expect(drawing.strokes[1].fill == Fill(.white) && !drawing.strokes[1].continues)
    }

    @Test(
        arguments: [(-1, nil), (0, [0]), (12.5, [0, 12.5]), (25, [0, 25]), (99, [0, 25, 25])] as [(Double, [Double]?)])
    func aSnapshotEndsWhereThePenWas(time: Double, x: [Double]?) {
        #expect(corner().snapshot(at: time).strokes.first?.samples.x == x)
    }

    @Test func aSnapshotKeepsTheFinishedWidthAndWaitsWithTheFill() {
        var drawing = corner()
        (drawing.strokes[0].fill, drawing.strokes[0].isClosed) = (Fill(), true)
        let stroke = drawing.snapshot(at: 30).strokes[0]
        #expect(stroke.brush.width == drawing.defaultLineWidth && stroke.fill == nil && !stroke.isClosed)
    }

    @Test func interpolationMixesSamplesAndBrushes() throws {
        let from = Drawing([Stroke(x: [0, 8], y: [0, 0], brush: Brush(color: .black, width: 2))])
        let to = Drawing([Stroke(x: [0, 0, 0], y: [4, 8, 12], brush: Brush(color: .white, width: 6))])
        let mixed = Stroke(x: [0, 3, 6], y: [1, 2, 3], brush: Brush(color: InkColor(rgb: 0x404040), width: 3))
        #expect(try from.interpolated(to: to, by: 0.25) == Drawing([mixed]))
        #expect(try from.interpolated(to: to, by: 1) == to)
        #expect(
            #expect(throws: Diagnostic.self) { try from.interpolated(to: Drawing(), by: 0.5) }?.code == .invalidValue)
    }

    @Test(arguments: [0.0, 3, 30]) func aBorderLiesInsideTheEdgeAndAroundHoles(cornerRadius: Double) throws {
        var path = PathBuilder()
        path.addRectangle(Rect(width: 100, height: 100), cornerRadius: cornerRadius)
        path.addRectangle(Rect(x: 40, y: 40, width: 20, height: 20))
        let boxes = path.borderStrokes(width: 10).compactMap(\.samples.bounds)
        try #require(boxes.count == 2)
        for (box, expected) in zip(
            boxes, [Rect(x: 5, y: 5, width: 90, height: 90), Rect(x: 35, y: 35, width: 30, height: 30)])
        {
            #expect(expected.expanded(by: 1e-6).contains(box) && box.expanded(by: 1e-6).contains(expected))
        }
    }

    @Test func aShapeThinnerThanItsBorderIsFilled() {
        var path = PathBuilder()
        path.addEllipse(in: Rect(width: 8, height: 8))
        #expect(path.borderStrokes(width: 10) == path.strokes(brush: Brush(width: 0), fill: Fill()))
    }
}
