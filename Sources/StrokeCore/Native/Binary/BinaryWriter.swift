/// Writes blocks as they come, encoding them on all cores, and commits once at the end.
final class BinaryWriter: DrawingWriter {
    private let writing: Writing
    private var index = FileIndex()

    init(_ writing: Writing) throws {
        self.writing = writing
        var opening = ByteBuffer(capacity: 256)
        try opening.append(binaryOpening: writing.header)
        try writing.write(opening.bytes)
    }

    func write(_ drawings: [Drawing]) throws {
        guard !drawings.isEmpty else { return }
        let first = index.idHashes.count
        index.idHashes += drawings.lazy.map { FileIndex.hash(ofID: $0.id) }
        let pieces = Piece(place: .drawings(first..<first + drawings.count), drawings: drawings).cutForCores()
        for (number, piece) in pieces.enumerated() {
            try writing.write {
                var buffer = ByteBuffer()
                var summary = InkSummary()
                try piece.append(to: &buffer)
                if number == 0 { for drawing in drawings { summary.add(InkSummary(drawing)) } }
                return (buffer.bytes, summary)
            } willLand: { [unowned self] bytes, summary in
                index.summary.add(summary)
                try list(chunksIn: bytes)
            }
        }
    }

    private func list(chunksIn bytes: [UInt8]) throws {
        var offset = 0
        while let chunk = Chunk(header: bytes[offset...], at: offset) {
            var reader = ByteReader(bytes[(offset + Chunk.headerSize)...])
            let count =
                if case .drawings(let numbers) = try Piece.Place(of: chunk.kind, reading: &reader) {
                    numbers.count
                } else { 0 }
            index.entries.append(FileIndex.Entry(offset: writing.byteCount + offset, drawingCount: count))
            offset = chunk.end
        }
    }

    func finish() throws {
        try writing.flush()
        var closing = ByteBuffer(capacity: 256)
        if index.entries.count > 1 { try closing.append(chunk: .index, payload: index.payload) }
        try closing.append(commitAt: writing.byteCount + closing.count)
        try writing.write(closing.bytes)
    }
}
