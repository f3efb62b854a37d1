import StrokeFormats
import TestSupport
import Testing

private func notebook(_ content: String) -> String {
    "<xournal fileversion='4'><title>Notes</title><page width='200' height='100'>\(content)</page></xournal>"
}

private func read(stroke attributes: String, _ points: String = "0 0 1 0 2 0") throws -> Decoded {
    try XournalFormat().decode(notebook("<layer><stroke \(attributes)>\(points)</stroke></layer>"))
}

private func throughFile(_ drawings: [Drawing]) throws -> (drawings: [Drawing], losses: [String]) {
    let encoded = try XournalFormat().encode(drawings)
    return (try XournalFormat().decode(Gzip.inflate(encoded.bytes)).drawings, encoded.diagnostics.map(\.message))
}

struct XournalTests {
    @Test func pagesLayersAndPaper() throws {
        let content =
            "<background type='solid' color='blue' style='graph'/><layer><text>a</text></layer><layer name='Top'><stroke color='blue' width='2'>1 2\n3 4</stroke></layer>"
        let decoded = try XournalFormat().decode(notebook(content))
        let brush = Brush(color: InkColor(rgb: 0x3333cc), width: 2)
        var expected = Drawing(
            [Stroke(Samples(x: [1, 3], y: [2, 4]), brush: brush, curve: .linear, layer: 1)],
            canvas: Rect(width: 200, height: 100),
            unitsPerInch: 72, background: InkColor(rgb: 0xa0e8ff), metadata: ["ruling": "graph"])
        expected.layers = [Layer(), Layer(name: "Top")]
        #expect(decoded.drawings == [expected] && decoded.header.metadata == ["title": "Notes"])
        #expect(decoded.diagnostics.filter { $0.severity == .loss }.map(\.message) == ["text boxes are left out"])
        let written = try throughFile([expected, expected])
        #expect(written.drawings == [expected, expected] && written.losses == [])
    }

    @Test(arguments: [
        ("width='1 2 7'", [2, 2, 7], 0), ("width='1 2 7 9'", [2, 2, 7], 0),
        ("width='1' pressures='2 7'", [2, 2, 7], 0),
        ("width='1,5 2,5 7'", [2.5, 2.5, 7], 0), ("width='1 2'", [2, 2, 2], 1), ("width='1 -nan -3'", [0, 0, 0], 1),
    ])
    func segmentWidths(attributes: String, widths: [Double], warnings: Int) throws {
        let decoded = try read(stroke: attributes)
        #expect(decoded.drawings[0].strokes[0].samples.width == widths && decoded.diagnostics.count == warnings)
    }

    @Test(arguments: [
        ("tool='highlighter' color='#ffff007f'", Brush(.highlighter, color: InkColor(rgb: 0xffff00, alpha: 120))),
        ("tool='eraser' color='#ffffff00'", Brush(color: .white)),
        ("capStyle='butt' style='dashdot'", Brush(cap: .butt, dash: [6, 3, 0.5, 3])),
        ("style='cust: 1 2' color='unheard-of'", Brush(dash: [1, 2])),
    ])
    func brushes(attributes: String, brush: Brush) throws {
        #expect(try read(stroke: attributes).drawings[0].strokes[0].brush == brush)
    }

    @Test func aZippedNotebookIsRead() throws {
        let content = notebook("<layer><stroke>1 2 3 4</stroke></layer>")
        let archive = ReMarkableFixture.zip([
            ("mimetype", Array("application/xournal++".utf8)), ("content.xml", Array(content.utf8)),
        ])
        #expect(XournalFormat().match(archive) == .certain)
        #expect(try XournalFormat().decode(archive).drawings.map(\.strokes.sketch) == ["1,2 3,4"])
    }

    @Test func otherArchivesAreNotClaimed() {
        let notebook = ReMarkableFixture.zip([("META-INF/version", [1]), ("content.xml", [1])])
        #expect(XournalFormat().match(notebook) == .certain)
        let members = [
            ("META-INF/versions/9/A.class", [1]), ("types.txt", Array("application/xournal++".utf8)),
            ("backup.xopp", notebook),
        ]
        for member in members { #expect(XournalFormat().match(ReMarkableFixture.zip([member])) == .no) }
    }

    @Test func damagedPoints() throws {
        let decoded = try read(stroke: "", "1 2 nan 4 5 6 7")
        #expect(decoded.drawings[0].strokes.sketch == "1,2 5,6")
        #expect(decoded.diagnostics.map(\.code) == [.irregular, .notImported])
        let error = #expect(throws: Diagnostic.self) { try read(stroke: "", "1 2 x 4") }
        #expect(error?.code == .invalidValue && error?.place.line == 1)
    }

    @Test func aCutFileGivesTheStrokesBeforeTheCut() {
        let whole = notebook("<layer><stroke>1 2 3 4</stroke><stroke>5 6 7 8</stroke></layer>")
        var drawings: [Drawing] = []
        let reading = Reading(options: ReadOptions(), fileName: nil) { drawings.append($1) }
        let error = #expect(throws: Diagnostic.self) {
            try XournalFormat().split(Input(.memory(Array(whole.utf8.dropLast(36)))), options: ReadOptions()) {
                try $0(reading)
            }
        }
        #expect(error?.code == .truncated && drawings.map(\.strokes.sketch) == ["1,2 3,4"])
    }

    @Test func dotsAreDoubledAndUnitsBecomePoints() throws {
        let triangle = Stroke(Samples(x: [0, 8, 8], y: [0, 0, 8]), isClosed: true)
        let drawing = Drawing([Stroke(x: [2], y: [4]), triangle], unitsPerInch: 144)
        #expect(try throughFile([drawing]).drawings[0].strokes.sketch == "1,2 1,2 | 0,0 4,0 4,4 0,0")
    }

    @Test func inkOffThePageIsMovedOntoIt() throws {
        let written = try throughFile([Drawing([Stroke(x: [-20, 0], y: [5, 5])])])
        #expect(written.drawings[0].strokes.sketch == "1,5 21,5" && written.losses.count == 1)
    }

    @Test func erasedAndHiddenInkIsNotWritten() throws {
        var drawing = Drawing([
            Stroke(x: [0, 40], y: [9, 9], brush: Brush(width: 4), curve: .linear),
            Stroke(x: [20], y: [12], brush: Brush(width: 1)),
            Stroke(x: [20, 20], y: [0, 20], brush: Brush(.eraser, width: 10)), Stroke(Samples([.zero]), layer: 1),
        ])
        drawing.layers = [Layer(), Layer(isVisible: false)]
        #expect(try throughFile([drawing]).drawings[0].strokes.sketch == "0,9 15,9 | 25,9 40,9")
    }
}
