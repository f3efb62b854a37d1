import StrokeFormats
import TestSupport
import Testing

func inkML(_ body: String) -> [UInt8] { Array("<ink xmlns=\"http://www.w3.org/2003/InkML\">\(body)</ink>".utf8) }

struct InkMLReadingTests {
    let format = InkMLFormat()

    static let office = """
        <definitions><context xml:id="c"><inkSource xml:id="s" model="Slate"><traceFormat>
        <channel name="X" units="in"/><channel name="Y"/><channel name="F" max="32767"/><channel name="OA" max="360"/>
        </traceFormat><channelProperties>
        <channelProperty channel="X" name="resolution" value="1000" units="1/cm"/>
        <channelProperty channel="Y" name="resolution" value="2000" units="1/cm"/>
        <channelProperty channel="F" name="resolution" value="0" units="1/dev"/>
        <channelProperty channel="OA" name="resolution" value="100" units="1/deg"/>
        </channelProperties></inkSource><timestamp xml:id="t" timeString="1970-01-01T00:00:02.500"/></context>
        <brush xml:id="b"><brushProperty name="width" value="0.07" units="cm"/>
        <brushProperty name="height" value="0.5" units="cm"/><brushProperty name="color" value="#FFFC00"/>
        <brushProperty name="transparency" value="127"/><brushProperty name="tip" value="rectangle"/></brush>
        <brush xml:id="br_eraser_1" brushRef="#b"/></definitions>
        <traceGroup contextRef="#c" brushRef="#b"><trace timeOffset="7">10 20 300 9000,'1'2'3'0</trace>
        <trace type="penUp">1 1 0 0,2 2 0 0</trace><trace brushRef="#br_eraser_1">5 6 7 8</trace></traceGroup>
        """

    @Test(arguments: [
        ("1 2, 3 4", [1.0, 3], [2.0, 4]),
        ("\n 1 2 ,\n3\t4,\n", [1, 3], [2, 4]),
        ("10 20,'3'-4,\"1\"1,2-1", [10, 13, 17, 23], [20, 16, 13, 9]),
        ("10 20,'1 30,1 40,!5 *", [10, 11, 12, 5], [20, 30, 40, 40]),
        ("0 0,'1'2,**,\"1\"1,**", [0, 1, 2, 4, 7], [0, 2, 4, 7, 11]),
        ("0.1 1,'0.2'- 1,0.3 #A", [0.1, 0.3, 0.6], [1, 0, 10]),
        ("1e1 .5,2.5.5", [10, 2.5], [0.5, 0.5]),
        ("1 2 3 4 5 6", [1, 3, 5], [2, 4, 6]),
        ("1 2'1'1", [1, 2], [2, 3]),
        ("1,2 3,4 5,6", [1, 3, 5], [2, 4, 6]),
        ("1,2", [1], [2]),
        (" ", [], []),
    ])
    func traceTextIsDecoded(text: String, x: [Double], y: [Double]) throws {
        #expect(try format.onlyDrawing(inkML("<trace>\(text)</trace>")).strokes.map(\.samples) == [Samples(x: x, y: y)])
    }

    @Test(arguments: [
        ("<trace>1 2, 3</trace>", Diagnostic.Code.raggedColumns),
        ("<trace>1 2, 3 4 5</trace>", .raggedColumns),
        ("<trace>1 2, 3 x</trace>", .invalidValue),
        ("<trace>?</trace>", .invalidValue),
        ("<trace>1 2<trace/></trace>", .malformed),
        ("<traceFormat><channel name=\"X\"/></traceFormat>", .missingField),
        ("<definitions><context xml:id=\"a\" contextRef=\"#a\"/></definitions><trace contextRef=\"#a\"/>", .malformed),
        ("<definitions><brush xml:id=\"a\" brushRef=\"#a\"/></definitions><trace brushRef=\"#a\"/>", .malformed),
    ])
    func badInkIsRefusedWithItsLine(body: String, code: Diagnostic.Code) {
        let error = format.salvage(inkML("\n" + body)).error
        #expect(error?.code == code)
        #expect(error?.place.line == 2)
    }

    @Test func channelsAreFoundByName() throws {
        let body = """
            <traceFormat><channel name="T" units="s"/><channel name="Y" orientation="-ve"/><channel name="X"/>
            <intermittentChannels><channel name="B1" default="F"/></intermittentChannels></traceFormat>
            <trace>0.07 1 2, 0.08 3 4 T, 0.09 5 6, 0.1 7 8 ?, 0.11 9 9 F</trace>
            """
        let samples = try format.onlyDrawing(inkML(body)).strokes[0].samples
        #expect(samples.x == [2, 4, 6, 8, 9] && samples.y == [-1, -3, -5, -7, -9])
        #expect(samples.t == [70, 80, 90, 100, 110])
        #expect(samples["B1"] == [0, 1, 1, 1, 0])
    }

    @Test(arguments: [
        ("1 2, 3 4", ["x", "y"]), ("1 2 0 9, 3 4 1 9", ["x", "y", "channel4", "pressure"] as [Channel]),
    ])
    func pointsMayDisagreeWithTheirFormat(text: String, channels: [Channel]) throws {
        let declaration = "<traceFormat><channel name=\"X\"/><channel name=\"Y\"/><channel name=\"F\"/></traceFormat>"
        let decoded = try format.decode(inkML(declaration + "<trace>\(text)</trace>"))
        #expect(decoded.drawings[0].strokes[0].samples.channels == channels)
        #expect(decoded.diagnostics.map(\.code) == [.irregular])
    }

    @Test func contextsGiveScaleRangesAndBrushes() throws {
        let decoded = try format.decode(inkML(Self.office))
        let drawing = decoded.drawings[0]
        #expect(drawing.unitsPerInch == 2540)
        #expect(drawing.strokes[0].samples.x == [10, 11] && drawing.strokes[0].samples.y == [10, 11])
        #expect(
            drawing.strokes[0].brush
                == Brush(.highlighter, color: InkColor(rgb: 0xfffc00, alpha: 128), width: 500, cap: .butt))
        #expect(drawing.strokes[0].metadata == ["timeOffset": 7])
        #expect(drawing.strokes.map(\.brush.tool) == [.highlighter, .eraser])
        #expect(drawing.channels[.pressure] == ChannelRange(maximum: 32767))
        #expect(drawing.channels[.azimuth] == ChannelRange(maximum: 36000, unit: "deg", resolution: 100))
        #expect(drawing.metadata == ["startTime": 2500, "inkSource": ["model": "Slate"]])
        #expect(drawing.groups.map(\.strokes) == [[0, 1]])
        #expect(decoded.losses == ["hover samples are left out"])
    }

    @Test func laterContextsAreConvertedToTheFirst() throws {
        func context(_ unit: String, _ maximum: Int) -> String {
            let axes = "<channel name=\"X\" units=\"\(unit)\"/><channel name=\"Y\" units=\"\(unit)\"/>"
            return "<context><traceFormat>\(axes)<channel name=\"F\" max=\"\(maximum)\"/></traceFormat></context>"
        }
        let body = context("mm", 100) + "<trace>1 2 50</trace>" + context("cm", 10) + "<trace>1 2 5</trace>"
        #expect(try format.onlyDrawing(inkML(body)).strokes[1].samples == Samples(x: [10], y: [20], pressure: [50]))
    }

    @Test(arguments: [("", [1000.0, 1005]), (" respectTo=\"#t\"", [0, 5])])
    func timesCountFromTheirTraceOrTimestamp(attribute: String, times: [Double]) throws {
        let body = """
            <timestamp xml:id="t" time="5"/><traceFormat><channel name="X"/><channel name="Y"/>
            <channel name="T"\(attribute)/></traceFormat><trace timeOffset="1000">0 0 0, 1 1 5</trace>
            """
        #expect(try format.onlyDrawing(inkML(body)).strokes[0].samples.t == times)
    }

    @Test func aCanvasTransformPlacesTheInk() throws {
        let mapping = "<mapping type=\"affine\"><affine>0 -1 100, 1 0 0</affine></mapping>"
        let body = "<context><canvasTransform>\(mapping)</canvasTransform></context><trace>1 2</trace>"
        #expect(try format.onlyDrawing(inkML(body)).strokes[0].samples == Samples(x: [98], y: [1]))
    }

    @Test func continuationsJoinAndTheTipSwitchSplits() throws {
        let body = """
            <trace xml:id="a" continuation="begin">0 0</trace><trace continuation="end" priorRef="#a">1 1</trace>
            <traceFormat><channel name="X"/><channel name="Y"/><channel name="S" type="boolean"/></traceFormat>
            <trace type="indeterminate">2 2 T, 3 3 F, 4 4 T</trace>
            """
        #expect(try format.onlyDrawing(inkML(body)).strokes.map(\.samples.x) == [[0, 1], [2], [4]])
    }

    @Test func viewsShowDefinedTracesAndMayPointForward() throws {
        let body = """
            <definitions><trace xml:id="unused">9 9</trace><trace xml:id="a">1 1</trace></definitions>
            <traceView><annotation type="transcription">hi</annotation><traceView traceDataRef="#b"/>
            <traceView traceDataRef="#a"/><traceView traceDataRef="#missing"/></traceView><trace xml:id="b">2 2</trace>
            """
        let decoded = try format.decode(inkML(body))
        #expect(decoded.drawings[0].strokes.map(\.id) == ["a", "b"])
        #expect(
            decoded.drawings[0].groups == [
                StrokeGroup(label: "hi", strokes: [1, 0], metadata: ["labelType": "transcription"])
            ])
        #expect(decoded.diagnostics.map(\.code) == [.danglingReference, .notImported])
    }

    @Test func inkInsideAWrapperIsFound() throws {
        let ink = "<i:ink><i:trace>1 2</i:trace></i:ink>"
        let text = "<paper xmlns:i=\"http://www.w3.org/2003/InkML\">\(ink)<annotation/>\(ink)</paper>"
        #expect(format.match(text.utf8) == .plausible)
        #expect(try format.decode(text).drawings.count == 2)
        #expect(try format.decode(text).losses == ["annotations outside the ink are left out"])
        #expect(format.match("<paper><ink/></paper>".utf8) == .no)
    }

    @Test func aCutFileKeepsItsWholeTraces() {
        let (drawings, error) = format.salvage(inkML("<trace>1 2</trace><trace>3 4, 5 6</trace>").dropLast(18))
        #expect(drawings.map(\.strokes.count) == [1])
        #expect(error?.code == .truncated)
    }

    @Test func damageNeverTraps() { format.expectToSurviveDamage(to: inkML(Self.office)) }
}
