/// The native binary format: compact, checksummed, indexed and appendable.
package struct BinaryFormat: ReadableFormat, WritableFormat {
    package let name = "stroke"
    package let summary = "StrokeKit binary"
    package let fileExtensions = ["stroke"]
    package let holds = Features.all
    package let holdsManyDrawings = true
    package let isBinary = true

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch {
        if probe.head.starts(with: Chunk.magic.prefix(4)) { return .certain }
        // A file with a damaged start is still ours, and can be repaired.
        let hasHeader = (4..<12).contains { Chunk(header: probe.head.dropFirst($0), at: $0)?.kind == .header }
        return hasHeader || Chunk.magic.starts(with: probe.head) ? .plausible : .no
    }

    package func split(_ input: Input, options: ReadOptions, into receive: (@escaping FilePart) throws -> Void) throws {
        let (store, limits) = (try input.makeStore(), options.limits)
        let isPartial = !options.repairs && (options.demand == .summary || options.selection != nil)
        if isPartial, let (index, header) = try FileIndex.find(in: store, limits: limits) {
            guard let selection = options.selection else {
                return try receive { [summary = index.summary] in $0.summary = summary }
            }
            return try hand(index.blocks(for: selection, in: store), of: store, header: header, to: receive)
        }

        let layout = try FileLayout(store, limits: limits, salvages: options.repairs)
        if !options.repairs {
            if let problem = layout.problems.first { throw problem }
            for chunk in layout.skippable { _ = try chunk.payload(in: store, limits: limits) }
            if !layout.skippable.isEmpty,
                try FileIndex.find(in: store, limits: limits)?.index.matches(layout.blocks) == false
            {
                throw Diagnostic(.malformed, "the index does not match the blocks; \(Chunk.repairHint)")
            }
        }
        let wanted = layout.blocks.filter { block in
            options.selection.map { !$0.ids.isEmpty || $0.overlaps(block.drawings) } != false
        }
        try hand(wanted, of: store, header: layout.header ?? Header(), to: receive)
        guard !layout.problems.isEmpty else { return }
        try receive { [problems = layout.problems] in problems.forEach($0.report) }
    }

    private func hand(
        _ blocks: [FileLayout.Block], of store: ByteStore, header: Header,
        to receive: (@escaping FilePart) throws -> Void
    ) throws {
        if blocks.isEmpty { try receive { $0.header = header } }
        var (group, size, position) = (ArraySlice<FileLayout.Block>(), 0, 0)
        for (index, block) in blocks.enumerated() {
            // An appended file may have very many tiny blocks.
            group = blocks[index - group.count...index]
            size += block.chunk?.length ?? 0
            guard size >= 4096 || !block.continuations.isEmpty || index == blocks.count - 1 else { continue }
            try receive { [group, position] reading in
                reading.header = header
                for block in group {
                    if reading.deliverVerdict != nil && block.continuations.isEmpty && !reading.options.repairs {
                        reading.skip(block.drawings.lowerBound - position - reading.position)
                        try block.validate(in: store, into: reading)
                        continue
                    }
                    let reportGap = reading.options.repairs ? reading.report : nil
                    do {
                        try block.decode(from: store, limits: reading.options.limits, reportGap: reportGap) {
                            number, drawing in
                            reading.skip(number - position - reading.position)
                            try reading.emit(drawing)
                        }
                    } catch let problem as Diagnostic where reading.options.repairs {
                        reading.report(problem)
                    }
                }
                reading.skip(block.drawings.upperBound - position - reading.position)
            }
            (group, size, position) = ([], 0, block.drawings.upperBound)
        }
    }

    package func makeWriter(for writing: Writing) throws -> any DrawingWriter { try BinaryWriter(writing) }
}
