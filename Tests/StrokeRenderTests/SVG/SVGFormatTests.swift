import StrokeRender
import TestSupport
import Testing

struct SVGFormatTests {
    private let page = Rect(width: 200, height: 200)

    private func body(_ strokes: Stroke..., options: PictureOptions = PictureOptions()) throws -> [Substring] {
        try Drawing(strokes, canvas: page).svg(options).split(separator: "\n").dropFirst().dropLast()
    }

    @Test func varyingWidthGivesOneQuadraticForEachSampleAfterTheFirst() throws {
        let stroke = Stroke(
            x: [10, 20, 40], y: [10, 30, 30], width: [16, 14.25, 12],
            brush: Brush(color: InkColor(rgb: 0x4b0082, alpha: 102)))
        #expect(
            try body(stroke) == [
                ##"<g stroke="#4b0082" opacity="0.4">"##,
                #"<path d="M10 10Q20 30 30 30" stroke-width="14.25"/>"#,
                #"<path d="M30 30Q40 30 40 30" stroke-width="12"/>"#, "</g>",
            ])
    }

    @Test(arguments: [
        (Stroke.Curve.midpoint, "M0 0Q60 0 60 30Q60 60 60 60"), (.linear, "M0 0L60 0L60 60"),
        (.bspline, "M0 0C20 0 40 0 50 10C60 20 60 40 60 60"), (.catmullRom, "M0 0C10 0 50 -10 60 0C70 10 60 50 60 60"),
    ])
    func oneWidthGivesOnePath(curve: Stroke.Curve, data: String) throws {
        let stroke = Stroke(x: [0, 60, 60], y: [0, 0, 60], brush: Brush(width: 3), curve: curve)
        #expect(try body(stroke) == [##"<path d="\##(data)" stroke="#000000" stroke-width="3"/>"##])
    }

    @Test func aTapIsADot() throws {
        #expect(try body(Stroke(x: [5], y: [6], width: [8])) == [##"<circle cx="5" cy="6" r="4" fill="#000000"/>"##])
    }

    @Test func extrasReachTheOutermostElementOfEachVisibleStroke() throws {
        var drawing = Drawing.handwriting(seed: 1, strokes: 4, samplesPerStroke: 3)
        drawing.strokes[0].fill = Fill()
        drawing.strokes[1].continues = true
        drawing.strokes[2].brush.color = .clear
        var extras = SVGExtras()
        extras.rootAttributes = { $0.append(" a=\"1\"") }
        extras.strokeAttributes = { $1.append(raw: " b=\"\($0.lowerBound)-\($0.upperBound)\"") }
        extras.content = { $0.append("<c/>") }
        let list = try DisplayList(validated: drawing, options: PictureOptions(), for: .svg)
        let text = String(decoding: try list.svg(adding: extras), as: UTF8.self)
        #expect(
            text.contains(#" a="1">"#) && text.contains(#"<g b="0-2">"#) && text.hasSuffix(" b=\"3-4\"/>\n<c/></svg>\n")
        )
        #expect(text.ranges(of: " b=").count == 2)
    }

    @Test(arguments: [(1.0, "M0.12346 0L1 1"), (500, "M61.73 0L500 500")])
    func digitsSuitTheScale(scale: Double, data: String) throws {
        #expect(try Drawing([.line(0.123456789 * scale, 0, scale, scale, width: scale / 100)]).svg().contains(data))
    }

    @Test func aMarkerOfVaryingWidthHasSquareEndsAndRoundJoints() throws {
        let stroke = Stroke(x: [0, 9, 18, 27], y: [5, 5, 5, 5], width: [4, 4, 5, 6], brush: Brush(.marker))
        #expect(try body(stroke).map { $0.contains("square") } == [false, true, false, true, false])
    }

    @Test func aCenterlineIsOnePathOfOneWidthWithoutGrain() throws {
        var stroke = Stroke.line(0, 0, 9, 9, tool: .pencil)
        stroke.samples.width = [2, 4]
        #expect(
            try body(stroke, options: .init(style: .centerline)) == [
                ##"<path d="M0 0L9 9" stroke="#000000" stroke-width="3"/>"##
            ])
    }

    @Test(arguments: [nil] + PictureOptions.Style.allCases) func aPictureHoldsNoHiddenData(style: PictureOptions.Style?)
        throws
    {
        var drawing = Drawing(
            [Stroke(x: [1, 50], y: [1, 50], t: [987654, 987699], pressure: [0.7331, 0.7332]), .line(4242, 1)],
            id: "secret",
            metadata: ["signer": "secret"])
        (drawing.layers, drawing.strokes[1].layer) = ([Layer(name: "secret"), Layer(isVisible: false)], 1)
        let text = try drawing.svg(.init(style: style))
        #expect(text.contains("<path") && !["secret", "9876", "7331", "4242"].contains { text.contains($0) })
    }

    @Test func aReplayHidesAStrokeUntilItStartsAndThenGrowsIt() throws {
        var (first, second) = (Stroke.line(5, 5), Stroke.line(0, 0, 30, 0, 30, 10))
        (first.samples.t, second.samples.t) = ([1000], [3000, 3100, 3500])
        #expect(
            try body(first, second, options: .with { $0.animates = true }) == [
                ##"<circle cx="5" cy="5" r="5" fill="#000000"></circle>"##,
                ##"<g stroke="#000000" stroke-width="10">"##,
                #"<path d="M0 0L30 0L30 10"><set attributeName="visibility" to="hidden" dur="2s"/>"#
                    + #"<animate attributeName="stroke-dasharray" begin="2s" dur="0.5s" keyTimes="0;0.2;1" "#
                    + #"values="0 81;30 81;40 81"/></path>"#, "</g>",
            ])
    }

    @Test(arguments: [nil] + PictureOptions.Style.allCases) func untimedInkIsReplayedInSynthesizedTime(
        style: PictureOptions.Style?
    ) throws {
        let text = try Drawing([.line(0, 0, 300, 0), .line(0, 50, 300, 50)]).svg(
            .with { ($0.style, $0.animates) = (style, true) })
        #expect(text.ranges(of: "<animate ").count == 2 && text.ranges(of: "<set ").count == 1)
    }

    @Test func aReplayedEraserNeedsNoMaskOfItsOwn() throws {
        var eraser = Stroke.line(50, -20, 50, 20, tool: .eraser)
        eraser.samples.width = [8, 9]
        let drawing = Drawing([.line(0, 0, 100, 0), eraser])
        let text = try drawing.svg(.with { ($0.style, $0.animates) = (.outline, true) })
        let definition = try #require(text.split(separator: "</defs>").first)
        #expect(definition.contains("<defs>") && definition.contains("<set ") && !definition.contains("mask"))
    }

    @Test func aSheetLabelsEachDrawingWithTextThatStaysText() throws {
        let drawings = [Drawing([.line(0, 0, 9, 9)], metadata: ["label": "</svg>&"]), Drawing(id: "b"), Drawing()]
        var options = WriteOptions()
        #expect(#expect(throws: Diagnostic.self) { try SVGFormat().encode(drawings, options: options) }?.code == .usage)
        (options.picture.isSheet, options.picture.width) = (true, 400)
        let text = try SVGFormat().encode(drawings, options: options).text
        #expect(text.contains(#"width="400" height="460""#))
        #expect([">&lt;/svg&gt;&amp;<", ">b<", ">3<"].allSatisfy { text.contains($0 + "/text>") })
    }
}
