/// A picture of the first drawing that also carries all the file's data. `Spec/stroke-svg.md` describes it.
package struct StrokeSVGFormat: WholeFileFormat, WritableFormat {
    package let name = "stroke-svg"
    package let summary = "SVG picture with all its stroke data"
    package let fileExtensions = ["stroke.svg"]
    package let holds = Features.all
    package let holdsManyDrawings = true
    package let isPicture = true

    static let namespace: StaticString = "urn:strokekit:svg"

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch {
        probe.xmlRoot == "svg" && probe.contains(Self.namespace.description) ? .certain : .no
    }

    package func read(_ bytes: [UInt8], into reading: Reading) throws {
        let (tree, damage) = try SVGTree.read(.memory(bytes), reading: reading)
        try withExtendedLifetime(tree) { try StrokeSVGReader(tree: tree, reading: reading).read() }
        if let damage { throw damage }
    }

    package func makeWriter(for writing: Writing) throws -> any DrawingWriter { StrokeSVGWriter(writing: writing) }
}
