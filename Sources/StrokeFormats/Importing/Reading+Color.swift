extension Reading {
    /// Parses a CSS colour, and falls back on black with a warning.
    func color(css text: String) -> InkColor {
        if let color = InkColor(css: text) { return color }
        warn(.unknownValue, "the colour \(text.quoted) is drawn as black")
        return .black
    }
}
