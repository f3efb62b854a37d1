import StrokeFormats
import TestSupport
import Testing

struct InkMLWritingTests {
    let format = InkMLFormat()

    static let formula = """
        <annotation type="truth">$a&lt;b$</annotation><annotation type="writer">7</annotation>
        <annotation type="writer">8</annotation>
        <annotationXML type="truth" xmlns:m="http://www.w3.org/1998/Math/MathML"><m:math><m:mo xml:id="&lt;_1">&lt;</m:mo></m:math></annotationXML>
        <trace id="0">1 2, 3 4</trace><trace id="1">5 6</trace>
        <traceGroup xml:id="2"><annotation type="truth">Segmentation</annotation>
        <traceGroup xml:id="3"><annotation type="truth">&lt;</annotation><traceView traceDataRef="1"/>
        <annotationXML href="&lt;_1"/></traceGroup></traceGroup>
        """

    @Test func annotationsMathMLAndGroupsAreKept() throws {
        let drawing = try format.onlyDrawing(inkML(Self.formula))
        let math = "<m:math xmlns:m=\"http://www.w3.org/1998/Math/MathML\"><m:mo xml:id=\"&lt;_1\">&lt;</m:mo></m:math>"
        let fragments: JSONValue = [
            "<annotation type=\"writer\">8</annotation>", "<annotationXML type=\"truth\">\(math)</annotationXML>",
        ]
        #expect(drawing.metadata == ["label": "$a<b$", "writer": "7", "annotations": fragments])
        let symbol = StrokeGroup(
            id: "3", label: "<", strokes: [1], metadata: ["annotations": ["<annotationXML href=\"&lt;_1\"/>"]])
        #expect(drawing.groups == [StrokeGroup(id: "2", label: "Segmentation", groups: [symbol])])
    }

    @Test(arguments: [formula, InkMLReadingTests.office, "<annotation type=\"label\">x</annotation>", ""])
    func whatWasReadComesBack(body: String) throws {
        let drawing = try format.onlyDrawing(inkML(body))
        let encoded = try format.encode([drawing])
        #expect(try format.onlyDrawing(encoded.bytes) == drawing)
        #expect(encoded.diagnostics.isEmpty)
    }

    @Test func plainInkNeedsNoContexts() throws {
        let expected = """
            <?xml version="1.0" encoding="UTF-8"?>
            <ink xmlns="http://www.w3.org/2003/InkML">
            <traceFormat>
            <channel name="X" type="decimal"/>
            <channel name="Y" type="decimal"/>
            </traceFormat>
            <annotation type="truth">a</annotation>
            <trace>1 3, 2.5 4</trace>
            </ink>

            """
        #expect(
            try format.encode([Drawing([Stroke(x: [1, 2.5], y: [3, 4])], metadata: ["label": "a"])]).text == expected)
    }

    @Test(arguments: [nil, 72, 96, 226, 2540] as [Double?])
    func everythingThatIsHeldComesBack(unitsPerInch: Double?) throws {
        var drawing = Drawing.handwriting(seed: 1, strokes: 3, samplesPerStroke: 2)
        (drawing.id, drawing.unitsPerInch) = ("page 1", unitsPerInch)
        drawing.metadata = ["key": 18_446_744_073, "nested": ["a": [true]]]
        drawing.groups = [StrokeGroup(label: "", strokes: [2, 0])]
        drawing.strokes[0].timing = .synthesized
        drawing.strokes[0].brush = Brush(
            .marker, color: InkColor(rgb: 0x123456, alpha: 9), width: 2.5, join: .bevel, dash: [1, 2])
        drawing.strokes[1].brush = Brush(.eraser, cap: .butt)
        (drawing.strokes[1].curve, drawing.strokes[1].id) = (.bspline, "#1")
        for channel in [.width, .pressure, .opacity, .azimuth, "F", "heart rate"] as [Channel] {
            drawing.strokes[1].samples[channel] = [0.25, 1 / 3]
        }
        #expect(try format.onlyDrawing(format.encode([drawing]).bytes) == drawing)
    }

    @Test(arguments: ["<annotation/><trace>1 2</trace>", "<annotationX/>", "<trace>1 2</trace>", "]]></ink>"])
    func textIsNeverWrittenAsMarkup(text: String) throws {
        let drawing = Drawing(metadata: ["label": .string(text), "annotations": [.string(text)]])
        #expect(try format.onlyDrawing(format.encode([drawing]).bytes) == drawing)
    }

    @Test func whatCannotBeWrittenIsReported() throws {
        var stroke = Stroke(Samples(x: [1], y: [1]), id: "same")
        stroke.metadata = ["note": "\u{1}"]
        let encoded = try format.encode([Drawing([stroke, stroke], id: "\u{1}")])
        #expect(encoded.diagnostics.map(\.code) == [.notExported, .notExported, .notExported])
    }

    @Test func damageNeverTraps() { format.expectToSurviveDamage(to: inkML(Self.formula)) }
}
