/// Plain SVG pictures, which hold only what can be seen.
package struct SVGFormat: SingleDrawingFormat {
    package let name = "svg"
    package let summary = "SVG picture"
    package let fileExtensions = ["svg"]
    package let holds = Features.visible
    package let isPicture = true

    package init() {}

    package func encode(_ drawing: Drawing, for writing: Writing) throws -> [UInt8] {
        let list = try DisplayList(validated: drawing, options: writing.options.picture, for: .svg)
        writing.report(list.diagnostics)
        return list.svg()
    }
}

extension Drawing {
    /// Returns the drawing as an SVG document.
    ///
    /// - Throws: A ``Diagnostic`` if a stroke is ragged or not finite, or if the options make no sense.
    public func svg(_ options: PictureOptions = PictureOptions()) throws -> String {
        try validate()
        return String(decoding: try DisplayList(validated: self, options: options, for: .svg).svg(), as: UTF8.self)
    }
}

extension Writing {
    /// Passes on the warnings and losses of a display list.
    package func report(_ diagnostics: [Diagnostic]) {
        for diagnostic in diagnostics {
            diagnostic.severity == .loss ? reportLoss(diagnostic.message) : warn(diagnostic.code, diagnostic.message)
        }
    }
}
