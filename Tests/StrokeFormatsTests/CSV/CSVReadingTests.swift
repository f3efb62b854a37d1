import StrokeFormats
import TestSupport
import Testing

struct CSVReadingTests {
    let format = CSVFormat()
    let ink = [Stroke(x: [1.5, 1234], y: [-2, 4], t: [0, 8]), Stroke(x: [5], y: [6], t: [20])]

    @Test(arguments: [
        "stroke,x,y,t\n0,1.5,-2,0\n0,1234,4,8\n1,5,6,20\n",
        "Stroke;X;Y;Time\r\n0;1,5;-2;0\r\n0;1.234;4;8\r\n1;5;6;20",
        "sep=|\rSession 4\r\r stroke no | X Pos | Y Pos | time (s) \r|||\r0|1.5|−2|0\r0|1 234|4|0.008\r\r1|5|6|0.02\r",
        "\"t_ms\",\"y\",\"x\",\"stroke\",\n0,-2,\"1,5\",0,\n8,4,1234,0,\n20,6,5,1,\n",
        ",x,y,t,pen\n0,1.5,-2,0,1\n1,\"1,234\",4,8,TRUE\n2,,,9,0\n3,5,6,20,down\n",
        "x  y  t  eos\n# first\n1.5 -2 0 0\n1234 4 8 1\n5 6 20 1\n",
        "x,y,t\n1.5,-2,0\n1234,4,8\nNaN,NaN,NaN\nx,y,t\n5,6,20\n",
        "stroke,x,y,t\n,,,[s]\n0,1.5,-2,0\n0,1234,4,0.008\n1,5,6,0.02\n",
        "idx,SPLINE_X,SPLINE_Y,SENSOR_TIMESTAMP\n0,1.5,-2,0\n0,1234,4,0.008\n1,5,6,0.02\n",
        "stroke;x;y;t\n0;1,5;−0,2E1;0\n0;1234;4;8\n1;5;6;20\n",
    ])
    func tablesAsPeopleSaveThemGiveTheSameInk(text: String) throws {
        let decoded = try format.decode(text)
        #expect(decoded.drawings == [Drawing(ink)])
        #expect(decoded.diagnostics.allSatisfy { $0.severity == .warning })
        #expect(format.match(text.utf8) == .plausible)
    }

    @Test(arguments: [
        "name,age\nx,1\n", "x,y,species\n1,2,cat\n", "x,y\na,b\n", "Plot x and y over time\n\nSee below.\n",
        "1,2\n3,4\n", "keywords t x y\nend\nend\n",
    ])
    func otherTextDoesNotFit(text: String) { #expect(format.match(text.utf8) == .no) }

    @Test func tabsMakeItTSV() {
        let text = "x\ty\n1\t2\n".utf8
        #expect(format.match(text) == .no && CSVFormat(usesTabs: true).match(text) == .plausible)
    }

    @Test(arguments: ["0,1.5,-2,0\n0,1234,4,8\n1,5,6,20\n", "Title\na;b;c;d\n0;1,5;-2;0\n0;1234;4;8\n1;5;6;20\n"])
    func columnsCanBeNamed(text: String) throws {
        var options = ReadOptions()
        #expect(format.salvage(text.utf8).error?.code == .missingField)
        options.columns = ["stroke", "x", "y", "t"]
        #expect(try format.decode(text, options: options).drawings == [Drawing(ink)])
    }

    @Test func hoverIsReportedAndDeviceRangesAreRecorded() throws {
        let decoded = try format.decode("x (mm),y (mm),pressure,azimuth\n1,1,900,270\n2,2,0,90\n3,3,5,10\n")
        #expect(decoded.drawings[0].strokes.map(\.samples.x) == [[1], [3]])
        #expect(decoded.drawings[0].unitsPerInch == 25.4)
        #expect(
            decoded.drawings[0].channels == [
                .pressure: ChannelRange(minimum: 0, maximum: 1023), .azimuth: ChannelRange(unit: "deg"),
            ])
        #expect(decoded.losses == ["hover samples are left out"])
    }

    @Test func otherColumnsBecomeChannelsOrMetadata() throws {
        let text = "drawing,stroke,x,y,z,writer,part\na,0,1,1,7,W,top\na,1,2,2,,W,foot\nb,0,3,3,9,V,top\n"
        let drawings = try format.decode(text).drawings
        #expect(drawings.map(\.id) == ["a", "b"])
        #expect(drawings[0].metadata == ["writer": "W"])
        #expect(drawings[0].strokes.map(\.metadata) == [["part": "top"], ["part": "foot"]])
        #expect(drawings[0].strokes.map { $0.samples["z"] } == [[7], nil])
    }

    @Test(arguments: [
        ("1,oops", Diagnostic.Code.invalidValue), ("1,", .missingField), ("1,2,3", .raggedColumns),
        ("1", .raggedColumns),
        ("\"1,234\",2", .ambiguous),
    ])
    func aBadRowIsNamedAndCostsOnlyItself(row: String, code: Diagnostic.Code) {
        let (drawings, error) = format.salvage("x,y\n1,1\n\n\(row)\n2,2\n".utf8)
        #expect(error?.code == code && error?.place.line == 4)
        #expect(drawings.map(\.sampleCount) == [2])
    }

    @Test func aPointThatMayMarkThousandsIsNotGuessed() throws {
        #expect(format.salvage("x;y\n1;50.388\n".utf8).error?.code == .ambiguous)
        #expect(try format.onlyDrawing("x;y\n0.500;50.388\n".utf8).strokes[0].samples.y == [50.388])
    }

    @Test(arguments: [(3, nil), (100, Diagnostic.Code.raggedColumns)])
    func aRowMayLackOnlyAFewLastCells(count: Int, code: Diagnostic.Code?) {
        let header = "x,y" + (0..<count).map { ",c\($0)" }.joined()
        #expect(format.salvage((header + "\n1,2\n").utf8).error?.code == code)
    }

    @Test func aBadFirstRowDoesNotHideTheFormat() {
        #expect(format.match("x,y,t\n#REF!,1,0\n1,2,3\n".utf8) == .plausible)
    }

    @Test func aLongTableIsCutBetweenDrawingsAndKeepsItsLineNumbers() throws {
        let label = "\"" + String(repeating: "a,\n", count: 30) + "\""
        let rows = (0..<9000).map { "\($0 / 7),\($0),1,\(label)\r\n" }
        var options = ReadOptions()
        options.limits.bytes = 700_000
        let decoded = try format.decode("drawing,x,y,label\r\n" + rows.joined() + "x,bad,1,\r\n", options: options)
        #expect(decoded.drawings.map(\.sampleCount) == Array(repeating: 7, count: 1285) + [5])
        #expect(decoded.diagnostics.map(\.place.line) == [2 + 9000 * 31])
    }

    @Test func damageNeverTraps() {
        format.expectToSurviveDamage(
            to: "drawing;x;y;t;pen;label\n0;1,5;2;0;1;\"a\"\"\"\n1;3;4;8;0;b\n".utf8, rounds: 1000)
    }
}
