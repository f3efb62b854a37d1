/// The chunks of ink in a binary file, found from their headers alone.
struct FileLayout {
    struct Block: Sendable {
        var chunk: Chunk?
        var drawings: Range<Int>
        var continuations: [Chunk] = []
    }

    private(set) var header: Header?
    private(set) var blocks: [Block] = []
    /// Chunks without ink, whose checksums a full reading still checks.
    private(set) var skippable: [Chunk] = []
    /// Where the last commit ends, or 0.
    private(set) var committedSize = 0
    /// What is wrong with the file. Without `salvages`, the scan stops at the first problem.
    private(set) var problems: [Diagnostic] = []

    private let store: ByteStore
    private let limits: Limits
    private let salvages: Bool
    /// Continuations whose block was lost, by drawing.
    private var orphans: [Int: [Chunk]] = [:]

    var drawingCount: Int { blocks.last?.drawings.upperBound ?? 0 }

    /// - Throws: Only for what no repair can get past, such as a newer version.
    init(_ store: ByteStore, limits: Limits, salvages: Bool = false) throws {
        (self.store, self.limits, self.salvages) = (store, limits, salvages)
        let start = try store.read(at: 0, count: Chunk.magic.count)
        if !Chunk.magic.starts(with: start) {
            let cause = start.dropFirst().starts(with: Chunk.magic[1...3]) ? ", as when a file is copied as text" : ""
            problems.append(Diagnostic(.malformed, "the magic number is wrong\(cause)", at: .byte(0)))
        }
        var offset = problems.isEmpty ? Chunk.magic.count : try nextHeader(from: 0)
        while offset < store.count && (salvages || problems.isEmpty) { offset = try scanChunk(at: offset) }
        if committedSize != store.count && problems.isEmpty { problems.append(cut) }
        blocks += orphans.map { Block(drawings: $0.key..<$0.key + 1, continuations: $0.value) }
        if !orphans.isEmpty { blocks.sort { $0.drawings.lowerBound < $1.drawings.lowerBound } }
    }

    private var cut: Diagnostic {
        Diagnostic(
            .truncated, "the file is cut: it does not end in a commit; \(Chunk.repairHint)", at: .byte(store.count))
    }

    /// Takes in the chunk at `offset`, and returns where to go on.
    private mutating func scanChunk(at offset: Int) throws -> Int {
        let start = try store.read(at: offset, count: Chunk.headerSize + Piece.Place.maximumSize)
        guard let chunk = Chunk(header: start[...], at: offset) else {
            // After a power cut, some file systems leave zeros where the last write should be.
            let isCut = try start.count < Chunk.headerSize || isZero(from: offset)
            let message = "a chunk's header is corrupt; \(Chunk.repairHint)"
            problems.append(isCut ? cut : Diagnostic(.checksumMismatch, message, at: .byte(offset)))
            return isCut || !salvages ? store.count : try nextHeader(from: offset + 1)
        }
        guard chunk.end <= store.count else {
            let next = try nextHeader(from: offset + 1)
            problems.append(
                next == store.count ? cut : Diagnostic(.malformed, "bytes are missing from a chunk", at: .byte(offset)))
            return next
        }
        do {
            if salvages {
                // Looking inside first keeps the work linear if damaged chunks overlap.
                let next = try Chunk(at: chunk.end, in: store) == nil ? nextHeader(from: offset + 1) : chunk.end
                guard next >= chunk.end else {
                    problems.append(Diagnostic(.malformed, "bytes are missing from a chunk", at: .byte(offset)))
                    return next
                }
                _ = try chunk.payload(in: store, limits: limits)
            }
            try take(chunk, start: start.dropFirst(Chunk.headerSize).prefix(chunk.length))
        } catch var problem as Diagnostic {
            if problem.code == .unsupportedVersion || problem.code == .unsupportedFeature { throw problem }
            // Only the checksum can tell whether the chunk was written wrong or damaged later.
            do { _ = try chunk.payload(in: store, limits: limits) } catch let damage as Diagnostic { problem = damage }
            problem.place.byte = offset
            problems.append(problem)
        }
        return chunk.end
    }

    private mutating func take(_ chunk: Chunk, start: ArraySlice<UInt8>) throws {
        guard (chunk.kind == .header) == (header == nil) || salvages && header == nil else {
            throw Diagnostic(.malformed, "the file must have one header, at its start")
        }
        var reader = ByteReader(start)
        switch chunk.kind {
        case .header: header = try Header(chunkPayload: chunk.payload(in: store, limits: limits), limits: limits)
        case .commit:
            reader = ByteReader(try chunk.payload(in: store, limits: limits))
            guard try reader.read(UInt64.self) == chunk.offset && reader.isAtEnd || !problems.isEmpty else {
                throw Diagnostic(.malformed, "bytes were added or removed before a commit; \(Chunk.repairHint)")
            }
            committedSize = chunk.end
        case .block, .continuation: try take(chunk, at: Piece.Place(of: chunk.kind, reading: &reader))
        case _ where chunk.kind.isSkippable: skippable.append(chunk)
        default:
            throw Diagnostic(
                .unsupportedFeature, "the file needs \(chunk.kind.name) chunks, which this release does not know",
                at: .byte(chunk.offset))
        }
    }

    private mutating func take(_ chunk: Chunk, at place: Piece.Place) throws {
        switch place {
        case .drawings(let numbers):
            guard numbers.lowerBound == drawingCount || salvages && numbers.lowerBound > drawingCount else {
                throw Diagnostic(.malformed, "a block's drawings do not follow those before it")
            }
            if numbers.lowerBound > drawingCount {
                let lost =
                    numbers.lowerBound - drawingCount == 1
                    ? "drawing \(numbers.lowerBound) is" : "drawings \(drawingCount + 1) to \(numbers.lowerBound) are"
                problems.append(Diagnostic(.notImported, "\(lost) lost", at: .byte(chunk.offset), severity: .loss))
            }
            blocks.append(Block(chunk: chunk, drawings: numbers))
        case .continuation(let drawing, _, _):
            if let index = blocks.index(holding: drawing) {
                blocks[index].continuations.append(chunk)
            } else if salvages {
                orphans[drawing, default: []].append(chunk)
            } else {
                throw Diagnostic(.malformed, "a continuation belongs to no drawing")
            }
        }
    }

    /// The offset of the next intact chunk header, or the end of the file.
    private func nextHeader(from start: Int) throws -> Int {
        var (offset, size) = (start, 256)
        while offset < store.count {
            let bytes = try store.read(at: offset, count: size + Chunk.headerSize)
            if let found = bytes.indices.first(where: { Chunk(header: bytes[$0...], at: 0) != nil }) {
                return offset + found
            }
            (offset, size) = (offset + size, min(2 * size, 1 << 20))
        }
        return store.count
    }

    private func isZero(from start: Int) throws -> Bool {
        var (offset, size) = (start, 256)
        while offset < store.count {
            guard try store.read(at: offset, count: size).allSatisfy({ $0 == 0 }) else { return false }
            (offset, size) = (offset + size, min(2 * size, 1 << 20))
        }
        return true
    }
}

extension [FileLayout.Block] {
    func index(holding drawing: Int) -> Int? {
        var (low, high) = (0, count)
        while low < high {
            let middle = (low + high) / 2
            if self[middle].drawings.upperBound <= drawing { low = middle + 1 } else { high = middle }
        }
        return low < count && self[low].drawings.contains(drawing) ? low : nil
    }
}
