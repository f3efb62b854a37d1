import StrokeRaster
import TestSupport
import Testing

@Suite(.needsCairo) struct PNGFormatTests {
    private let red = InkColor(rgb: 0xff0000)

    private func picture(_ strokes: Stroke..., paper: InkColor? = nil, layer: Layer = Layer()) throws -> DecodedPNG {
        var drawing = Drawing(strokes, canvas: Rect(width: 100, height: 40), background: paper)
        drawing.layers = [layer]
        return try DecodedPNG(PNGFormat().encode([drawing]).bytes)
    }

    private func bar(_ brush: Brush) -> Stroke {
        var stroke = Stroke(x: (1...9).map { Double($0) * 10 }, y: Array(repeating: 20, count: 9), brush: brush)
        stroke.brush.width = 16
        return stroke
    }

    @Test func translucentInkOfVaryingWidthIsEvenAndNotPremultiplied() throws {
        var stroke = bar(Brush(color: red.opacity(0.4)))
        stroke.samples.width = (8...16).map(Double.init)
        let image = try picture(stroke)
        #expect((10...90).allSatisfy { image[$0, 20] == [255, 0, 0, 102] } && image[0, 0] == [0, 0, 0, 0])
    }

    @Test func opacityFollowsItsChannel() throws {
        var stroke = bar(Brush())
        stroke.samples[.opacity] = [0, 0.2, 0.2, 0.2, 0.6, 0.6, 0.6, 1, 1]
        let image = try picture(stroke)
        for (x, alpha) in [(20, 51), (60, 153), (88, 255)] { #expect(abs(image[x, 20][3] - alpha) <= 3) }
    }

    @Test func anEraserLetsThePaperShow() throws {
        let wipe = Stroke(x: [50, 50], y: [0, 40], brush: Brush(.eraser, width: 8))
        let image = try picture(bar(Brush()), wipe, paper: red)
        #expect(image[50, 20] == [255, 0, 0] && image[40, 20] == [0, 0, 0])
    }

    @Test func aHighlighterLeavesBlackInkBlack() throws {
        let dot = Stroke(x: [50], y: [20], width: [6])
        let image = try picture(dot, bar(Brush(.highlighter, color: red)), paper: .white)
        #expect(image[50, 20] == [0, 0, 0] && image[30, 20] == [255, 153, 153])
    }

    @Test func aPencilHasTheSameGrainEachTime() throws {
        let rows = try (0..<2).map { _ in
            let image = try picture(bar(Brush(.pencil)))
            return (10...90).map { image[$0, 20][3] }
        }
        #expect(rows[0] == rows[1] && rows[0].contains { $0 < 110 } && rows[0].contains { $0 > 190 })
    }

    @Test func aGradientRunsAlongItsAxis() throws {
        var brush = Brush()
        brush.gradient = InkGradient(
            from: Point(x: 20, y: 0), to: Point(x: 80, y: 0), stops: [.init(red, at: 0), .init(.black, at: 1)])
        let image = try picture(bar(brush))
        #expect(image[10, 20][0] == 255 && abs(image[50, 20][0] - 125) < 3 && image[90, 20][0] == 0)
    }

    @Test func aLayerIsBlurredAndDesaturated() throws {
        let image = try picture(bar(Brush(color: red)), layer: Layer(blur: 2.5, saturation: 0))
        // A Gaussian leaves 16% at one deviation outside an edge, and 84% at one inside.
        #expect(
            abs(image[50, 9][3] - 41) < 6 && abs(image[50, 14][3] - 214) < 6 && image[50, 20].prefix(3) == [54, 54, 54])
    }

    @Test(arguments: [(40000.0, 1.0), (20000, 20000)]) func anAbsurdSizeIsRefused(width: Double, height: Double) {
        var options = WriteOptions()
        options.picture = PictureOptions(width: width, height: height)
        #expect(
            #expect(throws: Diagnostic.self) { try PNGFormat().encode([Drawing()], options: options) }?.code
                == .limitExceeded)
    }

    @Test func aSheetHasACellForEachDrawing() throws {
        var options = WriteOptions()
        options.picture.isSheet = true
        let drawings = [Drawing(), Drawing([bar(Brush(color: red))])]
        let image = try DecodedPNG(PNGFormat().encode(drawings, options: options).bytes)
        #expect(
            (image.width, image.height) == (320, 184) && image[80, 80] == [255, 255, 255]
                && image[240, 80] == [255, 0, 0])
    }

    @Test(arguments: 0..<100 as Range<UInt64>) func extremeInkIsDrawn(seed: UInt64) throws {
        var options = WriteOptions()
        options.picture = PictureOptions(width: 32, height: 24)
        let image = try DecodedPNG(PNGFormat().encode([.extreme(seed: seed)], options: options).bytes)
        #expect((image.width, image.height) == (32, 24))
        #expect(try PDFFormat().encode([.extreme(seed: seed)], options: options).text.hasSuffix("%%EOF\n"))
    }
}
