import StrokeSystem

extension InkColor {
    /// Creates a colour from CSS text in any letter case: `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa`, a name such as
    /// `indigo` or `transparent`, or `rgb()`, `hsl()`, `hwb()`, `oklab()` or `oklch()`, with commas or without.
    public init?(css text: String) {
        var text = text
        guard let color = text.withUTF8({ InkColor(css: $0) }) else { return nil }
        self = color
    }

    package init?(css bytes: UnsafeBufferPointer<UInt8>) {
        var scanner = TextScanner(bytes)
        scanner.skipWhitespace()
        let color = scanner.skip("#") ? scanner.hexColor() : scanner.wordColor()
        scanner.skipWhitespace()
        guard let color, scanner.isAtEnd else { return nil }
        self = color
    }
}

extension TextScanner {
    /// Reads ASCII letters, and returns them in lower case.
    package mutating func lowercaseWord() -> String {
        let letters = take { $0.isLetter }
        return String(unsafeUninitializedCapacity: letters.count) { word in
            for index in letters.indices { word[index] = letters[index] | 0x20 }
            return letters.count
        }
    }

    /// Reads a CSS angle, which is in degrees unless it has a unit, and returns it in degrees.
    package mutating func degrees() -> Double? {
        guard let value = number() else { return nil }
        switch lowercaseWord() {
        case "", "deg": return value
        case "grad": return value * 0.9
        case "rad": return value * 180 / .pi
        case "turn": return value * 360
        default: return nil
        }
    }

    fileprivate mutating func hexColor() -> InkColor? {
        let digits = take { $0.isHexDigit }
        let isShort = digits.count <= 4
        var value: UInt32 = 0
        for digit in digits {
            let nibble = UInt32(digit & 15 + (digit.isDigit ? 0 : 9))
            value = isShort ? value << 8 | nibble * 17 : value << 4 | nibble
        }
        switch digits.count {
        case 3, 6: return InkColor(rgb: value)
        case 4, 8: return InkColor(rgb: value >> 8, alpha: UInt8(value & 255))
        default: return nil
        }
    }

    fileprivate mutating func wordColor() -> InkColor? {
        let word = lowercaseWord()
        guard skip("(") else {
            return word == "transparent" ? .clear : InkColor.cssNames[word].map { InkColor(rgb: $0) }
        }
        // What 100% stands for in each argument, or nil for a hue.
        let scales: [Double?]
        switch word {
        case "rgb", "rgba": scales = [255, 255, 255, 1]
        case "hsl", "hsla", "hwb": scales = [nil, 100, 100, 1]
        case "oklab": scales = [1, 0.4, 0.4, 1]
        case "oklch": scales = [1, 0.4, nil, 1]
        default: return nil
        }
        guard let values = colorArguments(scales: scales) else { return nil }
        let (a, b, c, opacity) = (values[0], values[1], values[2], values[3])
        switch word {
        case "rgb", "rgba": return InkColor(red: a / 255, green: b / 255, blue: c / 255, opacity: opacity)
        case "oklab": return InkColor(oklab: a, b, c, opacity: opacity)
        case "oklch": return InkColor(oklab: a, b * cos(c * .pi / 180), b * sin(c * .pi / 180), opacity: opacity)
        default:
            let (second, third) = (min(max(b / 100, 0), 1), min(max(c / 100, 0), 1))
            let spread = second * min(third, 1 - third)
            let (low, high) =
                word == "hwb"
                ? (second / max(second + third, 1), 1 - third / max(second + third, 1))
                : (third - spread, third + spread)
            return InkColor(hue: a / 360, saturation: high > 0 ? 1 - low / high : 0, brightness: high, opacity: opacity)
        }
    }

    /// Reads three components and an opacity, which may be absent, up to the closing bracket.
    private mutating func colorArguments(scales: [Double?]) -> [Double]? {
        var values: [Double] = []
        for scale in scales {
            skipWhitespace()
            if values.count == 3 && skip(")") { return values + [1] }
            if !values.isEmpty && (skip(",") || values.count == 3 && skip("/")) { skipWhitespace() }
            guard let value = skip(literal: "none") ? 0 : scale == nil ? degrees() : number(), value.isFinite
            else { return nil }
            values.append(scale.map { skip("%") ? value * $0 / 100 : value } ?? value)
        }
        skipWhitespace()
        return skip(")") ? values : nil
    }
}

extension InkColor {
    /// Converts by the matrices of CSS Color 4. A colour outside sRGB is clipped.
    fileprivate init(oklab lightness: Double, _ a: Double, _ b: Double, opacity: Double) {
        let long = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3)
        let medium = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3)
        let short = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3)
        func component(_ l: Double, _ m: Double, _ s: Double) -> Double {
            let linear = l * long + m * medium + s * short
            return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055
        }
        self.init(
            red: component(4.0767416621, -3.3077115913, 0.2309699292),
            green: component(-1.2684380046, 2.6097574011, -0.3413193965),
            blue: component(-0.0041960863, -0.7034186147, 1.7076147010), opacity: opacity)
    }
}
