/// Makes a drawing of the chunks of a Universal Ink Model.
struct UIMDecoder {
    private let reading: Reading
    private let isFirstVersion: Bool
    private var sensors = UIMSensors()
    private var strokes: [Stroke] = []
    /// The strokes that are painted below all earlier ink, topmost first.
    private var strokesBelow: [Stroke] = []
    private var unitsPerInch = 96.0

    init(reading: Reading, isFirstVersion: Bool) {
        self.reading = reading
        self.isFirstVersion = isFirstVersion
    }

    mutating func read(_ chunks: [String: ProtobufMessage]) throws {
        let none = ProtobufMessage()
        let root = chunks["DATA"] ?? none
        let input = isFirstVersion ? root.salvaging(1) : chunks["INPT"] ?? none
        let ink = isFirstVersion ? root.salvaging(2) : chunks["INKD"] ?? none
        sensors = try UIMSensors(input)
        reading.header.metadata = JSONObject(
            try (isFirstVersion ? root.messages(8) : chunks["PRPS"]?.messages(1) ?? []).map {
                let key = $0.string(1) ?? ""
                return (key == "Title" ? "title" : key, .string($0.string(2) ?? ""))
            })
        if !isFirstVersion, let scale = ink.float(2), scale.isNormal, scale > 0 { unitsPerInch = 96 / scale }
        let transform = Self.transform(try isFirstVersion ? root.message(7) : ink.message(3))
        let (brushes, modes) = (Self.strings(ink.repeated(4)), Self.strings(ink.repeated(5)))
        let properties = isFirstVersion ? [] : try ink.messages(6)
        for bytes in ink.repeated(1) {
            let message = try ProtobufMessage(bytes)
            let source =
                isFirstVersion
                ? try UIMStroke(firstVersion: message)
                : try UIMStroke(message, brushes: brushes, renderModes: modes, properties: properties)
            let measured = try source.sensorID.map { try sensors.columns(of: $0, for: reading) } ?? []
            guard var stroke = try source.stroke(sensors: measured, for: reading) else { continue }
            stroke.samples.place(by: transform, rounding: \.singlePrecision)
            stroke.brush.width = stroke.brush.width.map { $0 * transform.widthScale }
            if source.renderMode == "DestinationOver" { strokesBelow.append(stroke) } else { strokes.append(stroke) }
        }
        if let damage = root.damage ?? input.damage ?? ink.damage { throw damage }
        reading.leftOut("sensor sequences without a stroke", count: sensors.unusedCount)
        let statements = (isFirstVersion ? root.salvaging(6) : chunks["KNWG"] ?? none).repeated(1)
        reading.leftOut("statements of the knowledge graph", count: statements.count)
    }

    private static func strings(_ list: [ArraySlice<UInt8>]) -> [String] {
        list.map { String(decoding: $0.prefix(1000), as: UTF8.self) }
    }

    /// Takes the plane's part of a 4 × 4 matrix, which is stored by rows. All zeros stand for no transform.
    private static func transform(_ matrix: ProtobufMessage?) -> Transform {
        let entries = [1, 5, 2, 6, 4, 8].map { matrix?.float($0) ?? 0 }
        return entries.allSatisfy { $0 == 0 } ? .identity : Transform(entries: entries)
    }

    func finish() -> Drawing {
        var drawing = Drawing(strokesBelow.reversed() + strokes, unitsPerInch: unitsPerInch)
        drawing.channels = sensors.ranges
        return drawing
    }
}
