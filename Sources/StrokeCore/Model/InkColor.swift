/// An sRGB colour with 8 bits for each component, not premultiplied.
public struct InkColor: Hashable, Sendable, CustomStringConvertible {
    /// The red component.
    public var red: UInt8
    /// The green component.
    public var green: UInt8
    /// The blue component.
    public var blue: UInt8
    /// From 0, invisible, to 255, opaque.
    public var alpha: UInt8

    /// Creates a colour from a number such as `0x4b0082`.
    @inlinable public init(rgb: UInt32, alpha: UInt8 = 255) {
        red = UInt8(truncatingIfNeeded: rgb >> 16)
        green = UInt8(truncatingIfNeeded: rgb >> 8)
        blue = UInt8(truncatingIfNeeded: rgb)
        self.alpha = alpha
    }

    /// Creates a colour from components between 0 and 1. Values outside are clamped, and NaN counts as 0.
    public init(red: Double, green: Double, blue: Double, opacity: Double = 1) {
        self.red = Self.byte(red)
        self.green = Self.byte(green)
        self.blue = Self.byte(blue)
        self.alpha = Self.byte(opacity)
    }

    /// Creates a colour as SwiftUI does, from components between 0 and 1. The hue wraps around.
    public init(hue: Double, saturation: Double, brightness: Double, opacity: Double = 1) {
        func component(_ sextant: Double) -> Double {
            let position = (sextant + (hue - hue.rounded(.down)) * 6).truncatingRemainder(dividingBy: 6)
            return brightness * (1 - saturation * max(0, min(position, 4 - position, 1)))
        }
        self.init(red: component(5), green: component(3), blue: component(1), opacity: opacity)
    }

    /// Opaque black.
    @inlinable public static var black: InkColor { InkColor(rgb: 0) }
    /// Opaque white.
    @inlinable public static var white: InkColor { InkColor(rgb: 0xffffff) }
    /// No paint at all.
    @inlinable public static var clear: InkColor { InkColor(rgb: 0, alpha: 0) }

    /// The alpha component, from 0 to 1.
    public var opacity: Double { Double(alpha) / 255 }

    /// Returns the colour with its opacity multiplied by `factor`.
    public func opacity(_ factor: Double) -> InkColor { InkColor(rgb: rgb, alpha: Self.byte(opacity * factor)) }

    /// `#rrggbb`, or `#rrggbbaa` if the colour is not opaque.
    public var description: String {
        let digits = String(1 << 32 | UInt64(rgb) << 8 | UInt64(alpha), radix: 16).dropFirst()
        return "#" + digits.dropLast(alpha == 255 ? 2 : 0)
    }

    @inlinable package var rgb: UInt32 { UInt32(red) << 16 | UInt32(green) << 8 | UInt32(blue) }
    @inlinable package var opaque: InkColor { InkColor(rgb: rgb) }

    private static func byte(_ share: Double) -> UInt8 { share > 0 ? UInt8((min(share, 1) * 255).rounded()) : 0 }
}
