import StrokeFormats
import TestSupport
import Testing

struct SVGStyleTests {
    /// Each sheet comes after its use, and is right if the second line ends up green.
    @Test(arguments: [
        "line{stroke:green}", "#b{stroke:green} .c.d{stroke:red}", ".c{stroke:red} .d{STROKE:Green}",
        ".c{stroke:green!important} #b{stroke:red}", ".o line{stroke:green} .o > line{stroke:red}",
        ".o > g > *{stroke:green}", "#a + line{stroke:green} #b + line{stroke:red}", "#a ~ .c{stroke:green}",
        "[data-k='v w']{stroke:green}", "[data-k~=w]{stroke:green} [data-k^=w]{stroke:red}",
        "line:last-child{stroke:green} line:first-child{stroke:red}", "line:nth-child(2n):not(#a){stroke:green}",
        "/* } */ @font-face{src:url('a;}')} a:hover, line{stroke:green} line:hover{stroke:red}",
        "@media screen{line{stroke:green}} @media print{line{stroke:red}}", "line{stroke:green;stroke:nonsense}",
        ":root{--ink:green} line{stroke:var(--ink, red)}", "line{stroke:var(--none, light-dark(green, red))}",
        "g{color:green} line{stroke:currentColor}", "g{stroke:green} line{stroke:inherit}", ".e\\:f{stroke:green}",
    ])
    func cascade(sheet: String) throws {
        let lines = "<line id='a' x2='1'/><line id='b' class='c d e:f' data-k='v w' x2='2' stroke='red'/>"
        let decoded = try importSVG("<g class='o'><g>\(lines)</g></g><style>\(sheet)</style>")
        #expect(decoded.drawings[0].strokes.last?.brush.color == InkColor(rgb: 0x008000))
        #expect(decoded.diagnostics.isEmpty)
    }

    @Test func rulesEndWithTheirScopeAndYieldToInlineStyle() throws {
        let body = "<style>.o line{stroke:red}</style><g class='o'><line x2='1' style='stroke:blue'/></g><line x2='2'/>"
        #expect(try importedStrokes(body).map(\.brush.color) == [InkColor(rgb: 0xff)])
    }

    /// A shape may take over its sibling's paint. A group around each one rules that out.
    @Test(arguments: [
        "stroke='red'", "stroke='red' fill='blue' opacity='.5'", "stroke='url(#g)'", "fill='url(#g)'",
        "stroke='red' stroke-dasharray='1 2' pathLength='9'", "stroke='red' marker-end='url(#g)'",
        "stroke='red' transform='rotate(30)' style='transform-box:fill-box;transform-origin:center'",
        "stroke='red' clip-path='url(#g)'", "stroke='var(--ink)' style='--ink:red'",
    ])
    func siblingsArePaintedAsTheyWouldBeApart(attributes: String) throws {
        let start =
            "<linearGradient id='g'><stop/><stop offset='1' stop-color='red'/></linearGradient>"
            + "<style>#c{stroke-width:3}</style>"
        let data = [("a", "M1 1h9v9"), ("b", "M20 20h30v5"), ("e", ""), ("c", "M2 50h9v40"), ("d", "M7 7h1v1 x")]
        let shapes = data.map { "<path id='\($0)' d='\($1)' \(attributes)/>" }
        let together = try importSVG(start + shapes.joined())
        let apart = try importSVG(start + shapes.map { "<g>\($0)</g>" }.joined())
        #expect(together.drawings[0].strokes.count == 4)
        #expect(together.drawings == apart.drawings)
        #expect(together.diagnostics == apart.diagnostics)
    }

    @Test func lineStyleIsInheritedAndScaled() throws {
        let style =
            "stroke:red;stroke-width:2;stroke-linecap:square;stroke-dasharray:1,2;stroke-opacity:50%;mix-blend-mode:screen"
        let strokes = try importedStrokes("<g style='\(style)' opacity='.5' transform='scale(2 8)'><line x2='1'/></g>")
        let color = InkColor(rgb: 0xff0000, alpha: 64)
        #expect(
            strokes.map(\.brush) == [
                Brush(color: color, width: 8, cap: .square, join: .miter, blend: .screen, dash: [4, 8])
            ])
    }

    @Test func fillsKeepTheirHoles() throws {
        let strokes = try importedStrokes(
            "<path d='M0 0H9V9zM5 1H8V4z' fill-rule='evenodd'/><rect width='9' height='9' fill='#0000'/>")
        #expect(strokes.map(\.continues) == [false, true])
        #expect(strokes[0].fill == Fill(.black, rule: .evenOdd) && strokes[0].brush.width == 0)
    }

    @Test func linearGradientsArePlaced() throws {
        let stops = "<stop stop-color='red'/><stop offset='50%' style='stop-color:blue'/>"
        let servers = "<linearGradient id='a'>\(stops)</linearGradient><linearGradient id='b' href='#a' x2='0' y2='1'/>"
        let fill = try importedStrokes(servers + "<rect x='10' y='20' width='30' height='40' fill='url(\"#b\")'/>")[0]
            .fill
        let expected = [
            InkGradient.Stop(InkColor(rgb: 0xff0000), at: 0), InkGradient.Stop(InkColor(rgb: 0xff), at: 0.5),
        ]
        #expect(fill?.gradient == InkGradient(from: Point(x: 10, y: 20), to: Point(x: 10, y: 60), stops: expected))
    }

    @Test(arguments: [
        ("<text>a</text>", "text elements"), ("<image href='a.png'/>", "images"),
        ("<circle r='1' clip-path='url(#c)'/>", "clip paths"), ("<g mask='url(#m)'/>", "masks"),
        ("<g style='filter:blur(1px)'/>", "filters"), ("<pattern id='p'/><circle r='1' fill='url(#p)'/>", "patterns"),
        ("<line x2='1' stroke='red' marker-end='url(#m)'/>", "markers"),
        ("<use href='b.svg#a'/>", "shapes in other files"),
        ("<style>@import 'a.css';</style>", "style sheets in other files"), ("<g><animate/></g>", "animations"),
        ("<style>g:has(a){fill:red}</style>", "style rules with unsupported selectors"),
        ("<svg width='1' height='1'><circle r='9'/></svg>", "clips at the edges of inner viewports"),
        ("<path d='M0 0H9V9L'/>", "the parts of paths after an error in their data"),
    ])
    func lossesAreNamed(body: String, things: String) throws {
        #expect(try importSVG(body).diagnostics.map(\.message) == ["\(things) are left out"])
    }
}
