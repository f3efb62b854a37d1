import TestSupport
import Testing

private let line = Stroke(x: [1, 2], y: [3, 4])

private func drawing(_ change: (inout Drawing) -> Void) -> Drawing {
    var drawing = Drawing([line, line])
    change(&drawing)
    return drawing
}

private let deepValue = (0..<997).reduce(JSONValue.null) { inner, _ in [inner] }

@Test(arguments: [
    (drawing { $0.strokes[1].samples.y = [1] }, "error ragged-columns strokes[1].samples.y"),
    (drawing { $0.strokes[0].samples["z"] = [1, .nan] }, "error non-finite strokes[0].samples.z[1]"),
    (drawing { $0.strokes[1].brush.width = .infinity }, "error non-finite strokes[1].brush.width"),
    (
        drawing {
            $0.canvas = Rect(width: 9, height: 9)
            $0.unitsPerInch = 0
        }, "error invalid-value unitsPerInch"
    ),
    (drawing { $0.metadata["a"] = deepValue }, "error limit-exceeded metadata"),
    (drawing { $0.strokes[0].samples.t = [5, 4] }, "warning time-steps-back strokes[0].samples.t"),
    (drawing { $0.canvas = Rect(width: 1, height: 1) }, "warning off-canvas strokes[0]"),
    (drawing { $0.strokes[1].brush.tool = "quill" }, "warning unknown-value strokes[1].brush.tool"),
    (drawing { $0.strokes[1].layer = 3 }, "warning dangling-reference strokes[1].layer"),
    (drawing { $0.groups = [StrokeGroup(strokes: [2])] }, "warning dangling-reference groups"),
    (drawing { $0.strokes[0].samples.pressure = [0, 2] }, "warning out-of-range strokes[0].samples.pressure"),
    (drawing { ($0.strokes[0].id, $0.strokes[1].id) = ("a", "a") }, "warning repeated-id strokes[1].id"),
    (drawing { $0.strokes[1] = Stroke() }, "warning no-ink strokes[1]"),
])
func eachProblemHasItsCodeAndPlace(drawing: Drawing, expected: String) {
    #expect(drawing.problems().map { "\($0.severity) \($0.code.name) \($0.place.path ?? "")" } == [expected])
    #expect((failure { try Document([drawing]).bytes(as: "stroke") } != nil) == expected.hasPrefix("error"))
}

@Test func changingACopyOfAStrokeLeavesTheOriginal() {
    let original = Stroke(x: [1], y: [2], t: [3], brush: Brush(.marker))
    var copy = original
    copy.brush.tool = .pen
    #expect(original.brush.tool == .marker)
    #expect(copy == Stroke(x: [1], y: [2], t: [3]))
    #expect(original.map { [$0.x, $0.y, $0.t, $0.pressure] } == [[1, 2, 3, nil]])
}
