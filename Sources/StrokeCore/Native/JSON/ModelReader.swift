/// Reads the model from native JSON. A stroke or drawing with a wrong value is noted and passed over.
package struct ModelReader {
    /// The wrong values so far. Broken JSON is thrown instead, because nothing after it can be trusted.
    package private(set) var problems: [Diagnostic] = []
    /// The last stroke's members other than its samples, and where their values stand in the text.
    private var lastMembers: [(key: String, range: Range<Int>, value: JSONValue)] = []
    private var lastStroke = Stroke()

    /// Makes a reader for one text.
    package init() {}

    /// Reads a document. A drawing with problems is `nil`.
    package mutating func readDocument(
        _ reader: inout JSONReader, into drawings: inout [Drawing?], header: inout Header
    ) throws {
        var (fields, hasDrawings) = (JSONObject(), false)
        do {
            try reader.readObject { reader, key in
                guard key == "drawings" else { return fields.append(key, try reader.readValue()) }
                guard !hasDrawings else { throw reader.error(.invalidValue, "the key \"drawings\" is repeated") }
                hasDrawings = true
                try reader.readArray { drawings.append(try readDrawing(&$0, at: drawings.count)) }
            }
        } catch {
            // A newer version explains whatever else went wrong.
            do { header = try Header(documentFields: fields) } catch let newer as Diagnostic {
                if newer.code == .unsupportedVersion || newer.code == .unsupportedFeature { throw newer }
            }
            throw error
        }
        header = try Header(documentFields: fields)
        guard hasDrawings else { throw Diagnostic.missing("drawings") }
    }

    package mutating func readDrawing(_ reader: inout JSONReader, at index: Int) throws -> Drawing? {
        let known = problems.count
        let drawing = try noting(&reader, at: "drawings[\(index)]") { this, reader in
            var (fields, strokes) = (JSONObject(), [Stroke]?.none)
            try reader.readObject { reader, key in
                guard key == "strokes" else { return fields.append(key, try reader.readValue()) }
                guard strokes == nil else { throw Diagnostic(.invalidValue, "the key \"strokes\" is repeated") }
                strokes = []
                var count = 0
                try reader.readArray { reader in
                    let path = { [count] in "drawings[\(index)].strokes[\(count)]" }
                    if let stroke = try this.noting(&reader, at: path(), { try $0.readStroke(&$1) }) {
                        strokes?.append(stroke)
                    }
                    count += 1
                }
            }
            guard let strokes else { throw Diagnostic.missing("strokes") }
            var drawing = try Drawing(fields: fields)
            drawing.strokes = strokes
            return drawing
        }
        return problems.count == known ? drawing : nil
    }

    package mutating func readStroke(_ reader: inout JSONReader) throws -> Stroke {
        var (samples, count) = (Samples?.none, 0)
        var (members, isRepeat) = (lastMembers, true)
        try reader.readObject { reader, key in
            guard key != "samples" else { return samples = try Self.readSamples(&reader) }
            defer { count += 1 }
            // Neighbouring strokes mostly differ in their samples alone.
            if isRepeat, count < members.count, members[count].key.isIdentical(inBytesTo: key),
                reader.skipRepeat(of: members[count].range)
            {
                return
            }
            if isRepeat { members.removeSubrange(count...) }
            isRepeat = false
            let start = reader.position
            let value = try reader.readValue()
            members.append((key, start..<reader.position, value))
        }
        guard let samples else { throw Diagnostic.missing("samples") }
        if !isRepeat || count < members.count {
            members.removeSubrange(count...)
            lastStroke = try Stroke(fields: JSONObject(members.map { ($0.key, $0.value) }))
            lastMembers = members
        }
        var stroke = lastStroke
        stroke.samples = samples
        return stroke
    }

    private static func readSamples(_ reader: inout JSONReader) throws -> Samples {
        var (x, y, samples, others) = ([Double]?.none, [Double]?.none, Samples(), [Column]())
        try reader.readObject { reader, key in
            do {
                switch Channel(key) {
                case .x: x = try reader.readDoubles()
                case .y: y = try reader.readDoubles()
                case _ where try reader.skipNull(): break
                case .t: samples.t = try reader.readDoubles()
                case .width: samples.width = try reader.readDoubles()
                case let channel: others.append(Column(channel, try reader.readDoubles()))
                }
            } catch {
                throw Diagnostic(error).inside("samples.\(key)")
            }
        }
        guard let x, let y else { throw Diagnostic.missing(x == nil ? "x" : "y").inside("samples") }
        (samples.x, samples.y) = (x, y)
        if !others.isEmpty { samples.otherColumns = Samples(columns: others).otherColumns }
        return samples
    }

    /// Runs `read`. If it fails on a value that is still well-formed JSON, notes why and moves past the value.
    private mutating func noting<Value>(
        _ reader: inout JSONReader, at path: @autoclosure () -> String,
        _ read: (inout ModelReader, inout JSONReader) throws -> Value
    ) throws -> Value? {
        let start = reader.position
        do {
            return try read(&self, &reader)
        } catch let problem as Diagnostic {
            let placed = problem.place.path?.hasPrefix("drawings[") == true ? problem : problem.inside(path())
            reader.position = start
            // Each problem has counted the lines before it, so their number must stay small.
            guard problems.count < 100, problem.code != .limitExceeded, (try? reader.skipValue()) != nil else {
                throw placed
            }
            problems.append(placed)
            return nil
        }
    }
}

extension JSONReader {
    /// Moves past the next value if its text is that of the earlier value in `range`.
    fileprivate mutating func skipRepeat(of range: Range<Int>) -> Bool {
        let end = position + range.count
        let follower = scanner.byte(at: end)
        guard follower == UInt8(ascii: ",") || follower == UInt8(ascii: "}") || follower.isWhitespace,
            scanner.bytes[position..<end].elementsEqual(scanner.bytes[range])
        else { return false }
        position = end
        return true
    }
}
