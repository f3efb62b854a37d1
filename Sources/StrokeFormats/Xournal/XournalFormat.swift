/// Notebooks of Xournal++ and of the original Xournal: XML that is plain, in gzip or in a zip archive.
package struct XournalFormat: ReadableFormat, WritableFormat {
    package let name = "xopp"
    package let summary = "Xournal++ and Xournal notebook"
    package let fileExtensions = ["xopp", "xoj"]
    package let holdsManyDrawings = true
    package let isBinary = true
    package let decodesPartsInParallel = false
    /// Many of these are held in part, and the writer reports the rest.
    package let holds: Features = [
        .varyingWidth, .color, .brushWidth, .tools, .lineStyles, .curves, .shapes, .layers, .canvas, .units,
        .background, .fileMetadata, .drawingMetadata,
    ]

    static let unitsPerInch = 72.0
    /// The app ignores a colour's own alpha, and multiplies a highlighter in at 47%.
    static let highlighterAlpha: UInt8 = 120
    static let dashes: [String: [Double]] = [
        "plain": [], "dash": [6, 3], "dashdot": [6, 3, 0.5, 3], "dot": [0.5, 3],
    ]

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch {
        if probe.xmlRoot == "xournal" || probe.xmlRoot == "MrWriter" { return .certain }
        let names = ZipArchive.names(inHead: probe.head)
        return names.contains("META-INF/version") || names.contains("mimetype") && probe.contains("application/xournal")
            ? .certain : .no
    }

    /// Hands over each page as soon as it is parsed, so that other cores can draw it meanwhile.
    package func split(_ input: Input, options: ReadOptions, into receive: (@escaping FilePart) throws -> Void) throws {
        var (xml, damage) = (try input.readToEnd(within: options.limits), Diagnostic?.none)
        if xml.starts(with: ZipArchive.magic) {
            let archive = try ZipArchive(xml, limits: options.limits, salvages: options.repairs)
            guard let content = try archive.contents(of: "content.xml") else {
                throw archive.damage ?? Diagnostic(.missingField, "the archive has no \"content.xml\"")
            }
            (xml, damage) = (content, archive.damage)
        }
        try withoutActuallyEscaping(receive) { try XournalReader.read(xml, options: options, into: $0) }
        if let damage { throw damage }
    }

    package func makeWriter(for writing: Writing) -> any DrawingWriter { XournalWriter(writing) }
}
