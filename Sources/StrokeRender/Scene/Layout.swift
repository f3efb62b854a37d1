/// Which part of a drawing a picture shows, and how large.
struct Layout {
    let frame: Rect
    /// Output pixels for each drawing unit.
    let scale: Double

    /// - Parameters:
    ///   - canvas: The page to show. Without one the picture fits `ink`.
    ///   - overhang: How far paint reaches beyond `ink`, in output pixels.
    init(canvas: Rect?, ink: Rect?, overhang: Double, unitsPerInch: Double?, options: PictureOptions) throws {
        var content = canvas ?? ink ?? Rect(width: 100, height: 100)
        var longer = max(content.width, content.height)
        if longer < 1e-9 { (content, longer) = (content.expanded(by: 0.5), 1) }
        if canvas == nil && ink != nil && !options.crops && options.padding == nil {
            content = content.expanded(by: longer / 50)
        }
        let margin = (options.padding ?? 0) + (canvas == nil ? overhang : 0)

        func fit(_ pixels: Double?, _ units: Double) throws -> Double {
            guard let pixels else { return .infinity }
            guard pixels > 2 * margin else {
                throw Diagnostic(.usage, "the padding and line width leave no room in \(pixels.digits) pixels")
            }
            return (pixels - 2 * margin) / max(units, longer / 1e6)
        }
        let fitted = try min(fit(options.width, content.width), fit(options.height, content.height))
        let scale = fitted.isFinite ? fitted : Self.naturalScale(longer, unitsPerInch, isPage: canvas != nil)

        func span(_ pixels: Double?, _ units: Double) -> Double {
            (pixels ?? max(units * scale + 2 * margin, 1)) / scale
        }
        let (width, height) = (span(options.width, content.width), span(options.height, content.height))
        self.scale = scale
        self.frame = Rect(
            x: content.x - (width - content.width) / 2, y: content.y - (height - content.height) / 2, width: width,
            height: height)
    }

    /// True size where it is known, and else a pixel for each unit, unless that makes a useless picture.
    private static func naturalScale(_ longer: Double, _ unitsPerInch: Double?, isPage: Bool) -> Double {
        if let unitsPerInch, case 1...1e9 = longer * 96 / unitsPerInch { return 96 / unitsPerInch }
        if longer < (isPage ? 8 : 32) { return 512 / longer }
        return isPage ? 1 : min(1, 2048 / longer)
    }
}

extension PictureOptions {
    /// Throws `usage` if a size is out of range.
    package func validate() throws {
        func check(_ value: Double?, _ name: String, _ range: ClosedRange<Double>) throws {
            guard let value, !range.contains(value) else { return }
            throw Diagnostic(
                .usage, "the \(name) must be from \(range.lowerBound.digits) to \(range.upperBound.digits) pixels")
        }
        try check(width, "width", 1...1e7)
        try check(height, "height", 1...1e7)
        try check(padding, "padding", 0...1e7)
        try check(lineWidth, "line width", 0.001...1e7)
    }
}
