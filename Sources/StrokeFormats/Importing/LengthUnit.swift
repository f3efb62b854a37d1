enum LengthUnit {
    /// How many of the named unit make an inch.
    static func perInch(_ name: String?) -> Double? {
        switch name {
        case "m": 0.0254
        case "cm": 2.54
        case "mm": 25.4
        case "in": 1
        case "pt": 72
        case "pc": 6
        case "px": 96
        case "himetric": 2540
        default: nil
        }
    }
}
