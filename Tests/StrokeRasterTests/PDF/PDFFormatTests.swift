import CZlib
import StrokeRaster
import TestSupport
import Testing

@Suite(.needsCairo) struct PDFFormatTests {
    /// The file with its streams inflated, since newer versions of cairo keep objects in them.
    private func source(of drawings: [Drawing]) throws -> String {
        let file = try PDFFormat().encode(drawings).bytes
        let streams = file.split(separator: Array("stream\n".utf8)).map { packed in
            var (bytes, size) = ([UInt8](repeating: 0, count: 1 << 18), uLong(1 << 18))
            return uncompress(&bytes, &size, Array(packed), uLong(packed.count)) == Z_OK ? bytes.prefix(Int(size)) : []
        }
        return String(decoding: file + streams.joined(), as: UTF8.self)
    }

    @Test func eachDrawingIsAPageOfItsTrueSize() throws {
        let text = try source(of: [
            Drawing(canvas: Rect(width: 595, height: 842), unitsPerInch: 72),
            Drawing(canvas: Rect(width: 254, height: 508), unitsPerInch: 254),
        ])
        #expect(text.contains("/Count 2") && text.contains("[ 0 0 595 842 ]") && text.contains("[ 0 0 72 144 ]"))
    }

    @Test func everyToolStaysVectorsAndNoDateIsWritten() throws {
        var drawing = Drawing.handwriting(seed: 1, strokes: 4, samplesPerStroke: 20)
        (drawing.strokes[1].brush.tool, drawing.strokes[2].brush.tool) = (.pencil, .highlighter)
        drawing.strokes[3] = Stroke(x: [0, 200], y: [60, 60], brush: Brush(.eraser, width: 4))
        let text = try source(of: [drawing])
        #expect(text.contains("W* n") && !text.contains("/Subtype /Image") && !text.contains("CreationDate"))
    }

    @Test func aVeryLongEraserBecomesAMask() throws {
        let turns = 0..<1000
        let scrub = Stroke(
            x: turns.map { Double($0) / 5 }, y: turns.map { Double($0 % 2) * 9 }, brush: Brush(.eraser, width: 0.1),
            curve: .linear)
        let text = try source(of: [Drawing([Stroke(x: [0, 200], y: [4, 4], brush: Brush(width: 4)), scrub])])
        #expect(text.contains("/SMask") && !text.contains("W* n"))
    }

    @Test func aBlurredLayerIsReportedAsPixels() throws {
        var drawing = Drawing.handwriting(seed: 1, strokes: 1, samplesPerStroke: 9)
        drawing.layers = [Layer(blur: 1)]
        #expect(try PDFFormat().encode([drawing]).diagnostics.map(\.code) == [.notExported])
    }

    @Test func anAbsurdPageIsRefused() {
        let drawing = Drawing(canvas: Rect(width: 1e8, height: 1))
        #expect(#expect(throws: Diagnostic.self) { try PDFFormat().encode([drawing]) }?.code == .limitExceeded)
    }
}
