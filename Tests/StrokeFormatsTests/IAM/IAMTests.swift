import StrokeFormats
import TestSupport
import Testing

struct IAMTests {
    let format = IAMFormat()

    func session(corner: String = "top_left", point: String = "<Point x=\"3\" y=\"4\" time=\"769.07\"/>") -> String {
        """
        <?xml version="1.0" encoding="ISO-8859-1"?>
        <WhiteboardCaptureSession><General><Form id="z01" writerID="9"/></General>
        <Transcription><Text>one two</Text><TextLine id="a" text="one"/><TextLine id="b" text="two"/></Transcription>
        <WhiteboardDescription><SensorLocation corner="\(corner)"/></WhiteboardDescription><StrokeSet>
        <Stroke colour="red"><Point x="1" y="2" time="769.05"/>\(point)</Stroke></StrokeSet></WhiteboardCaptureSession>
        """
    }

    @Test func strokesTimesAndTheTranscriptionAreRead() throws {
        let drawing = try format.onlyDrawing(session().utf8)
        #expect(format.match(session().utf8) == .certain)
        #expect(
            drawing.strokes == [
                Stroke(x: [1, 3], y: [2, 4], t: [769_050, 769_070], brush: Brush(color: InkColor(rgb: 0xff0000)))
            ])
        #expect(drawing.id == "z01")
        #expect(drawing.metadata == ["label": "one\ntwo", "Form": ["id": "z01", "writerID": "9"]])
    }

    @Test func aSensorAtTheBottomTurnsYOver() throws {
        #expect(try format.onlyDrawing(session(corner: "bottom_left").utf8).strokes[0].samples.y == [-2, -4])
    }

    @Test func aBadPointIsNamedAndEarlierInkIsSaved() {
        let (drawings, error) = format.salvage(session(point: "<Point x=\"3\"/>").utf8)
        #expect(error?.code == .invalidValue && error?.place.line == 5)
        #expect(drawings.map(\.sampleCount) == [1])
    }

    @Test func damageNeverTraps() { format.expectToSurviveDamage(to: session().utf8) }
}
