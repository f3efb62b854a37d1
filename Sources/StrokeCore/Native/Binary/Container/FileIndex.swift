/// The last chunk before the commit of a file with several blocks: a summary, and where each drawing and id is.
struct FileIndex {
    /// One chunk of ink.
    struct Entry {
        var offset: Int
        /// The number of drawings that start in it, which is 0 for a continuation of the last block.
        var drawingCount: Int
    }

    var summary = InkSummary()
    var entries: [Entry] = []
    /// Sixteen bits of each drawing's id, or nothing if no drawing has one.
    var idHashes: [UInt16] = []

    static func hash(ofID id: String?) -> UInt16 {
        UInt16(truncatingIfNeeded: Checksum.of(Array((id ?? "").utf8)[...]))
    }

    var payload: [UInt8] {
        var fields: JSONObject = ["strokes": summary.strokeCount.json, "samples": summary.sampleCount.json]
        fields["channels"] = summary.channels.sorted().map(\.name).json
        fields["bounds"] = summary.bounds.flatMap { $0.isFinite ? [$0.x, $0.y, $0.width, $0.height].json : nil }
        fields["duration"] = summary.duration.flatMap { $0.isFinite ? $0.json : nil }
        let text = Array(fields.json.description.utf8)

        var buffer = ByteBuffer()
        buffer.append(varint: UInt64(text.count))
        buffer.append(bytes: text)
        buffer.append(varint: UInt64(entries.count))
        var last = 0
        for entry in entries {
            buffer.append(varint: UInt64(entry.offset - last))
            buffer.append(varint: UInt64(entry.drawingCount))
            last = entry.offset
        }
        let hashes = idHashes.contains { $0 != 0 } ? idHashes : []
        buffer.append(varint: UInt64(hashes.count))
        for hash in hashes { buffer.append(littleEndian: hash) }
        // Its length comes last, so that the index can be found from the end of the file.
        buffer.append(littleEndian: UInt32(truncatingIfNeeded: buffer.count + 4))
        return buffer.bytes
    }
}

extension FileIndex {
    /// Reads the index and the header, if the file ends in an intact index and commit.
    static func find(in store: ByteStore, limits: Limits) throws -> (index: FileIndex, header: Header)? {
        let commitOffset = store.count - Chunk.commitSize
        var tail = ByteReader(try store.read(at: commitOffset - 8, count: 4))
        guard try store.read(at: 0, count: Chunk.magic.count) == Chunk.magic,
            let commit = try Chunk(at: commitOffset, in: store), commit.kind == .commit,
            let length = try? tail.read(UInt32.self),
            let chunk = try Chunk(at: commitOffset - Chunk.overhead - Int(length), in: store), chunk.kind == .index,
            chunk.end == commitOffset, let first = try Chunk(at: Chunk.magic.count, in: store), first.kind == .header
        else { return nil }
        var stated = ByteReader(try commit.payload(in: store, limits: limits))
        guard try stated.read(UInt64.self) == commitOffset else { return nil }
        let header = try Header(chunkPayload: first.payload(in: store, limits: limits), limits: limits)
        return (try FileIndex(payload: chunk.payload(in: store, limits: limits), limits: limits), header)
    }

    private init(payload: ArraySlice<UInt8>, limits: Limits) throws {
        var reader = ByteReader(payload)
        let damage = Diagnostic(.malformed, "the index is wrong; \(Chunk.repairHint)")
        func number() throws -> Int {
            guard case let value = try reader.readVarint(), value < 1 << 33 else { throw damage }
            return Int(value)
        }
        let fields = try JSONReader.parse(reader.take(byteCount: number()), limits: limits)
        for _ in 0..<(try reader.checkedCount(number(), itemSize: 2)) {
            entries.append(Entry(offset: (entries.last?.offset ?? 0) + (try number()), drawingCount: try number()))
            summary.drawingCount += entries[entries.count - 1].drawingCount
        }
        idHashes = try (0..<reader.checkedCount(number(), itemSize: 2)).map { _ in try reader.read(UInt16.self) }
        let counts = 0..<1 << 48
        guard let strokes = fields["strokes"]?.int, let samples = fields["samples"]?.int, counts.contains(strokes),
            counts.contains(samples), counts.contains(summary.drawingCount),
            idHashes.isEmpty || idHashes.count == summary.drawingCount
        else { throw damage }
        (summary.strokeCount, summary.sampleCount) = (strokes, samples)
        summary.channels = Set(try [String](json: fields["channels"] ?? []).map { Channel($0) })
        summary.duration = fields["duration"]?.double
        if case let box = try [Double](json: fields["bounds"] ?? []), box.count == 4 {
            summary.bounds = Rect(x: box[0], y: box[1], width: box[2], height: box[3])
        }
    }

    /// The blocks that may hold a selected drawing. Only their chunk headers are read.
    func blocks(for selection: Selection, in store: ByteStore) throws -> [FileLayout.Block] {
        let wanted = Set(selection.ids.map(Self.hash))
        var (blocks, numbers, isWanted) = ([FileLayout.Block](), 0..<0, false)
        for entry in entries {
            if entry.drawingCount > 0 {
                numbers = numbers.upperBound..<numbers.upperBound + entry.drawingCount
                let hasID =
                    !wanted.isEmpty
                    && (idHashes.isEmpty ? wanted.contains(0) : idHashes[numbers].contains(where: wanted.contains))
                isWanted = hasID || selection.overlaps(numbers)
            }
            guard isWanted else { continue }
            guard let chunk = try Chunk(at: entry.offset, in: store),
                chunk.kind == (entry.drawingCount > 0 ? .block : .continuation)
            else {
                throw Diagnostic(
                    .checksumMismatch, "a chunk's header is corrupt; \(Chunk.repairHint)", at: .byte(entry.offset))
            }
            if entry.drawingCount > 0 {
                blocks.append(FileLayout.Block(chunk: chunk, drawings: numbers))
            } else {
                blocks[blocks.count - 1].continuations.append(chunk)
            }
        }
        return blocks
    }

    /// Whether the index lists exactly the chunks that the file has.
    func matches(_ blocks: [FileLayout.Block]) -> Bool {
        let chunks = blocks.flatMap {
            [($0.chunk?.offset, $0.drawings.count)] + $0.continuations.map { ($0.offset, 0) }
        }
        return chunks.elementsEqual(entries) { $0 == ($1.offset, $1.drawingCount) }
    }
}
