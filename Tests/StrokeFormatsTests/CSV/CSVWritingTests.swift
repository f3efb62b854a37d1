import StrokeFormats
import TestSupport
import Testing

struct CSVWritingTests {
    let format = CSVFormat()

    @Test func aRowIsWrittenForEachSample() throws {
        let drawing = Drawing([Stroke(x: [1, 2.5], y: [-3, 4], t: [0, 0.125])], metadata: ["label": "a,b"])
        #expect(
            try format.encode([drawing]).text
                == "drawing,stroke,x,y,t_ms,label\n0,0,1,-3,0,\"a,b\"\n0,0,2.5,4,0.125,\"a,b\"\n")
    }

    @Test(arguments: [false, true])
    func everythingThatIsHeldComesBack(usesTabs: Bool) throws {
        var drawings = (0..<3).map { Drawing.handwriting(seed: $0, strokes: 2, samplesPerStroke: 2) }
        (drawings[0].id, drawings[1].id, drawings[1].metadata) = ("1", "1", ["label": " say \"é\"\r\n"])
        drawings[1].strokes[0].brush = Brush(.eraser, color: InkColor(rgb: 0xabcdef), width: 2)
        (drawings[2].strokes[0].id, drawings[2].strokes[0].samples.t) = ("s", nil)
        for channel in [.pressure, .width, .tiltX, "label", "Time", "=z", "speed"] as [Channel] {
            drawings[2].strokes[1].samples[channel] = [0.5, 1e-9]
        }
        drawings[0].strokes[1].timing = .synthesized
        drawings.insert(Drawing(id: "blank", metadata: ["label": "nothing"]), at: 1)
        let format = CSVFormat(usesTabs: usesTabs)
        let encoded = try format.encode(drawings)
        #expect(try format.decode(encoded.bytes).drawings == drawings)
        #expect(format.match(encoded.bytes) == .plausible)
    }

    @Test(arguments: ["=1+1", "+1", "-", "@A1", "'=1"])
    func textNeverBecomesAFormula(label: String) throws {
        let drawing = Drawing([Stroke(x: [-1], y: [2])], metadata: ["label": .string(label)])
        let encoded = try format.encode([drawing])
        #expect(encoded.text.hasSuffix("0,0,-1,2,'\(label)\n"))
        #expect(try format.onlyDrawing(encoded.bytes) == drawing)
    }

    @Test func aColumnThatComesLateIsKept() throws {
        var bytes: [UInt8] = []
        var writer = format.makeWriter(for: Writing { bytes += $0 })
        try writer.write([Drawing([Stroke(x: [1], y: [2])], id: "a\nb")])
        try writer.write([Drawing([Stroke(x: [3], y: [4], pressure: [1])])])
        try writer.finish()
        #expect(
            String(decoding: bytes, as: UTF8.self)
                == "drawing,stroke,x,y,drawing_id,pressure\n0,0,1,2,\"a\nb\",\n1,0,3,4,,1\n")
    }

    @Test func otherMetadataIsALoss() throws {
        #expect(try format.encode([Drawing(metadata: ["writer": "W"])]).diagnostics.map(\.code) == [.notExported])
    }
}
