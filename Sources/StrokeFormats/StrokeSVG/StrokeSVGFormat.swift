/// A picture that also carries all its data.
package struct StrokeSVGFormat {
    static let namespace: StaticString = "urn:strokekit:svg"

    func match(_ probe: Probe) -> FormatMatch { .no }
}
