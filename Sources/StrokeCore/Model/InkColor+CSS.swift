extension InkColor {
    /// Creates a colour from `#rrggbb` or `#rrggbbaa`.
    public init?(css text: String) {
        let digits = text.dropFirst()
        guard text.hasPrefix("#"), [6, 8].contains(digits.utf8.count), digits.allSatisfy(\.isHexDigit),
            let value = UInt32(digits, radix: 16)
        else { return nil }
        self = digits.count == 6 ? InkColor(rgb: value) : InkColor(rgb: value >> 8, alpha: UInt8(value & 255))
    }
}
