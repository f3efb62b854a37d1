extension Document {
    /// A document that uses every field of the model, with text that is hard to escape.
    package static var everything: Document {
        let gradient = InkGradient(
            from: Point(x: 0, y: 0), to: Point(x: 90, y: 0.5),
            stops: [.init(.black, at: 0), .init(InkColor(rgb: 0xff8000), at: 1)])
        var brush = Brush(
            .marker, color: InkColor(rgb: 0x4b0082, alpha: 128), width: 7, cap: .butt, join: .miter, blend: .screen,
            dash: [4, 2])
        (brush.miterLimit, brush.dashOffset, brush.gradient, brush.seed) = (3, 1, gradient, 42)
        (brush.widthModel, brush.unknownFields) = (["kind": "speed"], ["bristles": 9])

        var samples = Samples(
            x: [10, 14.5, 22], y: [10, 12, 19], t: [0, 8, 17], width: [16, 14.2, 12.1], pressure: [0.2, 0.5, 0.4])
        (samples[.opacity], samples[.tiltX], samples["heartRate"]) = ([1, 0.5, 1], [10, 20, 30], [61, 62, 60])
        var rich = Stroke(samples, brush: brush, curve: .catmullRom, timing: .synthesized, layer: 1, id: "s1")
        (rich.metadata, rich.unknownFields) = (["note": "<&\"é😀\n]]>"], ["later": [1, .null]])
        let corners = Samples(x: [30, 80, 80, 30], y: [30, 30, 80, 80])
        let shape = Stroke(corners, curve: .linear, isClosed: true, fill: Fill(gradient, rule: .evenOdd))
        var hole = Stroke(Samples(x: [40, 60, 50], y: [40, 40, 60]), curve: .linear, isClosed: true)
        hole.continues = true
        let eraser = Stroke(x: [20, 70], y: [70, 20], brush: Brush(.eraser, width: 3))

        var page = Drawing(
            [rich, shape, hole, eraser, Stroke(x: [5], y: [5])], id: "page-1", canvas: Rect(width: 100, height: 90),
            unitsPerInch: 72, background: .white, metadata: ["label": "cat", "key": JSONValue(UInt64.max)])
        page.channels[.tiltX] = ChannelRange(minimum: -90, maximum: 90, unit: "deg", resolution: 1)
        page.layers = [
            Layer(name: "Paper"), Layer(name: "Ink", opacity: 0.5, blend: .multiply, blur: 0.5, saturation: 2),
            Layer(isVisible: false),
        ]
        page.groups = [
            StrokeGroup(
                id: "g", label: "sum", strokes: [0], groups: [StrokeGroup(label: "1", strokes: [1, 2])],
                metadata: ["a": true])
        ]
        (page.source, page.unknownFields) = (["file": "a.inkml"], ["later": ["a": .null]])
        var document = Document([page, Drawing()], metadata: ["title": "--> Receipt"])
        document.header.unknownFields = ["later": true]
        return document
    }

    package func bytes(as format: String) throws -> [UInt8] { Array(try data(as: format, formats: .native)) }

    package init(native bytes: some Sequence<UInt8>, options: ReadOptions = ReadOptions()) throws {
        try self.init(bytes: bytes, options: options, formats: .native)
    }
}

extension ReadOptions {
    package static var repairing: ReadOptions {
        var options = ReadOptions()
        options.repairs = true
        return options
    }
}

/// The diagnostic that `body` throws, if any.
package func failure(_ body: () throws -> Any?) -> Diagnostic? {
    do { _ = try body() } catch { return Diagnostic(error) }
    return nil
}
