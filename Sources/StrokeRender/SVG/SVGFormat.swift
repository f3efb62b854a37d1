/// Plain SVG pictures, which hold only what can be seen.
package struct SVGFormat: WritableFormat {
    package let name = "svg"
    package let summary = "SVG picture"
    package let fileExtensions = ["svg"]
    package let holds = Features.visible
    package let holdsManyDrawings = false
    package let isPicture = true

    package init() {}

    package func makeWriter(for writing: Writing) throws -> any DrawingWriter {
        try PictureWriter(for: writing, target: .svg) { picture in
            switch picture {
            case .drawing(let list): list.svg()
            case .sheet(let sheet): sheet.svg()
            }
        }
    }
}

extension Drawing {
    /// Returns the drawing as an SVG document.
    ///
    /// - Throws: A `Diagnostic` if a stroke is ragged or not finite, or if the options make no sense.
    public func svg(_ options: PictureOptions = PictureOptions()) throws -> String {
        try validate()
        return String(decoding: try DisplayList(validated: self, options: options, for: .svg).svg(), as: UTF8.self)
    }
}
