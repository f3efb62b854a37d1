import StrokeFormats
import TestSupport
import Testing

private func freedraw(_ fields: String = "", points: String = "[[0,0],[10,0]]") -> String {
    #"{"type":"freedraw","x":100,"y":50,"strokeWidth":1,"points":\#(points)\#(fields.isEmpty ? "" : ",")\#(fields)}"#
}

private func scene(_ elements: String...) throws -> Decoded {
    try ExcalidrawFormat().decode(#"{"type":"excalidraw","elements":[\#(elements.joined(separator: ","))]}"#)
}

struct ExcalidrawTests {
    @Test func rotationIsAboutTheMiddleOfThePoints() throws {
        #expect(try scene(freedraw(#""angle":1.5707963267948966"#)).drawings[0].strokes.sketch == "105,45 105,55")
    }

    @Test func realPressureIsKeptAndGivesTheWidth() throws {
        let fields = ##""simulatePressure":false,"pressures":[1,0],"strokeColor":"#f00","opacity":40"##
        let stroke = try scene(freedraw(fields)).drawings[0].strokes[0]
        #expect(stroke.samples.pressure == [1, 0] && stroke.samples.width == [8.084, 2.627])
        #expect(stroke.brush.color == InkColor(rgb: 0xff0000, alpha: 102))
    }

    @Test func simulatedPressureThinsFastInkAndIsNoChannel() throws {
        let points = (0..<40).map { "[\($0 < 20 ? $0 : 20 * $0 - 380),0]" }.joined(separator: ",")
        let stroke = try scene(freedraw(#""simulatePressure":true,"pressures":[]"#, points: "[\(points)]")).drawings[0]
            .strokes[0]
        let widths = try #require(stroke.samples.width)
        #expect(stroke.samples.pressure == nil && widths[19] > 2 * widths[39])
    }

    @Test func otherElementsAreCountedAndDeletedOnesAreNot() throws {
        let decoded = try scene(#"{"type":"text"}"#, #"{"type":"text"}"#, freedraw(#""isDeleted":true"#))
        #expect(decoded.drawings[0].strokes == [] && decoded.diagnostics.map(\.count) == [2])
    }

    @Test(arguments: [#""library":[[E],[E,E]]"#, #""libraryItems":[{"elements":[E]},{"name":"b","elements":[E,E]}]"#])
    func eachLibraryItemIsADrawing(template: String) throws {
        let items = template.split(separator: "E").joined(separator: freedraw())
        let text = #"{"type":"excalidrawlib",\#(items)}"#
        #expect(ExcalidrawFormat().match(text.utf8) == .certain)
        #expect(try ExcalidrawFormat().decode(text).drawings.map(\.strokes.count) == [1, 2])
    }

    @Test(arguments: [
        ("[[0]]", Diagnostic.Code.invalidValue), (#"[["a",1]]"#, .invalidValue), ("[[1e999,1]]", .nonFinite),
    ])
    func badPointsAreRefused(points: String, code: Diagnostic.Code) {
        let error = #expect(throws: Diagnostic.self) { try scene(freedraw(points: points)) }
        #expect(error?.code == code)
    }

    @Test func writtenInkComesBack() throws {
        var drawing = Drawing([
            Stroke(
                x: [0.1, 0.3, 9], y: [1, 2, 3], width: [4, 2, 6], brush: Brush(color: InkColor(rgb: 0xff, alpha: 77))),
            Stroke(x: [5], y: [5], brush: Brush(width: 3)),
        ])
        drawing.groups = [StrokeGroup(id: "outer", strokes: [1], groups: [StrokeGroup(id: "inner", strokes: [0])])]
        let encoded = try ExcalidrawFormat().encode([drawing])
        let back = try ExcalidrawFormat().decode(encoded.bytes).drawings[0]
        #expect(back.strokes.sketch == "0.1,1 0.3,2 9,3 | 5,5 5,5" && encoded.diagnostics == [])
        #expect(back.strokes[0].samples.width == [4, 2, 6] && back.strokes[1].brush.width == 3)
        #expect(back.strokes[0].brush.color == drawing.strokes[0].brush.color)
        #expect(back.groups == [StrokeGroup(id: "inner", strokes: [0]), StrokeGroup(id: "outer", strokes: [0, 1])])
        #expect(try ExcalidrawFormat().decode(ExcalidrawFormat().encode([back]).bytes).drawings == [back])
    }

    @Test func widthsThatTheAppCannotShowAreReported() throws {
        let encoded = try ExcalidrawFormat().encode([Drawing([Stroke(x: [0, 1], y: [0, 1], width: [1, 9])])])
        #expect(encoded.diagnostics.map(\.code) == [.notExported])
    }
}
