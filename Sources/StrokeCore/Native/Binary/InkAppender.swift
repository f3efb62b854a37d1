import StrokeSystem

/// Adds ink to a binary file without rewriting it. If the process dies, only what was not flushed is lost.
///
/// The file is locked against other appenders while this object lives. Use it from one thread or actor at a time.
public final class InkAppender {
    /// The number of drawings in the file, flushed or not.
    public private(set) var drawingCount: Int
    /// The size of an unfinished flush that was found at the end of the file, and dropped.
    public let droppedByteCount: Int

    private let file: File
    private let limits: Limits
    /// The blocks that the file had when it was opened.
    private let blocks: [FileLayout.Block]
    private var committedSize: Int
    private var pending: [Piece] = []
    private var strokeCounts: [Int: Int] = [:]
    /// For each drawing whose last stroke is still being drawn: how many samples are stored, and the last of them.
    private var unfinished: [Int: (count: Int, last: Samples)] = [:]

    /// Opens a binary file, or creates it with `metadata`.
    ///
    /// - Throws: If the file is locked, or is damaged in any other way than by an unfinished flush.
    public init(at url: URL, metadata: JSONObject = [:], limits: Limits = Limits()) throws {
        let file = try File(path: url.path, flags: O_RDWR | O_CREAT | O_APPEND)
        (self.file, self.limits) = (file, limits)
        do {
            guard flock(file.descriptor, LOCK_EX | LOCK_NB) == 0 else {
                throw Diagnostic(.writeFailed, "another appender has the file open")
            }
            try Self.startIfNew(file, header: Header(metadata: metadata))
            let size = file.status?.size ?? 0
            var layout = try FileLayout(.file(file, size: size), limits: limits)
            if let problem = layout.problems.first {
                guard problem.code == .truncated, layout.committedSize > 0 else { throw problem }
                try file.truncate(to: layout.committedSize)
                layout = try FileLayout(.file(file, size: layout.committedSize), limits: limits)
            }
            (blocks, drawingCount, committedSize) = (layout.blocks, layout.drawingCount, layout.committedSize)
            droppedByteCount = size - layout.committedSize
        } catch {
            throw Diagnostic(error, file: file.path)
        }
    }

    deinit { try? flush() }

    /// Starts a file that is empty, or was cut while it was being started.
    private static func startIfNew(_ file: File, header: Header) throws {
        var opening = ByteBuffer()
        try opening.append(binaryOpening: header)
        try opening.append(commitAt: opening.count)
        let found = try file.read(count: opening.count, at: 0)
        guard found.count < opening.count, opening.bytes.starts(with: found) else { return }
        try file.truncate(to: 0)
        try file.write(opening.bytes)
        try file.synchronize()
        // A new name is safe only once its folder is on the disk too. Not every folder can be opened.
        try? File(path: file.path.folderPart + ".").synchronize()
    }

    /// Adds a drawing, which may be an empty page, and returns its index.
    @discardableResult
    public func append(_ drawing: Drawing) throws -> Int {
        try drawing.validate(limits: limits)
        if case .drawings(let numbers) = pending.last?.place {
            pending[pending.count - 1].place = .drawings(numbers.lowerBound..<drawingCount + 1)
            pending[pending.count - 1].drawings.append(drawing)
        } else {
            pending.append(Piece(place: .drawings(drawingCount..<drawingCount + 1), drawings: [drawing]))
        }
        strokeCounts[drawingCount] = drawing.strokes.count
        drawingCount += 1
        return drawingCount - 1
    }

    /// Adds a stroke to a drawing: by default the last, which is created if there is none.
    ///
    /// While a stroke is being drawn, pass all of it so far with `isFinished` false, and at its end once more with
    /// `isFinished` true. Only its new samples are stored each time, so the earlier ones and its brush must not change.
    public func append(_ stroke: Stroke, toDrawing index: Int? = nil, isFinished: Bool = true) throws {
        if index == nil && drawingCount == 0 { try append(Drawing()) }
        let index = index ?? drawingCount - 1
        guard (0..<drawingCount).contains(index) else { throw Diagnostic(.usage, "there is no drawing \(index)") }
        let stored = unfinished[index]?.count ?? 0
        if let last = unfinished[index]?.last, last != stroke.samples.dropping(stored - 1, keeping: 1) {
            throw Diagnostic(.usage, "the stroke does not go on from the unfinished one")
        }
        var addition = stored > 0 ? Stroke() : stroke
        addition.samples = stroke.samples.dropping(stored)
        try Drawing([addition]).validate(limits: limits)
        let count = try strokeCount(of: index)
        if !addition.isEmpty || stored == 0 && isFinished {
            let place = Piece.Place.continuation(drawing: index, stroke: stored > 0 ? count - 1 : count, sample: stored)
            if stored == 0, case .continuation(index, _, _) = pending.last?.place {
                pending[pending.count - 1].drawings[0].strokes.append(addition)
            } else {
                pending.append(Piece(place: place, drawings: [Drawing([addition])]))
            }
            if stored == 0 { strokeCounts[index] = count + 1 }
        }
        unfinished[index] =
            isFinished || stroke.isEmpty ? nil : (stroke.count, stroke.samples.dropping(stroke.count - 1))
    }

    /// Writes what has been added, commits it, and waits until it is on the disk.
    ///
    /// If that fails, the file stays as it was and the ink stays here for the next try.
    public func flush() throws {
        guard !pending.isEmpty else { return }
        var buffer = ByteBuffer()
        for piece in pending.flatMap({ $0.cutForCores() }) { try piece.append(to: &buffer) }
        try buffer.append(commitAt: committedSize + buffer.count)
        do {
            // An earlier failure may have left a tail that could not be removed then.
            if file.status?.size != committedSize { try file.truncate(to: committedSize) }
            try file.write(buffer.bytes)
            try file.synchronize()
        } catch {
            try? file.truncate(to: committedSize)
            throw error
        }
        (pending, committedSize) = ([], committedSize + buffer.count)
    }

    private func strokeCount(of drawing: Int) throws -> Int {
        if strokeCounts[drawing] == nil, let index = blocks.index(holding: drawing) {
            try blocks[index].decode(from: .file(file, size: committedSize), limits: limits) { number, drawing in
                strokeCounts[number] = drawing.strokes.count
            }
        }
        return strokeCounts[drawing] ?? 0
    }
}

extension Samples {
    fileprivate func dropping(_ count: Int, keeping most: Int = .max) -> Samples {
        mapColumns { Array($1.dropFirst(count).prefix(most)) }
    }
}
