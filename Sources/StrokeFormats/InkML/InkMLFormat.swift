/// The W3C's Ink Markup Language, as data sets, Microsoft Office and Wacom write it.
package struct InkMLFormat: WholeFileFormat, SingleDrawingFormat {
    static let namespace = "http://www.w3.org/2003/InkML"

    package let name = "inkml"
    package let summary = "W3C InkML"
    package let fileExtensions = ["inkml"]
    package let holds: Features = [
        .time, .timingMark, .pressure, .varyingWidth, .varyingOpacity, .otherChannels, .channelRanges, .color,
        .brushWidth, .tools, .erasers, .lineStyles, .curves, .groups, .units, .drawingIDs, .strokeIDs,
        .drawingMetadata, .strokeMetadata,
    ]

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch {
        guard let root = probe.xmlRoot, root != "svg", root != "html" else { return .no }
        if root == "ink" { return .certain }
        // Wacom's digital paper and some apps wrap the ink in an element of their own.
        let hasInk = probe.contains(Self.namespace) && [":ink>", ":ink ", "<ink "].contains(where: probe.contains)
        return hasInk ? .plausible : .no
    }

    package func read(_ bytes: [UInt8], into reading: Reading) throws {
        let reader = InkMLReader(reading, byteCount: bytes.count)
        try reading.salvaging {
            try XMLReader.read(bytes, limits: reading.options.limits, into: reader)
        } then: { _ in
            try reader.finish()
        }
    }

    package func encode(_ drawing: Drawing, for writing: Writing) throws -> [UInt8] {
        var writer = InkMLWriter(drawing, writing: writing)
        return writer.encode()
    }
}
