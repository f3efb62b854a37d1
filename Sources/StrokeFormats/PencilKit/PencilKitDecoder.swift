/// Collects the visible ink of a drawing message.
struct PencilKitDecoder {
    /// What a piece of a partly erased or moved stroke takes from that stroke.
    private struct Inheritance {
        var path: PencilKitPath?
        var ink: UInt64 = 0
        var transform = Transform.identity
    }

    private let reading: Reading
    private var inks: [PencilKitInk] = []
    private var drawing = Drawing(unitsPerInch: 72)
    private var creationTimes: [Double?] = []
    private var isLegacy = false
    /// Pieces share their points, so a small file could ask for any amount of work.
    private var budget: Int

    init(reading: Reading, byteCount: Int) {
        self.reading = reading
        budget = 1 << 20 + 8 * byteCount
    }

    mutating func read(_ message: ProtobufMessage, isLegacy: Bool) throws {
        self.isLegacy = isLegacy
        inks = try message.messages(4).map(PencilKitInk.init)
        for bytes in message.repeated(5) {
            var pending = [(bytes, Inheritance())]
            while let (bytes, inherited) = pending.popLast() {
                let stroke = try ProtobufMessage(bytes)
                guard (stroke.integer(isLegacy ? 9 : 8) ?? 0) & 1 == 0 else { continue }
                let own = try inheritance(of: stroke, from: inherited)
                let pieces = isLegacy ? [] : stroke.repeated(11)
                pending += pieces.reversed().map { ($0, own) }
                if pieces.isEmpty { try add(stroke, own) }
            }
        }
        if let damage = message.damage { throw damage }
        if isLegacy, let canvas = try message.message(8), let width = canvas.float(3), let height = canvas.float(4),
            width > 0, height > 0
        {
            drawing.canvas = Rect(x: canvas.float(1) ?? 0, y: canvas.float(2) ?? 0, width: width, height: height)
        }
    }

    private func inheritance(of stroke: ProtobufMessage, from inherited: Inheritance) throws -> Inheritance {
        guard !isLegacy else {
            return Inheritance(path: try PencilKitPath(legacy: stroke), ink: stroke.integer(3) ?? 0)
        }
        var own = inherited
        own.ink = stroke.integer(4) ?? own.ink
        own.path = try stroke.message(5).map { try PencilKitPath($0, for: reading) } ?? own.path
        if let matrix = try stroke.message(7) {
            own.transform = Transform(entries: (1...6).map { matrix.float($0) ?? 0 })
        }
        return own
    }

    private mutating func add(_ message: ProtobufMessage, _ source: Inheritance) throws {
        guard let path = source.path, !path.samples.isEmpty else { return }
        if source.ink >= inks.count {
            reading.warn(.danglingReference, "a stroke whose ink is missing is drawn as a pen")
        }
        let ink = source.ink < inks.count ? inks[Int(source.ink)] : try PencilKitInk(ProtobufMessage())
        guard !ink.isEraser else { return }
        for var samples in try visibleParts(of: path.samples, in: message) {
            try charge(samples.count)
            samples.width = samples[PencilKitPath.size]?.map(ink.width)
            samples.place(by: source.transform, rounding: \.singlePrecision)
            var stroke = Stroke(samples, brush: ink.brush, curve: .bspline)
            if let width = samples.width?.commonValue { (stroke.brush.width, stroke.samples.width) = (width, nil) }
            if samples.pressure != nil { drawing.channels[.pressure] = PencilKitPath.forceRange }
            drawing.strokes.append(stroke)
            creationTimes.append(path.creationTime)
        }
    }

    /// Cuts the centre line where the eraser has been. The file has the stretches that remain, or only their outline.
    private mutating func visibleParts(of samples: Samples, in message: ProtobufMessage) throws -> [Samples] {
        guard !isLegacy, message.has(10) || message.has(12) else { return [samples] }
        let ends = try message.floats(12)
        guard ends.isEmpty else {
            return try stride(from: 1, to: ends.count, by: 2).compactMap { index in
                let part = samples.stretch(from: ends[index - 1], to: ends[index])
                try charge(part?.count ?? 0)
                return part
            }
        }
        let corners = try message.repeated(10).map { bytes in
            var reader = ByteReader(bytes)
            return try (0..<bytes.count / 8).map { _ in
                Point(x: Double(try reader.readFloat()), y: Double(try reader.readFloat()))
            }
        }
        try charge(samples.count * corners.reduce(64) { $0 + 1 + $1.count } / 64)
        let isInside = { index in corners.reduce(0) { $0 + $1.winding(around: samples.point(at: index)) } % 2 != 0 }
        let parts = samples.indices.runs(where: isInside).map(samples.rows)
        if parts.isEmpty { reading.leftOut("slivers of ink beside an erased centre line") }
        return parts
    }

    private mutating func charge(_ sampleCount: Int) throws {
        budget -= sampleCount
        if budget < 0 { throw Diagnostic(.limitExceeded, "the pieces of erased strokes repeat too many points") }
    }

    /// Puts all strokes on one clock, which starts with the earliest. A stroke without a date follows the one before.
    func finish() -> Drawing {
        var (drawing, lastTime) = (drawing, 0.0)
        let start = creationTimes.compactMap { $0 }.min()
        for (index, creation) in creationTimes.enumerated() {
            let offset = creation.map { $0 - (start ?? 0) } ?? lastTime
            drawing.strokes[index].samples.t = drawing.strokes[index].samples.t?.map {
                ($0 + offset).rounded(steps: 1000)
            }
            lastTime = drawing.strokes[index].samples.t?.last ?? lastTime
        }
        if let start, !isLegacy { drawing.metadata["startTime"] = JSONValue(start.rounded(steps: 1000)) }
        return drawing
    }
}
