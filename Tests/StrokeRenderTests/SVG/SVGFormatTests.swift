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
}
