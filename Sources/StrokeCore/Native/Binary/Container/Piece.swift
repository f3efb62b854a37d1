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
    func cutForCores() -> [Piece] { cut(into: Double(weight) / Double(Sink.batchWeight * 5 / 4)) }

    /// Appends one chunk, or several if one would be too large.
    func append(to buffer: inout ByteBuffer) throws {
        var payload = ByteBuffer()
        let (kind, numbers): (Chunk.Kind, [Int]) =
            switch place {
            case .drawings(let range): (.block, [range.lowerBound, range.count])
            case .continuation(let drawing, let stroke, let sample): (.continuation, [drawing, stroke, sample])
            }
        for number in numbers { payload.append(varint: UInt64(number)) }
        BlockEncoder.append(drawings, to: &payload)
        let parts =
            payload.count > Self.targetSize * 5 / 4 ? cut(into: Double(payload.count) / Double(Self.targetSize)) : []
        guard parts.count > 1 else { return try buffer.append(chunk: kind, payload: payload.bytes) }
        for part in parts { try part.append(to: &buffer) }
    }

    private func cut(into partCount: Double) -> [Piece] {
        guard partCount > 1, let (first, second) = halves() else { return [self] }
        let share = Double(first.weight) / Double(first.weight + second.weight)
        return first.cut(into: partCount * share) + second.cut(into: partCount * (1 - share))
    }

    private func halves() -> (Piece, Piece)? {
        let (number, firstStroke, firstSample): (Int, Int, Int) =
            switch place {
            case .drawings(let range): (range.lowerBound, 0, 0)
            case .continuation(let drawing, let stroke, let sample): (drawing, stroke, sample)
            }
        guard drawings.count == 1 else {
            let middle = drawings.count / 2
            return (
                Piece(place: .drawings(number..<number + middle), drawings: Array(drawings[..<middle])),
                Piece(place: .drawings(number + middle..<number + drawings.count), drawings: Array(drawings[middle...]))
            )
        }
        var (first, strokes) = (self, drawings[0].strokes)
        let (stroke, sample) = strokes.count > 1 ? (strokes.count / 2, 0) : (0, (strokes.first?.count ?? 0) / 2)
        // What is large without many samples is metadata, which cannot be cut.
        guard drawings[0].sampleCount > 1024 || strokes.count > 64 else { return nil }
        if sample == 0 {
            first.drawings[0].strokes.removeSubrange(stroke...)
            strokes.removeFirst(stroke)
        } else {
            first.drawings[0].strokes[0].samples = strokes[0].samples.mapColumns { Array($1[..<sample]) }
            strokes = [Stroke(strokes[0].samples.mapColumns { Array($1[sample...]) })]
        }
        let place = Place.continuation(
            drawing: number, stroke: firstStroke + stroke, sample: sample == 0 ? 0 : firstSample + sample)
        return (first, Piece(place: place, drawings: [Drawing(strokes)]))
    }
}
