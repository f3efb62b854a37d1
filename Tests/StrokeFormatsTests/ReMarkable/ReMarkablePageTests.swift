import StrokeFormats
import TestSupport
import Testing

struct ReMarkablePageTests {
    typealias Make = ReMarkableFixture
    let format = ReMarkableFormat()

    func scene(_ blocks: [UInt8]...) -> [UInt8] { Make.header(6) + blocks.joined() }

    @Test(arguments: [3, 5])
    func oldPagesKeepLayersAndChannels(version: Int) throws {
        let page = Make.layers(version: version, [[], [(2, 7, 10)]])
        let drawing = try format.onlyDrawing(page)
        #expect(format.match(page) == .certain)
        #expect(drawing.canvas == Rect(width: 1404, height: 1872) && drawing.unitsPerInch == 226)
        #expect(drawing.layers.count == 2 && drawing.strokes[0].layer == 1)
        var expected = Samples(x: [10, 11], y: [20, 21], width: [4, 8], pressure: [0.25, 0.75])
        (expected["speed"], expected["direction"]) = ([1, 2], [0.5, 1.5])
        #expect(drawing.strokes[0].samples == expected)
        #expect(drawing.strokes[0].brush.color == InkColor(rgb: 0xb33e39))
    }

    @Test func eachToolHasItsLook() throws {
        let decoded = try format.decode(Make.layers([[(5, 1, 0), (6, 0, 0), (8, 0, 0), (13, 0, 0), (99, 99, 0)]]))
        let strokes = decoded.drawings[0].strokes
        #expect(strokes.map(\.brush.tool) == [.highlighter, .eraser, .eraser, .pencil, .pen])
        #expect(strokes[0].brush.color == InkColor(rgb: 0xfbf719))
        #expect(strokes[2].fill != nil && strokes[2].brush.width == 0 && strokes[2].samples.width == nil)
        #expect(strokes[3].samples.width == [2.5, 5])
        #expect(decoded.diagnostics.map(\.code) == [.unknownValue, .unknownValue])
    }

    @Test func strokesFollowTheirNeighboursAndNotTheFile() throws {
        let page = scene(
            Make.group(11, name: "Notes"), Make.group(12, isVisible: false), Make.line(20, in: 11, left: 22, x: 3),
            Make.line(22, in: 11, left: 21, x: nil), Make.line(21, in: 11, x: 2),
            Make.line(23, in: 11, right: 21, x: 1),
            Make.line(24, in: 12, x: 4, tool: 23, exactColor: 0x4011_2233))
        let drawing = try format.onlyDrawing(page)
        #expect(drawing.strokes.map(\.samples.x) == [[1], [2], [3], [4]])
        #expect(drawing.layers == [Layer(name: "Notes"), Layer(isVisible: false)])
        #expect(drawing.strokes[3].layer == 1 && drawing.strokes[3].brush.color == InkColor(rgb: 0x112233, alpha: 0x40))
        #expect(drawing.canvas == Rect(x: -702, width: 1404, height: 1872))
    }

    @Test func bothPointLayoutsShareTheirUnits() throws {
        let page = scene(Make.group(11), Make.line(20, in: 11, x: 1), Make.line(21, in: 11, x: 1, isPacked: false))
        let strokes = try format.onlyDrawing(page).strokes
        #expect(strokes.map(\.brush.width) == [2.5, 2.5])
        #expect(
            strokes.map { $0.samples["speed"] } == [[1.5], [1.5]] && strokes.map(\.samples.pressure) == [[1], [1]])
        #expect(strokes.map { $0.samples["direction"]?[0].rounded(.down) } == [51, 127])
    }

    @Test(arguments: [(100, 220.0), (103, 370), (105, 440), (0xffff_ffff_ffff, 120)])
    func anchoredInkMovesWithItsLineOfText(character: Int, y: Double) throws {
        let page = scene(
            Make.text("ab\nc\nd"), Make.group(11), Make.group(12, in: 11, anchor: (character, -50)),
            Make.line(20, in: 12, x: 1))
        let decoded = try format.decode(page)
        #expect(decoded.drawings[0].strokes[0].samples.first?.point == Point(x: -49, y: y))
        #expect(decoded.losses == ["blocks of typed text are left out"])
    }

    @Test func thePageHasItsPaperSizeAndGrows() throws {
        let paper = Make.record(13, Make.block(1, []), Make.block(5, .littleEndian(UInt32(1620), 2160)))
        let drawing = try format.onlyDrawing(scene(paper, Make.group(11), Make.line(20, in: 11, x: 968)))
        #expect(drawing.canvas == Rect(x: -810, width: 1810, height: 2160))
    }

    @Test func circlesAndHugeCountsEndInAnAnswer() throws {
        let page = scene(
            Make.text("", deletedCount: .max), Make.group(11), Make.group(11, in: 11, anchor: (100, 0)),
            Make.record(77, [1]),
            Make.line(20, in: 11, left: 21, x: 1), Make.line(21, in: 11, left: 20, x: 2))
        #expect(try format.onlyDrawing(page).strokes.map(\.samples.x) == [[1], [2]])
        #expect(format.salvage(Make.header(5) + .littleEndian(UInt32.max, .max)).error?.code == .truncated)
        #expect(format.salvage(Make.header(7)).error?.code == .unsupportedVersion)
    }

    @Test func aCutPageKeepsTheStrokesBeforeTheCut() {
        let (first, second) = (Make.line(20, in: 11, x: 1), Make.line(21, in: 11, x: 2))
        for page in [
            Make.layers([[(2, 0, 1), (2, 0, 2)]]), scene(Make.group(11), first, second), scene(first, Make.group(11)),
        ] {
            let (drawings, error) = format.salvage(page.dropLast(5))
            #expect(drawings.map { $0.strokes.map(\.samples.x[0]) } == [[1]])
            #expect(error?.code == .truncated)
        }
    }

    @Test func damageNeverTraps() {
        format.expectToSurviveDamage(to: Make.layers([[(2, 0, 1), (8, 0, 2)]]))
        let page = scene(
            Make.text("a\nb"), Make.group(11), Make.group(12, in: 11, anchor: (101, 1)), Make.line(20, in: 12, x: 1))
        format.expectToSurviveDamage(to: page, rounds: 1000)
    }
}
