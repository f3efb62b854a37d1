/// Vector PDF, with a page for each drawing at its true size.
package struct PDFFormat: WritableFormat {
    package let name = "pdf"
    package let summary = "PDF, a page for each drawing"
    package let fileExtensions = ["pdf"]
    package let holds = Features.visible
    package let holdsManyDrawings = true
    package let isPicture = true
    package let isBinary = true

    package init() {}

    package func makeWriter(for writing: Writing) throws -> any DrawingWriter {
        try writing.options.picture.validate()
        let file = try PDFFile(for: writing, cairo: Cairo.shared.get())
        if writing.options.picture.animates { writing.reportLoss("only SVG can be animated") }
        guard writing.options.picture.isSheet else { return file }
        return try PictureWriter(for: writing, target: .pdf) { sheet in
            try file.addPage(sheet)
            return try file.close()
        }
    }
}
