import StrokeFormats
import TestSupport
import Testing

private let twoPoints = #""points":[{"x":0,"y":0,"z":0.5},{"x":10,"y":0,"z":1.25}]"#

private func shape(
    _ id: String, type: String = "draw", in parent: String = "p", fields: String = #""index":"a1""#,
    props: String = #""size":"m""#, segment: String = twoPoints
) -> String {
    #"{"typeName":"shape","id":"\#(id)","type":"\#(type)","parentId":"\#(parent)",\#(fields),"props":{\#(props),"segments":[{\#(segment)}]}}"#
}

private func file(_ records: String..., version: Int = 4) throws -> Decoded {
    let page = #"{"typeName":"page","id":"p","name":"One","index":"a1"}"#
    let schema = #"{"sequences":{"com.tldraw.shape.draw":\#(version)}}"#
    return try TldrawFormat().decode(
        #"{"tldrawFileFormatVersion":1,"records":[\#((records + [page]).joined(separator: ","))],"schema":\#(schema)}"#)
}

struct TldrawTests {
    @Test(arguments: [
        // The halves 1, 2, 0.5, then 2, 0, 1.
        (3, #""points":"ADwAQAA4AEAAAAA8""#, [0.5, 1]),
        // The floats 1, 2, 0.5, then steps of 1, −2, 0.5 in halves.
        (4, #""path":"AACAPwAAAEAAAAA/ADwAwAA4""#, [0.5, 1]), (5, #""dim":2,"path":"AACAPwAAAEAAPADA""#, [0.5, 0.5]),
        // Velocities change by 100, 200, 50, then by 0, −400, 0.
        (6, #""path":"oGwMkDA/YA""#, [0.5, 1]), (6, #""dim":2,"path":"oGwMA/Y""#, [0.5, 0.5]),
    ])
    func segmentEncodings(version: Int, segment: String, pressures: [Double]) throws {
        let drawing = try file(shape("a", props: #""isPen":true"#, segment: segment), version: version).drawings[0]
        #expect(drawing.strokes.sketch == "1,2 2,0" && drawing.strokes[0].samples.pressure == pressures)
        #expect(drawing.channels[.pressure]?.maximum == 1.25)
    }

    @Test(arguments: [
        (4, "AACAPwAA", Diagnostic.Code.invalidValue), (4, "?", .invalidValue), (6, "oGw", .invalidValue),
        (6, "//////////////", .invalidValue), (7, "AAAA", .unsupportedVersion),
    ])
    func badSegmentsNameTheirShape(version: Int, path: String, code: Diagnostic.Code) {
        let error = #expect(throws: Diagnostic.self) {
            try file(shape("a", segment: #""path":"\#(path)""#), version: version)
        }
        #expect(error?.code == code && error?.place.path == "a")
    }

    @Test func parentsPlaceTheirChildrenAndIndicesOrderThem() throws {
        let drawing = try file(
            shape("top", fields: #""index":"a2""#, props: #""scaleX":-2"#),
            shape("child", in: "g", fields: #""x":1,"opacity":0.5"#),
            shape("g", type: "group", fields: #""index":"Zz","x":100,"rotation":1.5707963267948966,"opacity":0.4"#)
        ).drawings[0]
        #expect(drawing.strokes.sketch == "100,1 100,11 | 0,0 -20,0" && drawing.strokes[0].brush.color.alpha == 51)
        #expect(drawing.id == "p" && drawing.metadata == ["label": "One"])
    }

    @Test(arguments: [
        ("draw", #""dash":"solid","color":"red","scale":2"#, Brush(color: InkColor(rgb: 0xe03131), width: 9)),
        (
            "highlight", #""size":"s""#,
            Brush(.highlighter, color: InkColor(rgb: 0xfddd00, alpha: 209), width: 1.12 * 18)
        ),
    ])
    func brushes(type: String, props: String, brush: Brush) throws {
        #expect(try file(shape("a", type: type, props: props)).drawings[0].strokes[0].brush == brush)
    }

    @Test func straysAreReported() throws {
        let decoded = try file(
            shape("a", in: "b"), shape("b", in: "a"), shape("c", in: "gone"), shape("d", type: "geo"))
        #expect(decoded.drawings.map(\.strokes.count) == [0, 1])
        #expect(decoded.diagnostics.map(\.code) == [.danglingReference, .notImported, .notImported])
    }
}
