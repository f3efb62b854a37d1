import StrokeFormats
import TestSupport
import Testing

struct SVGGeometryTests {
    @Test(arguments: [
        ("M1 2 3 4l1-1h.5.5V9", "1,2 3,4 4,3 4.5,3 5,3 5,9"), ("m1 1 1 0m0 5 1e1,0", "1,1 2,1 | 2,6 12,6"),
        ("M0 0H4V4zzl0 2", "0,0 4,0 4,4z | 0,0 0,2"), ("m.1 .1l.2 0 0 .2-.2-.2z", "0.1,0.1 0.3,0.1 0.3,0.3z"),
        ("M0 0L5 5L7 x L9 9", "0,0 5,5"), ("L5 5", ""), ("M5 5", ""), ("M5 5z", "5,5z"), ("M5 5h0", "5,5 5,5"),
        ("M0 0A0 5 0 0 1 9 9", "0,0 9,9"), ("M0 0H1A5 5 0 2 1 9 9", "0,0 1,0"), ("M0 0H2z 5 5", "0,0 2,0z"),
    ])
    func pathData(data: String, sketch: String) throws {
        #expect(try importedStrokes("<path d='\(data)' stroke='red' stroke-linecap='round'/>").sketch == sketch)
    }

    @Test(arguments: [
        ("M0 0a9 9 0 1110 0", "M0 0A9 9 0 1 1 10 0"), ("M0 0C0 5 5 5 5 0s5-5 5 0", "M0 0C0 5 5 5 5 0C5-5 10-5 10 0"),
        ("M0 0Q5 5 10 0t10 0", "M0 0Q5 5 10 0Q15-5 20 0"), ("M0 0Q5 5 10 0S15 5 20 0", "M0 0Q5 5 10 0C10 0 15 5 20 0"),
    ])
    func shorthandsMatchTheirLongForms(short: String, long: String) throws {
        let strokes = try importedStrokes("<path d='\(short)'/>")
        #expect(try strokes[0].count > 8 && strokes == importedStrokes("<path d='\(long)'/>"))
    }

    @Test(arguments: [
        ("<rect x='10%' y='1em' width='.25in' height='3pt'/>", "10,16 34,16 34,20 10,20z"),
        ("<rect width='0' height='5'/><circle r='-1'/><path d='M5 5h0'/>", ""),
        ("<polygon points='0,0 5,0 5,5 9'/>", "0,0 5,0 5,5z"),
        ("<line x2='1' transform='translate(5) rotate(90) scale(2)'/>", "5,0 5,2"),
        ("<line x2='1' transform='rotate(90 1 0) nonsense(1)'/>", "0,0 1,0"),
        ("<line x2='1' style='transform: rotate(.5turn); transform-origin: top'/>", "100,0 99,0"),
        (
            "<line x1='2' x2='4' style='transform: scale(2); transform-origin: center; transform-box: fill-box'/>",
            "1,0 5,0"
        ),
        ("<svg x='10' width='40' height='20' viewBox='0 0 2 2'><line x2='100%'/></svg>", "20,0 40,0"),
        (
            "<svg width='40' height='20' viewBox='0 0 2 2' preserveAspectRatio='none'><line x2='1' y2='1'/></svg>",
            "0,0 20,10"
        ),
        (
            "<use href='#s' y='5' width='10' height='10'/><symbol id='s' viewBox='0 0 1 1'><line x2='1'/></symbol>",
            "0,5 10,5"
        ),
        ("<g id='g'><line x2='1'/><use xlink:href='#g' x='5'/></g>", "0,0 1,0"),
        ("<use id='a' href='#b'/><use id='b' href='#a'/>", ""),
        (
            "<switch><line x2='1' systemLanguage='de'/><line x2='2' systemLanguage='fr, en'/><line x2='3'/></switch>",
            "0,0 2,0"
        ),
        ("<defs><line x2='1'/></defs><mask><line x2='1'/></mask><g xmlns='urn:other'><line x2='1'/></g>", ""),
        (
            "<g visibility='hidden'><line x2='1'/><line x2='2' visibility='visible'/></g><g display='none'><line x2='3'/></g>",
            "0,0 2,0"
        ),
    ])
    func placement(body: String, sketch: String) throws {
        #expect(try importedStrokes("<g stroke='red'>\(body)</g>").sketch == sketch)
    }

    @Test func manyPolylinesKeepTheirOrder() throws {
        let tail = String(repeating: " 1.000000000000000,2.000000000000000", count: 60)
        let strokes = try importedStrokes(
            (0..<1000).map { "<polyline stroke='red' points='\($0),0\(tail)'/>" }.joined())
        #expect(strokes.map { $0[0].x } == (0..<1000).map(Double.init) && strokes.allSatisfy { $0.count == 61 })
        #expect(zip(strokes, strokes.dropFirst()).allSatisfy { $0[60].t ?? 0 < $1[0].t ?? 0 })
    }

    @Test func pageAndTime() throws {
        var options = ReadOptions()
        options.timing = TimingOptions(.constant, speed: 10)
        let body = "<title> Plan </title><line id='a' x2='20' stroke='red'/>"
        let drawing = try importSVG(body, root: "width='210mm' viewBox='1 2 210 297'", options: options).drawings[0]
        #expect(drawing.canvas == Rect(x: 1, y: 2, width: 210, height: 297) && drawing.unitsPerInch == 25.4)
        #expect(drawing.metadata == ["title": "Plan"] && drawing.strokes[0].id == "a")
        #expect(drawing.strokes[0].samples.t == [0, 2000] && drawing.strokes[0].timing == .synthesized)
    }

    @Test(arguments: [0.5, 0.01])
    func toleranceIsKept(tolerance: Double) throws {
        var options = ReadOptions()
        options.tolerance = tolerance
        let circle = try importSVG("<circle r='40'/>", options: options).drawings[0].strokes[0]
        let sags = zip(circle, circle.dropFirst()).map { 40 - $0.point.midpoint(to: $1.point).length }
        #expect(sags.allSatisfy { $0 <= tolerance && $0 > tolerance / 2 })
    }

    @Test func layersKeepThePaintOrder() throws {
        let line = "<line x2='1' stroke='red'/>"
        func layer(_ name: String, _ content: String, _ style: String = "") -> String {
            "<g inkscape:groupmode='layer' inkscape:label='\(name)' style='\(style)'>\(content)</g>"
        }
        let body =
            line + layer("A", line + layer("B", line) + line, "opacity:.5") + layer("C", line, "display:none")
            + layer("D", "")
        let decoded = try importSVG(body)
        #expect(decoded.drawings[0].layers.map(\.name) == [nil, "A", "B", "A", "D"])
        #expect(decoded.drawings[0].layers.map(\.opacity) == [1, 0.5, 0.5, 0.5, 1])
        #expect(decoded.drawings[0].strokes.map(\.layer) == [0, 1, 2, 3])
        #expect(decoded.diagnostics.map(\.message) == ["hidden layers are left out"])
    }

    @Test func chainsBecomeOneStroke() throws {
        let pieces = [("M0 0H1", 1), ("M1 0V1", 2), ("M1 1H2", 3), ("M5 5H6", 3)]
        let paths = pieces.map { "<path d='\($0)' stroke-width='\($1)'/>" }.joined()
        let strokes = try importedStrokes("<g stroke='red' stroke-linecap='round'>\(paths)</g>")
        #expect(strokes.sketch == "0,0 1,0 1,1 2,1 | 5,5 6,5")
        #expect(strokes.map(\.samples.width) == [[1, 1, 2, 3], nil])
        #expect(try importedStrokes("<g stroke='red'>\(paths)</g>").count == 4)
    }

    @Test(arguments: [Brush.Tool.pen, .marker], [false, true])
    func ownPicturesGiveBackTheirSamples(tool: Brush.Tool, varies: Bool) throws {
        var drawing = Drawing.handwriting(seed: 5, strokes: 3, samplesPerStroke: 20)
        drawing.strokes += [Stroke(x: [50], y: [50], t: [0]), Stroke(x: [50, 60], y: [70, 70], t: [0, 9])]
        drawing.background = .white
        for index in drawing.strokes.indices { drawing.strokes[index].brush = Brush(index < 3 ? tool : .pen, width: 3) }
        if varies { try drawing.apply(SpeedBrush()) }
        let back = try SVGImportFormat().decode(drawing.svg()).drawings[0]
        #expect(back.strokes.sketch == drawing.strokes.sketch && back.background == .white)
        #expect(back.strokes.allSatisfy { $0.curve == .midpoint })
        for (found, original) in zip(back.strokes, drawing.strokes) {
            #expect(
                zip(found, original).dropFirst().allSatisfy {
                    abs(($0.width ?? found.brush.width ?? 0) - ($1.width ?? 3)) < 0.01
                })
        }
    }

    @Test func runawayFilesAreRefused() {
        let uses = (1...9).map {
            "<g id='g\($0)'>" + String(repeating: "<use href='#g\($0 - 1)'/>", count: 10) + "</g>"
        }
        let chain = (1...1001).map { "<use id='u\($0)' href='#u\($0 + 1)'/>" }
        for body in ["<g id='g0'/>" + uses.joined(), chain.joined()] {
            let error = #expect(throws: Diagnostic.self) { try importSVG(body) }
            #expect(error?.code == .limitExceeded)
        }
        var options = ReadOptions()
        options.limits.samples = 50
        let error = #expect(throws: Diagnostic.self) { try importSVG("\n<circle r='50'/>", options: options) }
        #expect(error?.code == .limitExceeded && error?.place.line == 2)
    }

    @Test func longDashListsCountTowardTheSampleLimit() {
        var options = ReadOptions()
        options.limits.samples = 1000
        let (dashes, lines) = (String(repeating: "1 ", count: 200), String(repeating: "<line x2='1'/>", count: 9))
        let error = #expect(throws: Diagnostic.self) {
            try importSVG("<g stroke='red' stroke-dasharray='\(dashes)'>\(lines)</g>", options: options)
        }
        #expect(error?.code == .limitExceeded)
    }

    @Test func dashesFollowThePathLength() throws {
        let strokes = try importedStrokes(
            "<rect width='10' height='20' stroke='red' pathLength='6' stroke-dasharray='1 2'/>")
        #expect(strokes[0].brush.dash == [10, 20])
    }

    @Test func theDeepestNestingIsRead() throws {
        let body = String(repeating: "<g>", count: 998) + "<circle r='1'/>" + String(repeating: "</g>", count: 998)
        #expect(try importedStrokes(body).count == 1)
    }
}
