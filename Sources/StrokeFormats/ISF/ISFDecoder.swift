/// Follows the tagged items of an ISF stream.
struct ISFDecoder {
    /// Entries from which a later item selects the one for the strokes that follow.
    private struct Table<Entry> {
        var entries: [Entry] = []
        var selection: UInt64 = 0

        var current: Entry? { selection < entries.count ? entries[Int(selection)] : nil }
        var isDangling: Bool { current == nil && selection > 0 }
    }

    /// Positions and widths are in hundredths of a millimetre.
    private(set) var drawing = Drawing(unitsPerInch: 2540)
    /// The length that the stream states for itself, with its header.
    private(set) var byteCount = 0

    private let reading: Reading
    private var brushes = Table<Brush>()
    private var descriptors = Table<ISFDescriptor>()
    private var transforms = Table<Transform>()
    private var metrics = Table<ISFMetrics>()
    private var customTagCount: UInt64 = 0
    private var sampleCount = 0

    init(reading: Reading) { self.reading = reading }

    mutating func read(_ bytes: [UInt8]) throws {
        var whole = ByteReader(bytes)
        guard try whole.readVarint() == 0 else { throw whole.error(.unsupportedVersion, "only ISF version 0 is known") }
        let length = try whole.readVarint()
        var reader = ByteReader(whole.rest.prefix(Int(clamping: length)))
        while !reader.isAtEnd { try readItem(&reader) }
        try whole.skip(byteCount: length)
        byteCount = whole.offset
    }

    private mutating func readItem(_ reader: inout ByteReader) throws {
        let tag = try reader.readVarint()
        func block(_ reader: inout ByteReader) throws -> ByteReader {
            try reader.reader(byteCount: try reader.readVarint())
        }
        /// A table has an even tag, and the next tag stands for a single block.
        func table<Entry>(_ entry: (ByteReader) throws -> Entry) throws -> [Entry] {
            var (table, entries) = (try block(&reader), [Entry]())
            guard tag % 2 == 0 else { return [try entry(table)] }
            while !table.isAtEnd { entries.append(try entry(try block(&table))) }
            return entries
        }
        switch tag {
        case 0: for _ in 0..<4 { _ = try reader.readVarint() }
        case 1: customTagCount = UInt64(try block(&reader).remainingCount / 16)
        case 2, 3: brushes.entries = try table { [reading] in try Brush(isf: $0, for: reading) }
        case 4, 5: descriptors.entries = try table(ISFDescriptor.init)
        case 24, 25: metrics.entries = try table(ISFMetrics.init)
        case 9: brushes.selection = try reader.readVarint()
        case 13: descriptors.selection = try reader.readVarint()
        case 23: transforms.selection = try reader.readVarint()
        case 26: metrics.selection = try reader.readVarint()
        case 10: try readStroke(try block(&reader))
        case 15:
            var table = try block(&reader)
            transforms.entries = []
            while !table.isAtEnd {
                transforms.entries.append(try Transform(isfTag: try table.readVarint(), from: &table))
            }
        case Transform.isfTags: transforms.entries = [try Transform(isfTag: tag, from: &reader)]
        // The transforms in double precision repeat those that every reader knows.
        case 14, 28...31: _ = try block(&reader)
        case ISFProperty.predefined, ISFProperty.firstCustom..<ISFProperty.firstCustom + customTagCount:
            reading.leftOut("custom properties")
            try ISFProperty.skip(tag, in: &reader)
        case 32..<50:
            reading.leftOut("items with the unknown tag \(tag)")
            _ = try block(&reader)
        default: throw reader.error(.malformed, "the tag \(tag) has no meaning here")
        }
    }

    private mutating func readStroke(_ block: ByteReader) throws {
        var block = block
        let stated = try block.readVarint()
        // A value takes at least one bit.
        _ = try block.checkedCount(stated / 8)
        let count = Int(stated)
        guard count > 0 else { return }
        sampleCount += count
        try reading.options.limits.check(\.samples, sampleCount)
        if brushes.isDangling || descriptors.isDangling || transforms.isDangling || metrics.isDangling {
            reading.warn(.danglingReference, "a stroke selects a table entry that does not exist, so defaults apply")
        }
        let descriptor = descriptors.current ?? ISFDescriptor()
        var stroke = Stroke(brush: brushes.current ?? .isfDefault)
        for channel in descriptor.channels {
            stroke.samples[channel] = inDrawingRange(try block.readISFColumn(count: count), of: channel)
        }
        if descriptor.buttonCount > 0 {
            reading.leftOut("button states")
        } else if !block.isAtEnd {
            reading.leftOut("custom properties")
        }
        stroke.samples.place(by: transforms.current ?? .identity, rounding: \.singlePrecision)
        drawing.strokes.append(stroke)
    }

    /// Records a channel's range, or converts the values to the range that an earlier device had.
    private mutating func inDrawingRange(_ values: [Double], of channel: Channel) -> [Double] {
        guard ![.x, .y, .t].contains(channel), let range = (metrics.current ?? ISFMetrics())[channel] else {
            return values
        }
        guard let first = drawing.channels[channel] else {
            drawing.channels[channel] = range
            return values
        }
        let (wanted, own) = channel == .pressure ? (first.maximum, range.maximum) : (first.resolution, range.resolution)
        guard let wanted, let own, own > 0 else { return values }
        return values.scaled(by: wanted / own)
    }
}
