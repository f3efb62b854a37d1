/// The native format as one JSON document.
package struct JSONFormat: ReadableFormat, WritableFormat {
    package let name = "json"
    package let summary = "StrokeKit JSON"
    package let fileExtensions = ["stroke.json", "json"]
    package let holds = Features.all
    package let holdsManyDrawings = true

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch { probe.hasTextAfterJSON ? .no : Self.matchFirstValue(probe) }

    static func matchFirstValue(_ probe: Probe) -> FormatMatch {
        if probe.json?["format"] == "stroke" { return .certain }
        // Other writers may put the header after the drawings, beyond the probe.
        guard probe.json?["format"] == nil, let drawings = probe.json?["drawings"]?.array else { return .no }
        return drawings.contains { $0["strokes"] != nil } || !probe.isWholeFile ? .plausible : .no
    }

    package func split(_ input: Input, options: ReadOptions, into receive: (@escaping FilePart) throws -> Void) throws {
        let store = try input.makeStore()
        let outline = store.count > Probe.size ? try DocumentOutline(store) : nil
        if outline?.hasTextAfter == true {
            return try JSONLinesFormat().split(Input(store), options: options, into: receive)
        }
        guard let outline, let hole = outline.drawings, outline.runs.count > 1 else {
            try options.limits.check(\.bytes, store.count)
            return try receive { try Self.read(store.read(at: 0, count: store.count), into: $0) }
        }
        let header = try Self.readHeader(of: store, around: hole, limits: options.limits)
        for run in outline.runs {
            try options.limits.check(\.bytes, run.bytes.count, at: .byte(run.bytes.lowerBound))
            try receive { reading in
                reading.header = header
                try Self.read(run, of: store, into: reading)
            }
        }
        guard hole.upperBound < store.count else {
            throw Diagnostic(.truncated, "the JSON ends inside \"drawings\"", at: .byte(store.count))
        }
    }

    /// Reads a document that is in memory.
    package static func read(_ bytes: [UInt8], into reading: Reading) throws {
        try JSONReader.reading(bytes[...], limits: reading.options.limits) { try readDocument(&$0, into: reading) }
    }

    static func readDocument(_ reader: inout JSONReader, into reading: Reading) throws {
        var (model, drawings) = (ModelReader(), [Drawing?]())
        do {
            try model.readDocument(&reader, into: &drawings, header: &reading.header)
        } catch let problem as Diagnostic where problem.code == .truncated || problem.code == .malformed {
            if reading.options.repairs { try reading.emit(drawings, problems: model.problems) }
            throw problem
        }
        try reading.emit(drawings, problems: model.problems)
    }

    /// Parses the text before and after the drawings as a document without any.
    private static func readHeader(of store: ByteStore, around hole: Range<Int>, limits: Limits) throws -> Header {
        try limits.check(\.bytes, store.count - hole.count)
        let rest = try store.read(at: hole.upperBound, count: store.count)
        let text = try store.read(at: 0, count: hole.lowerBound) + (rest.isEmpty ? Array("]}".utf8) : rest)
        var (model, drawings, header) = (ModelReader(), [Drawing?](), Header())
        do {
            try JSONReader.reading(text[...], origin: .byte(0), limits: limits) {
                try model.readDocument(&$0, into: &drawings, header: &header)
            }
        } catch var problem as Diagnostic {
            // The cut is reported after the drawings, and it may have taken the header with it.
            if rest.isEmpty && problem.code == .missingField { return header }
            problem.place.byte = problem.place.byte.map { $0 < hole.lowerBound ? $0 : $0 + hole.count }
            throw problem
        }
        return header
    }

    private static func read(_ run: DocumentOutline.Run, of store: ByteStore, into reading: Reading) throws {
        let bytes = try store.read(at: run.bytes.lowerBound, count: run.bytes.count)
        var (model, drawings) = (ModelReader(), [Drawing?]())
        try JSONReader.reading(bytes[...], origin: .byte(run.bytes.lowerBound), limits: reading.options.limits) {
            repeat {
                drawings.append(try model.readDrawing(&$0, at: run.firstIndex + drawings.count))
                $0.scanner.skipWhitespace()
            } while $0.scanner.skip(",")
        }
        try reading.emit(drawings, problems: model.problems)
    }

    package func makeWriter(for writing: Writing) throws -> any DrawingWriter {
        var opening = ByteBuffer()
        opening.append(jsonOpening: writing.header)
        try writing.write(opening.bytes)
        return Writer(writing: writing)
    }

    private struct Writer: DrawingWriter {
        let writing: Writing
        var hasDrawings = false

        mutating func write(_ drawings: [Drawing]) throws {
            let follows = hasDrawings
            hasDrawings = hasDrawings || !drawings.isEmpty
            try writing.write(encoding: {
                var buffer = ByteBuffer()
                for (index, drawing) in drawings.enumerated() {
                    buffer.append(follows || index > 0 ? ",\n" : "\n")
                    buffer.append(json: drawing)
                }
                return buffer.bytes
            })
        }

        func finish() throws { try writing.write(Array("\n]}\n".utf8)) }
    }
}

extension Reading {
    fileprivate func emit(_ drawings: [Drawing?], problems: [Diagnostic]) throws {
        problems.forEach(report)
        for drawing in drawings {
            if let drawing { try emit(drawing) } else { skip(1) }
        }
    }
}
