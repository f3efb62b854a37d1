import StrokeRender
import TestSupport
import Testing

struct SceneTests {
    private let bar = Drawing([.line(10, 10, 110, 10, 110, 50)], canvas: Rect(width: 200, height: 100))

    @Test(arguments: [
        (PictureOptions(), Rect(width: 200, height: 100), 1.0),
        (PictureOptions(width: 400), Rect(width: 200, height: 100), 2),
        (PictureOptions(width: 100, height: 100), Rect(x: 0, y: -50, width: 200, height: 200), 0.5),
        (PictureOptions(crops: true), Rect(x: 5, y: 5, width: 110, height: 50), 1),
        (.with { ($0.crops, $0.height, $0.padding) = (true, 120, 10) }, Rect(width: 120, height: 60), 2),
        (.with { ($0.crops, $0.width, $0.lineWidth) = (true, 204, 4) }, Rect(x: 9, y: 9, width: 102, height: 42), 2),
    ])
    func optionsChooseTheFrameAndScale(options: PictureOptions, frame: Rect, scale: Double) throws {
        let list = try DisplayList(bar, options: options)
        #expect(list.frame == frame && list.scale == scale)
    }

    @Test func aKnownScaleGivesTrueSize() throws {
        let list = try DisplayList(Drawing(canvas: Rect(width: 254, height: 508), unitsPerInch: 254))
        #expect(abs(list.width - 96) < 1e-9 && abs(list.height - 192) < 1e-9)
    }

    @Test(arguments: [0.4, 500, 70000]) func inkInAnyUnitGetsAUsableSize(span: Double) throws {
        let list = try DisplayList(Drawing([Stroke(x: [0, span], y: [0, span])]))
        #expect((500...2200).contains(list.width) && list.frame.contains(list.items[0].bounds))
    }

    @Test(arguments: [
        PictureOptions(width: 0), PictureOptions(height: .nan), PictureOptions(width: 1e12),
        .with { $0.lineWidth = -1 },
        .with { ($0.width, $0.padding) = (20, 10) },
    ])
    func absurdOptionsAreRefused(options: PictureOptions) {
        #expect(#expect(throws: Diagnostic.self) { try bar.svg(options) }?.code == .usage)
    }

    @Test(arguments: [([1.0], Diagnostic.Code.raggedColumns), ([1, .nan], .nonFinite)])
    func badStrokesAreRefused(y: [Double], code: Diagnostic.Code) {
        let drawing = Drawing([Stroke(x: [1, 2], y: y)])
        #expect(#expect(throws: Diagnostic.self) { try drawing.svg() }?.code == code)
        #expect(#expect(throws: Diagnostic.self) { try DisplayList(drawing) }?.code == code)
    }

    @Test func inkOutsideTheCanvasIsNotCutInSilence() throws {
        var drawing = bar
        drawing.strokes.append(.line(300, 10, 400, 10))
        let (page, cropped) = (try DisplayList(drawing), try DisplayList(drawing, options: .init(crops: true)))
        #expect(page.diagnostics.map(\.code) == [.offCanvas] && page.items.count == 1)
        #expect(cropped.diagnostics.isEmpty && cropped.items.count == 2)
    }

    @Test func layersArePaintedInOrderWithoutTheHiddenOnes() throws {
        var drawing = Drawing((0..<3).map { .line(0, 0, 9, 9, width: Double($0 + 1)) })
        drawing.layers = [Layer(), Layer(isVisible: false), Layer(opacity: 0.5)]
        for index in 0..<3 { drawing.strokes[index].layer = 2 - index }
        let items = try DisplayList(drawing).items
        #expect(items.shapes.map(\.bounds.width) == [12, 10] && items.groups.map(\.opacity) == [0.5])
    }

    @Test func recolouringKeepsAHighlighterTranslucent() throws {
        let red = InkColor(rgb: 0xff0000)
        let list = try DisplayList(Drawing([.line(0, 0, 9, 9, tool: .highlighter)]), options: .with { $0.color = red })
        #expect(list.items.shapes.map(\.paint) == [.color(red.opacity(0.4))] && list.items.shapes[0].blend == .multiply)
    }

    @Test func grainStaysStillWhileAPencilStrokeGrows() throws {
        var stroke = Stroke(x: [0, 9], y: [0, 9], width: [3, 4], brush: Brush(.pencil))
        func grain() throws -> DisplayList.Grain {
            try #require(DisplayList(Drawing([stroke])).items.groups.first?.grain)
        }
        let early = try grain()
        stroke.samples = Samples(x: [0, 9, 900], y: [0, 9, 900], width: [3, 4, 90])
        #expect(try grain() == early)
        stroke.brush.seed = 7
        #expect(try grain() != early)
    }

    @Test func aPatternOfEndlessDashesIsReportedAndDrawnSolid() throws {
        var drawing = bar
        drawing.strokes[0].brush.dash = [1e-9]
        let list = try DisplayList(drawing, options: .init(style: .outline))
        #expect(list.diagnostics.map(\.severity) == [.loss] && list.items.shapes[0].path.polylines().count == 1)
    }

    @Test(arguments: 0..<100 as Range<UInt64>) func extremeInkGivesFiniteNumbersInEveryStyle(seed: UInt64) throws {
        let drawing = Drawing.extreme(seed: seed)
        for style in [nil] + PictureOptions.Style.allCases {
            let text = try drawing.svg(
                .with { ($0.style, $0.animates, $0.crops) = (style, seed % 3 == 0, seed % 5 == 0) })
            #expect(text.hasSuffix("</svg>\n") && !text.contains("e+308") && !text.contains("width=\"-"))
        }
    }
}
