import StrokeFormats
import TestSupport
import Testing

struct SwiftUITests {
    let format = SwiftUIFormat()

    @Test(arguments: [
        "[[[1,2],[3,4]],[[5,6]]]",
        #"[[{"x":1,"y":2},{"y":4,"x":3}],[{"x":5,"y":6}]]"#,
        #"[[{"location":[1,2]},{"location":{"x":3,"y":4}}],[{"location":[5,6]}]]"#,
        #"[{"points":[[1,2],[3,4]]},{"points":[[5,6]]}]"#,
        #"{"lines":[{"points":[[1,2],[3,4]]},{"points":[[5,6]]}]}"#,
        #"{"points":[[1,2],[3,4],[5,6]],"breaks":[2,3]}"#,
        #"{"breaks":[0,2,2],"points":[{"x":1,"y":2},{"x":3,"y":4},{"x":5,"y":6}]}"#,
    ])
    func everyShapeGivesTheSameInk(text: String) throws {
        #expect(try format.onlyDrawing(text.utf8) == Drawing([Stroke(x: [1, 3], y: [2, 4]), Stroke(x: [5], y: [6])]))
        #expect(format.match(text.utf8) == .plausible && SignaturePadFormat().match(text.utf8) == .no)
    }

    @Test(arguments: [
        "[]", "[1,2]", "[[1,2],[3,4]]", "[[[1,2,3]]]", #"{"points":[1,2]}"#, #"{"lines":["a"]}"#,
        #"{"points":[[1,2]]}"#,
    ])
    func otherJSONDoesNotFit(text: String) { #expect(format.match(text.utf8) == .no) }

    @Test(arguments: [
        ##""#ff0000""##, #""FF0000""#, #""red""#, #"{"red":{}}"#, #"{"red":1,"green":0,"blue":0,"opacity":1}"#,
        #"{"r":255,"g":0,"b":0,"a":255}"#, "[1.09,-0.2,0,1]", #"{"hue":0,"saturation":1,"brightness":1}"#,
    ])
    func coloursAreReadAsAppsCodeThem(color: String) throws {
        let text = #"[{"tool":{"pencil":{}},"color":\#(color),"lineWidth":3,"points":[[1,2]]}]"#
        #expect(
            try format.onlyDrawing(text.utf8).strokes[0].brush
                == Brush(.pencil, color: InkColor(rgb: 0xff0000), width: 3))
    }

    @Test(arguments: [
        "[[[1,2],[3,4.5]]]",
        #"[[{"location":[1,2],"width":16},{"location":[3,4],"width":14.2}]]"#,
        #"[{"id":"A","tool":"eraser","color":{"red":0.2,"green":0,"blue":1,"opacity":0.502},"lineWidth":3,"points":[[1,2]]}]"#,
    ])
    func aModelGetsItsOwnShapeBack(text: String) throws {
        #expect(try format.encode([format.onlyDrawing(text.utf8)]).text == text + "\n")
    }

    @Test func valuesWithoutAPlaceAreKeptOrReported() throws {
        let decoded = try format.decode(#"[{"locked":true,"points":[{"x":1,"y":2,"force":3,"tag":"a"}]}]"#)
        #expect(decoded.drawings[0].strokes[0].metadata == ["locked": true])
        #expect(decoded.drawings[0].strokes[0].samples["force"] == [3])
        #expect(decoded.losses.count == 1)
    }

    @Test(arguments: ["9", "-1", "0.5", "1e300"])
    func aBreakMustBeAnIndex(index: String) {
        #expect(format.salvage(#"{"points":[[1,2]],"breaks":[\#(index)]}"#.utf8).error?.code == .invalidValue)
    }

    @Test func damageNeverTraps() {
        format.expectToSurviveDamage(to: #"[{"color":[1,0,0],"points":[{"location":[1,2],"width":3}]}]"#.utf8)
    }
}
