/// Packs drawings into the body of a block, which depends on nothing outside itself.
struct BlockEncoder {
    /// A stroke's fields and channels, which a block stores once however many strokes share them.
    private struct Style {
        var number: Int
        var channels: [Int]
        var cost: Int
    }

    private var styles: [[UInt8]: Style] = [:]
    private var ids: [String] = []
    private var styleText: [UInt8] = []
    private var channelNumbers: [Channel: Int] = [.x: 0, .y: 1]
    private var channels = [ChannelValues(), ChannelValues()]
    private var (styleCodes, lengths) = ([UInt64](), [UInt64]())
    private var cost = 0

    /// Appends the body to `buffer`, which holds the start of the same block.
    static func append(_ drawings: [Drawing], to buffer: inout ByteBuffer) {
        var encoder = BlockEncoder()
        encoder.take(drawings)
        var text = ByteBuffer()
        text.append("[[")
        text.append(bytes: encoder.styleText)
        text.append("],[")
        for index in drawings.indices {
            if index > 0 { text.append(",") }
            text.append(json: drawings[index].json)
        }
        text.append("]")
        if !encoder.ids.isEmpty {
            text.append(",")
            text.append(json: encoder.ids.json)
        }
        text.append("]")

        buffer.append(compressing: text.bytes)
        buffer.append(stream: drawings.map { UInt64($0.strokes.count) })
        buffer.append(stream: encoder.styleCodes)
        buffer.append(stream: encoder.lengths)
        for channel in encoder.channels where !channel.values.isEmpty { ChannelEncoder.append(channel, to: &buffer) }
        let cost = encoder.cost + text.count + drawings.count * BlockBudget.drawingCost
        while buffer.count * BlockBudget.expansion < cost { buffer.append(byte: 0) }
    }

    private mutating func take(_ drawings: [Drawing]) {
        let total = drawings.reduce(0) { $0 + $1.sampleCount }
        for index in channels.indices { channels[index].values.reserveCapacity(total) }
        var (last, style) = (Stroke(), Style(number: -1, channels: [], cost: 0))
        for number in drawings.indices {
            drawings[number].strokes.withUnsafeBufferPointer { strokes in
                for index in strokes.indices {
                    if style.number >= 0 && strokes[index].hasSameFieldsApartFromID(as: last)
                        && strokes[index].samples.hasSameChannels(as: last.samples)
                    {
                        styleCodes.append(0)
                    } else {
                        (last, style) = (strokes[index], self.style(of: strokes[index]))
                    }
                    take(strokes[index], style: style, inDrawing: number)
                }
            }
        }
    }

    @inline(never)
    private mutating func take(_ stroke: borrowing Stroke, style: borrowing Style, inDrawing number: Int) {
        if let id = stroke.id { ids.append(id) }
        lengths.append(UInt64(stroke.count))
        cost += style.cost + style.channels.count * stroke.count * BlockBudget.valueCost
        var position = 0
        let numbers = style.channels
        stroke.samples.forEachColumn { _, values in
            channels[numbers[position]].append(values, ofDrawing: number)
            position += 1
        }
    }

    private mutating func style(of stroke: Stroke) -> Style {
        let names = stroke.samples.channels
        var fields = stroke.fields()
        var text = ByteBuffer(capacity: 256)
        // Ids are listed apart, or no two strokes that have them could share a style.
        if stroke.id != nil { fields["id"] = true }
        if names.count > 2 { fields.append("samples", .array(names.dropFirst(2).map { .string($0.name) })) }
        text.append(json: .object(fields))
        let key = text.bytes
        if let known = styles[key] {
            styleCodes.append(UInt64(known.number + 2))
            return known
        }
        for name in names where channelNumbers[name] == nil {
            channelNumbers[name] = channels.count
            channels.append(ChannelValues())
            if channels.count <= 4 { channels[channels.count - 1].values.reserveCapacity(channels[0].values.capacity) }
        }
        let style = Style(
            number: styles.count, channels: names.compactMap { channelNumbers[$0] },
            cost: BlockBudget.strokeCost(textLength: key.count, channelCount: names.count))
        if !styles.isEmpty { styleText.append(UInt8(ascii: ",")) }
        styleText += key
        styles[key] = style
        styleCodes.append(1)
        return style
    }
}

extension Samples {
    func hasSameChannels(as other: Samples) -> Bool {
        guard (t == nil) == (other.t == nil), (width == nil) == (other.width == nil),
            otherColumns.count == other.otherColumns.count
        else { return false }
        return otherColumns.indices.allSatisfy {
            otherColumns[$0].channel.name.isIdentical(inBytesTo: other.otherColumns[$0].channel.name)
        }
    }
}
