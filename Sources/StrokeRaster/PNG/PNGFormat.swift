/// PNG pictures: RGB on opaque paper, and RGBA otherwise.
package struct PNGFormat: WritableFormat {
    package let name = "png"
    package let summary = "PNG picture"
    package let fileExtensions = ["png"]
    package let holds = Features.visible
    package let holdsManyDrawings = false
    package let isPicture = true
    package let isBinary = true

    package init() {}

    package func makeWriter(for writing: Writing) throws -> any DrawingWriter {
        let (cairo, limits) = (try Cairo.shared.get(), writing.options.limits)
        if writing.options.picture.animates { writing.reportLoss("only SVG can be animated") }
        return try PictureWriter(for: writing, target: .pixels) { picture in
            let bitmap = try Bitmap(
                width: picture.size.width, height: picture.size.height, limits: limits, cairo: cairo)
            try Canvas(on: bitmap, limits: limits).draw(picture)
            return try bitmap.png(hasAlpha: !picture.isOpaque)
        }
    }
}
