/// Unpacks the body of a block, one drawing at a time.
struct BlockDecoder {
    private struct Style {
        /// The stroke with all its channels, but without values.
        var stroke: Stroke
        /// The block's numbers for the channels, in the order of `Samples.channels`.
        var channels: [Int]
        var hasID: Bool
        var cost: Int
    }

    private(set) var budget: BlockBudget
    private var styles: [Style] = []
    /// The drawings without their strokes.
    private var drawings: [Drawing] = []
    private var strokeCounts: [Int] = []
    private var strokes: [(style: Int, length: Int)] = []
    /// Each channel's columns end to end, and how much of each has been handed out.
    private var (channels, positions) = ([[Double]](), [Int]())
    /// For each channel, whether its coding rules out values that are not finite.
    private var areFinite: [Bool] = []
    private var ids: [String] = []
    private var (drawingIndex, strokeIndex, idIndex) = (0, 0, 0)
    private var names: [Channel] = [.x, .y]

    init(_ body: ArraySlice<UInt8>, drawingCount: Int, budget: BlockBudget, limits: Limits, keepsMetadata: Bool) throws
    {
        self.budget = budget
        var reader = StreamReader(body)
        try self.budget.spend(UInt64(drawingCount), each: BlockBudget.drawingCost)
        drawings.reserveCapacity(drawingCount)
        try readFields(reader.readText(within: &self.budget), limits: limits, keepsMetadata: keepsMetadata)
        guard drawings.count == drawingCount else {
            throw Diagnostic(
                .malformed, "a block describes \(drawings.count) drawings, but should have \(drawingCount)")
        }

        // Strokes are paid for in full once their styles are known, so this only guards the allocation.
        var trial = self.budget
        strokeCounts = try reader.readStream(count: drawingCount).map {
            try trial.spend($0, each: BlockBudget.strokeCost(textLength: 0, channelCount: 0))
        }
        let total = strokeCounts.reduce(0, +)
        let (codes, lengths) = (try reader.readStream(count: total), try reader.readStream(count: total))
        var columnLengths = [[Int]](repeating: [], count: names.count)
        var (style, introduced, idCount) = (-1, 0, 0)
        strokes.reserveCapacity(total)
        for (code, length) in zip(codes, lengths) {
            if code == 1 { (style, introduced) = (introduced, introduced + 1) }
            if code > 1 { style = Int(clamping: code - 2) }
            guard styles.indices.contains(style) else {
                throw Diagnostic(.malformed, "a stroke's style does not exist")
            }
            try self.budget.spend(1, each: styles[style].cost)
            let count = try self.budget.spend(length, each: styles[style].channels.count * BlockBudget.valueCost)
            strokes.append((style, count))
            idCount += styles[style].hasID ? 1 : 0
            for place in styles[style].channels.indices where count > 0 {
                columnLengths[styles[style].channels[place]].append(count)
            }
        }
        guard idCount == ids.count else { throw Diagnostic(.malformed, "a block has the wrong number of stroke ids") }
        for lengths in columnLengths {
            let (values, isKnownFinite) = try reader.readChannel(lengths: lengths)
            channels.append(values)
            areFinite.append(isKnownFinite)
        }
        positions = channels.map { _ in 0 }
        guard reader.bytes.rest.allSatisfy({ $0 == 0 }) else {
            throw Diagnostic(.malformed, "a block has bytes left over")
        }
    }

    private mutating func readFields(_ text: [UInt8], limits: Limits, keepsMetadata: Bool) throws {
        // Passing over a value checks its syntax and depth, which is all that can be wrong in ASCII without escapes.
        let skipsMetadata = !keepsMetadata && text.reduce(0) { $0 | $1 | ($1 == UInt8(ascii: "\\") ? 0x80 : 0) } < 0x80
        var fields = JSONObject()
        var channelNumbers: [Channel: Int] = [.x: 0, .y: 1]
        var listCount = 0
        try JSONReader.reading(text[...], origin: .init(), limits: limits) { reader in
            try reader.readArray { reader in
                listCount += 1
                try reader.readArray { reader in
                    switch listCount {
                    case 1: styles.append(try readStyle(&reader, channelNumbers: &channelNumbers))
                    case 2:
                        fields.members.removeAll(keepingCapacity: true)
                        try reader.readObject { reader, key in
                            if try skipsMetadata && key == "metadata" && reader.peek() == .object {
                                return try reader.skipValue()
                            }
                            fields.append(key, try reader.readValue())
                        }
                        drawings.append(try Drawing(fields: fields))
                    default: ids.append(try reader.readString())
                    }
                }
            }
        }
        guard listCount == 2 || listCount == 3 else {
            throw Diagnostic(.malformed, "a block's text is not two or three lists")
        }
    }

    private mutating func readStyle(_ reader: inout JSONReader, channelNumbers: inout [Channel: Int]) throws -> Style {
        let start = reader.position
        var fields = try JSONObject(json: reader.readValue())
        let hasID = try Bool(json: fields["id"] ?? false)
        let listed = try [String](json: fields["samples"] ?? []).map { Channel($0) }
        (fields["id"], fields["samples"]) = (nil, nil)
        for name in listed where channelNumbers[name] == nil {
            channelNumbers[name] = names.count
            names.append(name)
        }
        var stroke = try Stroke(fields: fields)
        stroke.samples = Samples(columns: listed.map { Column($0, []) })
        let channels = stroke.samples.channels.compactMap { channelNumbers[$0] }
        guard channels.count == listed.count + 2 else { throw Diagnostic(.malformed, "a style repeats a channel") }
        let cost = BlockBudget.strokeCost(textLength: reader.position - start, channelCount: channels.count)
        return Style(stroke: stroke, channels: channels, hasID: hasID, cost: cost)
    }

    /// Validates the drawings where their values lie, which spares an allocation for every column.
    consuming func validate(into reading: Reading) {
        let (limits, drawings, styles, channels) = (reading.options.limits, drawings, styles, channels)
        let roles = names.map(Validator.Role.init)
        var (style, styleNumber) = (Style(stroke: Stroke(), channels: [], hasID: false, cost: 0), -1)
        for number in drawings.indices {
            var validator = Validator(for: drawings[number], limits: limits, includesWarnings: true)
            for index in strokeIndex..<strokeIndex + strokeCounts[number] {
                let length = strokes[index].length
                if strokes[index].style != styleNumber {
                    (style, styleNumber) = (styles[strokes[index].style], strokes[index].style)
                }
                validator.checkFields(of: style.stroke, sampleCount: length)
                if style.hasID {
                    validator.check(strokeID: ids[idIndex])
                    idIndex += 1
                }
                for place in style.channels.indices {
                    let channel = style.channels[place]
                    let start = positions[channel]
                    positions[channel] = start + length
                    guard !areFinite[channel] || validator.hasBounds(for: roles[channel]) else { continue }
                    channels[channel].withUnsafeBufferPointer { values in
                        let column = UnsafeBufferPointer(rebasing: values[start..<start + length])
                        validator.check(
                            column, as: roles[channel], of: names[channel], isKnownFinite: areFinite[channel])
                    }
                }
            }
            strokeIndex += strokeCounts[number]
            let problems = validator.finish(drawings[number])
            reading.emitVerdict(id: drawings[number].id, summary: validator.summary, problems: problems)
        }
    }

    mutating func next() -> Drawing? {
        guard drawingIndex < drawings.count else { return nil }
        var drawing = drawings[drawingIndex]
        let range = strokeIndex..<strokeIndex + strokeCounts[drawingIndex]
        (drawingIndex, strokeIndex) = (drawingIndex + 1, range.upperBound)
        drawing.strokes.reserveCapacity(range.count)
        for index in range {
            let (style, length) = strokes[index]
            var (stroke, place) = (styles[style].stroke, 0)
            @inline(__always) func column() -> [Double] {
                let channel = styles[style].channels[place]
                (place, positions[channel]) = (place + 1, positions[channel] + length)
                return channels[channel].column(in: positions[channel] - length..<positions[channel])
            }
            if styles[style].hasID { (stroke.id, idIndex) = (ids[idIndex], idIndex + 1) }
            stroke.samples.x = column()
            stroke.samples.y = column()
            if stroke.samples.t != nil { stroke.samples.t = column() }
            if stroke.samples.width != nil { stroke.samples.width = column() }
            for other in stroke.samples.otherColumns.indices { stroke.samples.otherColumns[other].values = column() }
            drawing.strokes.append(stroke)
        }
        return drawing
    }
}
