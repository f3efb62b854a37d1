/// What another format adds to an SVG picture. Write each attribute with a space before it.
///
/// The closures are called in the order in which they are declared.
package struct SVGExtras {
    /// Adds attributes to the root element.
    package var rootAttributes: (inout ByteBuffer) throws -> Void = { _ in }
    /// Adds attributes to the one outermost element of a visible stroke.
    ///
    /// The range holds the indices of the stroke and of the contours that continue it, which share its element.
    package var strokeAttributes: (Range<Int>, inout ByteBuffer) throws -> Void = { _, _ in }
    /// Adds content at the end of the root element. Strokes that were in no range by then have no element.
    package var content: (inout ByteBuffer) throws -> Void = { _ in }

    package init() {}
}

extension DisplayList {
    /// Returns the SVG file for a list that was made for `.svg`.
    package func svg() -> [UInt8] {
        var encoder = SVGEncoder(items)
        encoder.openRoot(self)
        encoder.appendContent(self) { _, _ in }
        return encoder.closeRoot()
    }

    /// Returns the SVG file with additions.
    package func svg(adding extras: SVGExtras) throws -> [UInt8] {
        var encoder = SVGEncoder(items)
        encoder.openRoot(self)
        try extras.rootAttributes(&encoder.out)
        try encoder.appendContent(self, annotate: extras.strokeAttributes)
        try extras.content(&encoder.out)
        return encoder.closeRoot()
    }
}
