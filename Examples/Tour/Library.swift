// The code of README.md and docs/library.md.

import Foundation
import StrokeKit

func openSaveAndDraw() throws {
    let document = try Document(contentsOf: URL(filePath: "Examples/Drawings/flourish.stroke.json"))  // any format
    try document.write(to: URL(filePath: "flourish.stroke"))
    print(try document.drawings[0].svg())
}

func makeDocument() throws -> Document {
    let stroke = Stroke(
        x: [10, 40, 90], y: [20, 60, 30], t: [0, 16, 33], brush: Brush(.pen, color: InkColor(rgb: 0x4b0082), width: 4))
    let document = Document([Drawing([stroke], metadata: ["label": "tick"])])
    for sample in stroke { print(sample.x, sample.y, sample.pressure ?? "no pressure") }

    try document.write(to: URL(filePath: "tick.stroke"))  // whole or not at all, in the format of its name
    let data = try document.data(as: "json")
    let copy = try Document(bytes: data)  // Data or any other bytes, in any format
    let svg = try copy.drawings[0].svg()
    print("copied:", copy == document, svg.contains("#4b0082"))
    return document
}

func catchErrors() throws {
    do {
        let notebook = try Document(contentsOf: URL(filePath: "book.xopp"))
        for note in notebook.diagnostics { print(note.severity, note.message) }
        _ = try Document(bytes: "<ink".utf8)
    } catch let problem as Diagnostic {
        print(problem.code.name, problem.place.line ?? 0, problem.localizedDescription)
    }
}

func acceptLosses(of document: Document) throws {
    let row = try document.data(as: "quickdraw") { loss in print(loss.message) }

    let options = WriteOptions(picture: PictureOptions(crops: true, width: 600))
    try document.write(to: URL(filePath: "tick.png"), options: options)
    print(String(decoding: row, as: UTF8.self), terminator: "")
}

func readUpload() throws {
    var options = ReadOptions(format: "signature-pad", limits: .uploads)  // refuses every other format
    options.limits.samples = 20_000
    let signature = try Document(contentsOf: URL(filePath: "signature.json"), options: options)
    print("signature strokes:", signature.drawings[0].strokes.count)
}

func append(_ stroke: Stroke) throws {
    let journal = try InkAppender(at: URL(filePath: "journal.stroke"))  // opens or creates, and locks
    let page = try journal.append(Drawing(id: "monday"))
    try journal.append(stroke, toDrawing: page)
    try journal.flush()  // returns when the ink is on the disk
}

func encode(_ stroke: Stroke) throws {
    struct Note: Codable {
        var title: String
        var sketch: Drawing
    }

    let json = try JSONEncoder().encode(Note(title: "Monday", sketch: Drawing([stroke])))
    let note = try JSONDecoder().decode(Note.self, from: json)
    print("decoded:", note.sketch.strokes == [stroke])
}

func runBatch() throws {
    var conversion = Conversion(to: .folder("thumbnails"), format: "png", isExport: true)
    conversion.options.picture = PictureOptions(crops: true, width: 128, height: 128)
    conversion.nameTemplate = "{label}"

    let shared = try Batch(["cats.ndjson"]).convert(conversion) { report in
        print(report.file, report.status, report.outputCount, report.diagnostics)
    }
    for diagnostic in shared { print(diagnostic) }  // what concerns the whole job, such as a gathered file's losses
}

func registerFormat(for document: Document) throws {
    var formats = FormatRegistry.standard
    formats.register(PolylineFormat())

    let url = URL(filePath: "tick.poly")
    try document.write(to: url, formats: formats) { loss in print(loss.message) }
    let lines = try Document(contentsOf: url, formats: formats)
    print("polyline:", lines.drawings[0].strokes[0].samples.x)
}
