import StrokeFormats
import TestSupport
import Testing

struct SignaturePadTests {
    let format = SignaturePadFormat()

    static let points = #"[{"time":10,"x":0,"y":0},{"time":20,"x":10,"y":0},{"time":21,"x":110,"y":0}]"#
    static let versions = [
        "[" + points.replacing("}", with: #","color":"red"}"#) + "]",
        #"[{"color":"red","points":\#(points)}]"#,
        #"[{"color":"red","points":\#(points.replacing(#/\d+/#) { "\"\($0.output)\"" })}]"#,
        #"[{"penColor":"rgb(255, 0, 0)","dotSize":0,"minWidth":0.5,"maxWidth":2.5,"points":\#(points.replacing("}", with: #","pressure":0}"#))}]"#,
    ]

    @Test(arguments: versions)
    func everyVersionGivesTheWidthsThatTheSignerSaw(text: String) throws {
        let stroke = try format.onlyDrawing(text.utf8).strokes[0]
        #expect(stroke.samples == Samples(x: [0, 10, 110], y: [0, 0, 0], t: [10, 20, 21], width: [3, 2.941, 1]))
        #expect(stroke.brush.color == InkColor(rgb: 0xff0000))
        #expect(format.match(text.utf8) == .certain && SwiftUIFormat().match(text.utf8) == .no)
    }

    @Test(arguments: [(0, 3.0), (4, 8)])
    func aDotHasItsOwnSize(dotSize: Int, width: Double) throws {
        let text =
            #"[{"dotSize":\#(dotSize),"compositeOperation":"destination-out","points":[{"time":1,"x":1,"y":2}]}]"#
        let brush = try format.onlyDrawing(text.utf8).strokes[0].brush
        #expect(brush.width == width && brush.tool == .eraser)
    }

    @Test func anEmptyListIsADrawingWithoutInk() throws {
        #expect(format.match("[]".utf8) == .plausible)
        #expect(try format.onlyDrawing(" [ ]\n".utf8).strokes.isEmpty)
    }

    @Test func jSignatureColumnsAreRead() throws {
        #expect(try format.onlyDrawing(#"[{"x":[1,2],"y":[3,4]}]"#.utf8).strokes == [Stroke(x: [1, 2], y: [3, 4])])
    }

    @Test(arguments: versions)
    func aSignatureComesBackWithoutLoss(text: String) throws {
        let drawing = try format.onlyDrawing(text.utf8)
        let encoded = try format.encode([drawing])
        #expect(try format.onlyDrawing(encoded.bytes) == drawing)
        #expect(encoded.diagnostics.isEmpty)
    }

    @Test func otherInkKeepsItsWidthAndNeverHasATimeOfZero() throws {
        let line = Stroke(x: [0, 9, 20], y: [0, 0, 0], t: [0, 5, 9], brush: Brush(width: 7))
        let strokes = try format.onlyDrawing(format.encode([Drawing([Stroke(), line])]).bytes).strokes
        #expect(strokes.map(\.samples.t) == [[1, 6, 10]])
        #expect(strokes.map(\.brush.width) == [7])
    }

    @Test func foreignWidthsAreALossAndTimeIsNotMadeUp() throws {
        let encoded = try format.encode([Drawing([Stroke(x: [0, 9, 20], y: [0, 0, 0], width: [1, 9, 1])])])
        #expect(encoded.diagnostics.map(\.code) == [.notExported])
        #expect(try format.onlyDrawing(encoded.bytes).strokes[0].samples.t == nil)
    }

    @Test(arguments: [
        (#"[[{"x":1,"time":1}]]"#, Diagnostic.Code.missingField), (#"[[{"x":null,"y":1}]]"#, .invalidValue),
        ("[[", .truncated),
    ])
    func badPointsAreRefused(text: String, code: Diagnostic.Code) {
        #expect(format.salvage(text.utf8).error?.code == code)
    }

    @Test func damageNeverTraps() { format.expectToSurviveDamage(to: Self.versions[3].utf8) }
}
