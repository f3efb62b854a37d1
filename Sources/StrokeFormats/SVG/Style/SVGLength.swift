/// A CSS length whose percentage, if it is one, is not resolved yet.
enum SVGLength {
    case units(Double)
    case share(Double)

    /// What relative units refer to.
    struct Context {
        var fontSize = 16.0
        var rootFontSize = 16.0
        /// The size of the whole picture.
        var window = Point(x: 300, y: 150)
    }

    static let unitsPerInch: [String: Double] = ["in": 1, "cm": 2.54, "mm": 25.4, "q": 101.6, "pt": 72, "pc": 6]

    init?(_ text: XMLText, in context: Context) {
        var scanner = text.trimmed.scanner
        guard let length = SVGLength(&scanner, in: context), scanner.isAtEnd else { return nil }
        self = length
    }

    init?(_ scanner: inout TextScanner, in context: Context) {
        guard let value = scanner.number(), value.isFinite else { return nil }
        if scanner.isAtEnd {
            self = .units(value)
        } else if scanner.skip("%") {
            self = .share(value / 100)
        } else {
            switch scanner.lowercaseWord() {
            case "", "px": self = .units(value)
            case "em": self = .units(value * context.fontSize)
            case "ex", "ch": self = .units(value * context.fontSize / 2)
            case "rem": self = .units(value * context.rootFontSize)
            case "vw": self = .units(value * context.window.x / 100)
            case "vh": self = .units(value * context.window.y / 100)
            case "vmin": self = .units(value * min(context.window.x, context.window.y) / 100)
            case "vmax": self = .units(value * max(context.window.x, context.window.y) / 100)
            case let unit:
                guard let perInch = Self.unitsPerInch[unit] else { return nil }
                self = .units(value * 96 / perInch)
            }
        }
    }

    var isNegative: Bool { resolved(in: 1) < 0 }

    func resolved(in whole: Double) -> Double {
        switch self {
        case .units(let value): value
        case .share(let share): share * whole
        }
    }
}
