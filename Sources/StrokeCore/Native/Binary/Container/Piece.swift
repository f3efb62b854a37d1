/// What one chunk of ink holds: whole drawings, or more of an earlier one.
struct Piece: Sendable {
    /// Where a piece belongs. It stands first in the chunk's payload.
    enum Place: Equatable, Sendable {
        case drawings(Range<Int>)
        /// The ink goes on from a sample of a stroke, which is 0 for a new stroke.
        case continuation(drawing: Int, stroke: Int, sample: Int)

        static let maximumSize = 30

        init(of kind: Chunk.Kind, reading reader: inout ByteReader) throws {
            func number() throws -> Int {
                guard case let value = try reader.readVarint(), value < 1 << 48 else {
                    throw Diagnostic(.malformed, "a block's place is out of range")
                }
                return Int(value)
            }
            let (first, second) = (try number(), try number())
            self =
                kind == .block
                ? .drawings(first..<first + second)
                : .continuation(drawing: first, stroke: second, sample: try number())
        }
    }

    /// Blocks are kept near this size, so that damage costs little and cores share the work.
    private static let targetSize = 256 << 10

    var place: Place
    var drawings: [Drawing]

    private var weight: Int { drawings.reduce(0) { $0 + $1.weight } }

    /// Cuts a piece that is plainly too large, so that its parts can be encoded side by side.
    func cutForCores() -> [Piece] {
        let weight = weight
        return cut(into: (weight + Sink.batchWeight / 2) / Sink.batchWeight, weight: weight)
    }

    /// Appends one chunk, or several if one would be too large.
    func append(to buffer: inout ByteBuffer) throws {
        for part in cut(into: 1 + estimatedSize / Self.targetSize) { try part.appendUnlessTooLarge(to: &buffer) }
    }

    private func appendUnlessTooLarge(to buffer: inout ByteBuffer) throws {
        var payload = ByteBuffer()
        let (kind, numbers): (Chunk.Kind, [Int]) =
            switch place {
            case .drawings(let range): (.block, [range.lowerBound, range.count])
            case .continuation(let drawing, let stroke, let sample): (.continuation, [drawing, stroke, sample])
            }
        for number in numbers { payload.append(varint: UInt64(number)) }
        BlockEncoder.append(drawings, to: &payload)
        let parts = payload.count > Self.targetSize * 5 / 4 ? cut(into: 1 + payload.count / Self.targetSize) : []
        guard parts.count > 1 else { return try buffer.append(chunk: kind, payload: payload.bytes) }
        for part in parts { try part.appendUnlessTooLarge(to: &buffer) }
    }

    /// The size that the samples would take, judged by encoding a few of them.
    private var estimatedSize: Int {
        let total = drawings.reduce(0) { $0 + $1.sampleCount }
        guard total > 16 << 10 else { return 0 }
        var (trial, passed) = (Drawing(), 0)
        for drawing in drawings {
            for index in drawing.strokes.indices {
                passed += drawing.strokes[index].count
                guard passed > total / 24 * trial.strokes.count else { continue }
                trial.strokes.append(Stroke(drawing.strokes[index].samples.mapColumns { Array($1.prefix(64)) }))
                if trial.strokes.count == 24 { passed = .min }
            }
        }
        var encoded = ByteBuffer()
        BlockEncoder.append(trial.strokes.map { Drawing([$0]) }, to: &encoded)
        // So few values pay more for their tables than a whole block does.
        return encoded.count * total / max(trial.sampleCount, 1) * 3 / 4
    }

    /// Cuts the piece into about `partCount` of equal weight: between drawings, else strokes, else samples.
    private func cut(into partCount: Int, weight known: Int? = nil) -> [Piece] {
        guard partCount > 1 else { return [self] }
        let most = max((known ?? weight) / partCount + 1, 1024)
        guard case .drawings(let numbers) = place, numbers.count > 1 else { return cutDrawing(most: most) }
        var (parts, start, gathered) = ([Piece](), 0, 0)
        func endPart(at end: Int) {
            let place = Place.drawings(numbers.lowerBound + start..<numbers.lowerBound + end)
            if end > start { parts.append(Piece(place: place, drawings: Array(drawings[start..<end]))) }
            (start, gathered) = (end, 0)
        }
        for (index, weight) in drawings.map(\.weight).enumerated() {
            if weight > most || gathered >= most { endPart(at: index) }
            gathered += weight
            guard weight > most else { continue }
            endPart(at: index + 1)
            parts += parts.removeLast().cutDrawing(most: most)
        }
        endPart(at: drawings.count)
        return parts
    }

    private func cutDrawing(most: Int) -> [Piece] {
        let (number, firstStroke, firstSample): (Int, Int, Int) =
            switch place {
            case .drawings(let range): (range.lowerBound, 0, 0)
            case .continuation(let drawing, let stroke, let sample): (drawing, stroke, sample)
            }
        let strokes = drawings[0].strokes
        var (parts, gathered, taken) = ([self], 0, 0)
        parts[0].drawings[0].strokes = []
        func takeStrokes(upTo end: Int) {
            parts[parts.count - 1].drawings[0].strokes += strokes[taken..<end]
            taken = end
        }
        for index in strokes.indices {
            let count = strokes[index].count
            for start in stride(from: 0, to: max(count, 1), by: most) {
                if gathered >= most || start > 0 {
                    if start == 0 { takeStrokes(upTo: index) }
                    let sample = start + (index == 0 ? firstSample : 0)
                    let place = Place.continuation(drawing: number, stroke: firstStroke + index, sample: sample)
                    parts.append(Piece(place: place, drawings: [Drawing()]))
                    gathered = 0
                }
                guard count > most else {
                    gathered += strokes[index].weight
                    continue
                }
                if start == 0 { takeStrokes(upTo: index) }
                var slice = start == 0 ? strokes[index] : Stroke()
                slice.samples = strokes[index].samples.mapColumns { Array($1.dropFirst(start).prefix(most)) }
                (gathered, taken) = (gathered + slice.weight, index + 1)
                parts[parts.count - 1].drawings[0].strokes.append(slice)
            }
        }
        takeStrokes(upTo: strokes.count)
        return parts
    }
}
