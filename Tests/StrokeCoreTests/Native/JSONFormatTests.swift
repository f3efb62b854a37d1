import Foundation
import TestSupport
import Testing

private func document(stroke: String = #"{"samples":{"x":[1],"y":[2]}}"#, top: String = #""version":"1.0""#) -> String {
    #"{"format":"stroke",\#(top),"drawings":[{"strokes":[\#(stroke)]}]}"#
}

@Test(arguments: ["stroke", "json", "jsonl"], [Document.everything, Document(metadata: ["title": "No ink"])])
func nativeFormatsKeepEverything(format: String, document: Document) throws {
    #expect(try Document(native: document.bytes(as: format)) == document)
}

@Test func writtenJSONSpellsOutTheCommonDefaults() throws {
    let text = String(
        decoding: try Document([Drawing([Stroke(x: [1.5], y: [-0.0], t: [3])])]).bytes(as: "jsonl"), as: UTF8.self)
    let stroke =
        ##"{"brush":{"tool":"pen","color":"#000000"},"curve":"midpoint","timing":"recorded","samples":{"x":[1.5],"y":[-0.0],"t":[3]}}"##
    #expect(text == document(stroke: stroke) + "\n")
}

@Test(arguments: ["stroke", "json", "jsonl"])
func aFileFromALaterMinorVersionComesBackWhole(format: String) throws {
    let stroke =
        ##"{"brush":{"tool":"quill","color":"#000000","cap":"flared","nib":2},"curve":"clothoid","samples":{"x":[1],"y":[2],"mood":[3]}}"##
    let text =
        #"{"format":"stroke","version":"1.7","a":1.50,"drawings":[{"canvas":{"x":0,"y":0,"width":9,"height":9,"bleed":2},"b":[],"strokes":[\#(stroke)]}]}"#
    let back = try Document(native: Document(native: text.utf8).bytes(as: format))
    #expect(
        try JSONReader.parse(back.bytes(as: "json")[...], limits: Limits())
            == JSONReader.parse(Array(text.utf8)[...], limits: Limits()))
    #expect(back.diagnostics.map(\.code) == [.unknownValue, .unknownValue, .unknownValue])
}

@Test(arguments: [
    (document(top: #""version":"2.0""#), Diagnostic.Code.unsupportedVersion, String?.none),
    (document(stroke: "7", top: #""version":"2.0""#), .unsupportedVersion, nil),
    (document(top: #""version":"1.1","requires":["depth"]"#), .unsupportedFeature, "requires"),
    (document(top: #""version":1"#), .invalidValue, "version"),
    (document(top: #""title":1"#), .missingField, nil),
    (document(stroke: #"{"samples":{"x":[1]}}"#), .missingField, "drawings[0].strokes[0].samples"),
    (document(stroke: #"{"samples":{"x":["a"],"y":[1]}}"#), .invalidValue, "drawings[0].strokes[0].samples.x"),
    (document(stroke: #"{"samples":{"x":[1e999],"y":[1]}}"#), .nonFinite, "drawings[0].strokes[0].samples.x"),
    (document(stroke: #"{"samples":{"x":[1,2],"y":[1]}}"#), .raggedColumns, "drawings[0].strokes[0].samples.y"),
    (
        document(stroke: #"{"brush":{"color":7},"samples":{"x":[],"y":[]}}"#), .invalidValue,
        "drawings[0].strokes[0].brush.color"
    ),
    (String(document().dropLast(9)), .truncated, "drawings[0].strokes[0].samples.y"), (" \n", .emptyFile, nil),
    ("hello", .unknownFormat, nil),
])
func badJSONIsRefusedWithItsPlace(text: String, code: Diagnostic.Code, path: String?) {
    let problem = failure { try Document(native: text.utf8) }
    #expect(problem?.code == code)
    #expect(problem?.place.path == path)
}

@Test func everyBadStrokeIsListed() throws {
    let bad =
        #"{"layer":"a","samples":{"x":[],"y":[]}},{"samples":{"x":[],"y":[]}},{"layer":"a","samples":{"x":[],"y":[]}},{}"#
    let paths = try JSONFormat().decode(document(stroke: bad)).diagnostics.map(\.place.path)
    #expect(paths == ["drawings[0].strokes[0].layer", "drawings[0].strokes[2].layer", "drawings[0].strokes[3]"])
}

@Test func aNumberThatStartsLikeTheLastStrokesIsNotTakenForIt() throws {
    let strokes =
        [1, 12, 12].map { #"{"layer":\#($0),"samples":{"x":[1],"y":[1]}}"# } + [#"{"samples":{"x":[1],"y":[1]}}"#]
    #expect(
        try Document(native: document(stroke: strokes.joined(separator: ",")).utf8).drawings[0].strokes.map(\.layer)
            == [1, 12, 12, 0])
}

@Test func aLargeDocumentMayHaveItsHeaderLastAndBeCut() throws {
    var large = Document((0..<90).map { .handwriting(seed: $0) }, metadata: ["title": "]} \"drawings\":[ \\"])
    large.drawings[40].metadata = large.header.metadata
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    #expect(try Document(native: encoder.encode(large)) == large)

    let cut = try large.bytes(as: "json").dropLast(100)
    #expect(failure { try Document(native: cut) }?.code == .truncated)
    #expect(try Document(native: cut, options: .repairing).drawings == large.drawings.dropLast())
}

@Test(arguments: ["\n", "\r\n", "\r", "\n\n\u{feff}"])
func linesMayEndAsPeopleSaveThem(separator: String) throws {
    let text = "\u{feff}" + [document(), document(), document()].joined(separator: separator)
    #expect(try Document(native: text.utf8).drawings.count == 3)
    #expect(try Document(native: #require(String(text.dropFirst()).data(using: .utf16))).drawings.count == 3)
}

@Test func linesMayBeTurnedIntoAnArray() throws {
    #expect(try Document(native: "[\n\(document()),\n\(document())\n]".utf8).drawings.count == 2)
}

@Test(arguments: 0..<3)
func aBadLineCostsOnlyItself(bad: Int) throws {
    let text = (0..<3).map { $0 == bad ? String(document().dropFirst(9)) : document() }.joined(separator: "\n")
    let read = try Document(native: text.utf8, options: .repairing)
    #expect(read.drawings.count == 2)
    #expect(read.diagnostics.map(\.place.line) == [bad + 1])
}

@Test func linesLongerThanTheProbeAreStillLines() throws {
    let long = Document((0..<2).map { .handwriting(seed: $0, strokes: 400) })
    #expect(try Document(native: long.bytes(as: "jsonl")) == long)
}

@Test func codableHasTheSameShape() throws {
    struct Note: Codable, Equatable {
        var ink: Document
    }
    #expect(try Document(native: JSONEncoder().encode(Document.everything)) == .everything)
    #expect(try JSONDecoder().decode(Document.self, from: Data(Document.everything.bytes(as: "json"))) == .everything)
    #expect(
        try JSONDecoder().decode(Note.self, from: JSONEncoder().encode(Note(ink: .everything)))
            == Note(ink: .everything))
    #expect(failure { try JSONEncoder().encode(Stroke(x: [1], y: [])) }?.code == .raggedColumns)
    #expect(throws: DecodingError.self) {
        try JSONDecoder().decode(Stroke.self, from: Data(#"{"samples":{"x":[1],"y":[]}}"#.utf8))
    }
}
