extension Transform {
    /// Parses a transform list that stands outside any picture, such as `rotate(90) scale(2)`.
    package init?(svg text: String) {
        let parsed = TextScanner.scanning(text) { Transform(svg: XMLText($0.bytes), lengths: .init(), extent: .zero) }
        guard let parsed else { return nil }
        self = parsed
    }
}
