import StrokeRender
import TestSupport
import Testing

struct ErasingTests {
    private func items(_ strokes: Stroke..., style: PictureOptions.Style? = nil) throws -> [DisplayList.Item] {
        try DisplayList(Drawing(strokes), options: PictureOptions(style: style)).items
    }

    private func lasso(_ box: Rect) -> Stroke {
        var path = PathBuilder()
        path.addRectangle(box)
        return path.strokes(brush: Brush(.eraser, width: 0), fill: Fill())[0]
    }

    @Test func inkThatIsWhollyErasedIsNotInThePicture() throws {
        let ink = Stroke.line(0, 0, 100, 0)
        #expect(try items(ink, .line(0, 0, 100, 0, tool: .eraser)).isEmpty)
        #expect(try items(ink, lasso(Rect(x: -9, y: -9, width: 120, height: 20))).isEmpty)
        #expect(try items(.line(5, 5), .line(5, 6, tool: .eraser, width: 13)).isEmpty)
    }

    @Test(arguments: [(3.5, true), (4.5, false)]) func narrowPassesEraseTogetherUnlessTheyLeaveAGap(
        y: Double, isGone: Bool
    ) throws {
        let scrub = Stroke.line(-9, -y, 109, -y, 109, y, -9, y, tool: .eraser, width: 8)
        #expect(try items(.line(0, 0, 100, 0), scrub).isEmpty == isGone)
    }

    @Test(arguments: [(60.0, true), (10, false)]) func aFillGoesOnlyIfItsInsideIsErasedToo(width: Double, isGone: Bool)
        throws
    {
        var (square, eraser) = (lasso(Rect(width: 40, height: 40)), Stroke.line(0, 0, 40, 0, 40, 40, 0, 40, 0, 0))
        (square.brush.tool, eraser.brush) = (.pen, Brush(.eraser, width: width))
        #expect(try items(square, eraser).isEmpty == isGone)
    }

    @Test func theErasedPartOfAStrokeCannotBeReadBack() throws {
        let list = try items(.line(0, 0, 48, 0, 50, 3, 52, 0, 100, 0, width: 2), .line(50, -20, 50, 20, tool: .eraser))
        #expect(list.shapes.map { $0.path.polylines().map { $0.map(\.x) } } == [[[0, 48], [52, 100]]])
    }

    @Test func aButtEndErasesNothingBeyondItself() throws {
        var eraser = Stroke.line(0, 0, 100, 0, tool: .eraser, width: 40)
        eraser.brush.cap = .butt
        #expect(try items(.line(110, 0, width: 2), eraser).shapes.count == 1)
    }

    @Test func masksListOnlyLaterErasersThatTouchAndDoNotNest() throws {
        let list = try items(
            .line(0, 0, 100, 0, tool: .pencil), .line(30, -9, 30, 60, tool: .eraser),
            .line(0, 50, 100, 50, tool: .highlighter),
            .line(0, 90, 100, 90), .line(70, -9, 70, 60, tool: .eraser), .line(0, 20, 100, 20))
        #expect(list.count == 4 && list.groups.map(\.erasers.count) == [2, 1])
        #expect(list.groups.map(\.blend) == [.normal, .multiply] && list.groups.allSatisfy { $0.items.groups.isEmpty })
    }

    @Test func anEraserLeavesOtherLayersAlone() throws {
        var drawing = Drawing([.line(0, 0, 100, 0), .line(0, 0, 100, 0, tool: .eraser, width: 50)])
        (drawing.layers, drawing.strokes[1].layer) = ([Layer(), Layer()], 1)
        let list = try DisplayList(drawing).items
        #expect(list.shapes.count == 1 && list.groups.isEmpty)
    }

    @Test func centerlinesAreCutInsteadOfMasked() throws {
        let list = try items(
            .line(0, 0, 100, 0), .line(30, -9, 30, 9, tool: .eraser), lasso(Rect(x: 60, y: -9, width: 10, height: 20)),
            style: .centerline)
        let pieces = list.shapes.flatMap { $0.path.polylines().map { $0.map { $0.x.rounded() } } }
        #expect(pieces == [[0, 25], [35, 60], [70, 100]] && list.groups.isEmpty)
    }

    @Test func masksStayFewWhenEveryEraserCrossesEveryStroke() throws {
        let strokes = (0..<800).flatMap { index -> [Stroke] in
            let place = Double(index)
            return [.line(-9, place, 809, place, width: 50), .line(place, -50, place, 850, tool: .eraser, width: 0.5)]
        }
        func listings(_ items: [DisplayList.Item]) -> Int {
            items.groups.reduce(0) { $0 + $1.erasers.count + listings($1.items) }
        }
        let list = try DisplayList(Drawing(strokes)).items
        #expect(list.shapes.count == 800 && (800..<8000).contains(listings(list)))
    }
}
