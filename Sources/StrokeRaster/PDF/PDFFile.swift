/// One PDF file on its way out, page by page.
final class PDFFile: DrawingWriter {
    /// Collects what cairo writes.
    private final class Output {
        var bytes: [UInt8] = []
    }

    private static let pointsPerPixel = 72.0 / 96
    /// About 50 metres, in pixels.
    private static let longestSide = 200_000.0

    private let writing: Writing
    private let output = Output()
    private let surface: Surface
    private var pageCount = 0

    init(for writing: Writing, cairo: Cairo) throws {
        self.writing = writing
        let append: Cairo.WriteCallback = { output, bytes, count in
            Unmanaged<Output>.fromOpaque(output).takeUnretainedValue().bytes += UnsafeBufferPointer(
                start: bytes, count: Int(count))
            return 0
        }
        surface = try Surface(cairo.pdfSurface(append, Unmanaged.passUnretained(output).toOpaque(), 1, 1), cairo: cairo)
        // Without a creation date the same ink gives the same bytes.
        let creationDate: Int32 = 5
        cairo.setPDFMetadata(surface.handle, creationDate, "")
    }

    /// An abandoned file must write its last bytes while `output` is still there.
    deinit { surface.cairo.finishSurface(surface.handle) }

    func write(_ drawings: [Drawing]) throws {
        for drawing in drawings {
            let list = try DisplayList(validated: drawing, options: writing.options.picture, for: .pdf)
            writing.report(list.diagnostics)
            try addPage(.drawing(list))
        }
        try writing.write(output.bytes)
        output.bytes = []
    }

    func finish() throws {
        if pageCount == 0 { try write([Drawing()]) }
        try writing.write(close())
    }

    func addPage(_ picture: PictureWriter.Picture) throws {
        guard max(picture.size.width, picture.size.height) <= Self.longestSide else {
            throw Diagnostic(.limitExceeded, "a PDF page is over 50 metres long; ask for a smaller --width or --height")
        }
        let (cairo, scale) = (surface.cairo, Self.pointsPerPixel)
        cairo.setPageSize(surface.handle, picture.size.width * scale, picture.size.height * scale)
        let canvas = Canvas(on: surface, limits: writing.options.limits)
        cairo.scale(canvas.context, scale, scale)
        try canvas.draw(picture)
        cairo.showPage(canvas.context)
        try cairo.check(cairo.status(canvas.context))
        if canvas.hasEmbeddedBitmaps { writing.reportLoss("layers with blur or saturation become pixels in PDF") }
        pageCount += 1
    }

    /// Ends the file, and returns the bytes that have not been handed on.
    func close() throws -> [UInt8] {
        surface.cairo.finishSurface(surface.handle)
        try surface.cairo.check(surface.cairo.surfaceStatus(surface.handle))
        return output.bytes
    }
}
