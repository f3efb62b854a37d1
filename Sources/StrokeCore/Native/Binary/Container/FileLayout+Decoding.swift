extension FileLayout.Block {
    /// Decodes the block's drawings with all their continuations, and hands each over with its number.
    ///
    /// - Parameter reportGap: If given, ink that does not fit where it claims to is reported and still kept.
    func decode(
        from store: ByteStore, limits: Limits, reportGap: ((Diagnostic) -> Void)? = nil,
        into receive: (Int, consuming Drawing) throws -> Void
    ) throws {
        var held = 0
        var later: [Int: [(chunk: Chunk, stroke: Int, sample: Int, strokes: [Stroke])]] = [:]
        for chunk in continuations {
            var (place, decoder) = try open(chunk, in: store, limits: limits, held: &held)
            guard case .continuation(let number, let stroke, let sample) = place, drawings.contains(number) else {
                throw Diagnostic(.malformed, "a continuation is listed under the wrong block", at: .byte(chunk.offset))
            }
            let strokes = decoder.next()?.strokes ?? []
            later[number, default: []].append((chunk, stroke, sample, strokes))
        }

        var own = try openOwnChunk(in: store, limits: limits, held: held)
        for number in drawings {
            var drawing = own?.next() ?? Drawing()
            // Where the last continuation ended by the writer's count, which differs from ours after a gap.
            var end = (strokes: drawing.strokes.count, samples: drawing.strokes.last?.count ?? 0)
            for (chunk, stroke, sample, strokes) in later.isEmpty ? [] : later.removeValue(forKey: number) ?? [] {
                let extends =
                    sample > 0 && (stroke + 1, sample) == end && strokes.first.map(drawing.canExtendLastStroke) == true
                if !extends && (stroke, sample) != (end.strokes, 0) {
                    let gap = Diagnostic(
                        .malformed, "ink is missing inside drawing \(number + 1)", at: .byte(chunk.offset))
                    guard let reportGap else { throw gap }
                    reportGap(gap)
                }
                if extends { drawing.strokes[drawing.strokes.count - 1].samples.append(strokes[0].samples) }
                drawing.strokes += strokes.dropFirst(extends ? 1 : 0)
                if let last = strokes.last {
                    end = (stroke + strokes.count, last.count + (strokes.count == 1 ? sample : 0))
                }
            }
            try receive(number, drawing)
        }
    }

    /// Decodes and checks every value of a block without continuations, and emits a verdict for each drawing.
    func validate(in store: ByteStore, into reading: Reading) throws {
        try openOwnChunk(in: store, limits: reading.options.limits, held: 0, keepsMetadata: false)?.validate(
            into: reading)
    }

    private func openOwnChunk(in store: ByteStore, limits: Limits, held: Int, keepsMetadata: Bool = true) throws
        -> BlockDecoder?
    {
        guard let chunk else { return nil }
        var held = held
        let (place, decoder) = try open(chunk, in: store, limits: limits, held: &held, keepsMetadata: keepsMetadata)
        guard place == .drawings(drawings) else {
            throw Diagnostic(.malformed, "the index does not match a block", at: .byte(chunk.offset))
        }
        return decoder
    }

    private func open(_ chunk: Chunk, in store: ByteStore, limits: Limits, held: inout Int, keepsMetadata: Bool = true)
        throws -> (
            Piece.Place, BlockDecoder
        )
    {
        var reader = ByteReader(try chunk.payload(in: store, limits: limits))
        let place = try Piece.Place(of: chunk.kind, reading: &reader)
        let count = if case .drawings(let numbers) = place { numbers.count } else { 1 }
        let budget = BlockBudget(blockSize: chunk.length, held: held, limits: limits)
        let decoder = try chunk.placingErrors {
            try BlockDecoder(
                reader.rest, drawingCount: count, budget: budget, limits: limits, keepsMetadata: keepsMetadata)
        }
        held += decoder.budget.spent
        return (place, decoder)
    }
}

extension Chunk {
    fileprivate func placingErrors<Value>(_ body: () throws -> Value) throws -> Value {
        do { return try body() } catch var problem as Diagnostic {
            // The checksum held, so the block is not cut but wrong.
            if problem.code == .truncated { problem.code = .malformed }
            problem.place.byte = offset
            throw problem
        }
    }
}

extension Drawing {
    fileprivate func canExtendLastStroke(with stroke: Stroke) -> Bool {
        strokes.last?.samples.hasSameChannels(as: stroke.samples) == true
    }
}

extension Samples {
    /// Adds samples that have the same channels.
    fileprivate mutating func append(_ more: Samples) {
        x += more.x
        y += more.y
        t? += more.t ?? []
        width? += more.width ?? []
        for index in otherColumns.indices { otherColumns[index].values += more.otherColumns[index].values }
    }
}
