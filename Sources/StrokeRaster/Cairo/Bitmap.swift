/// A surface of pixels, which start out clear.
final class Bitmap: Surface {
    /// Premultiplied blue, green, red and alpha.
    typealias Pixel = SIMD4<UInt8>

    private static let longestSide = 32767.0

    let width: Int
    let height: Int

    /// Rounds the size up to whole pixels.
    init(width: Double, height: Double, limits: Limits, cairo: Cairo) throws {
        let (across, down) = (max((width - 1e-6).rounded(.up), 1), max((height - 1e-6).rounded(.up), 1))
        guard across <= Self.longestSide && down <= Self.longestSide else {
            let size = "\(across.digits) by \(down.digits) pixels"
            throw Diagnostic(
                .limitExceeded, "a bitmap of \(size) is over 32767 a side; ask for a smaller --width or --height")
        }
        (self.width, self.height) = (Int(across), Int(down))
        try limits.check(\.pixels, self.width * self.height)
        try super.init(cairo.imageSurface(0, Int32(across), Int32(down)), cairo: cairo)
    }

    /// Lends out the pixels, row by row. cairo needs no padding between rows of 32-bit pixels.
    func withPixels<Value>(_ body: (UnsafeMutableBufferPointer<Pixel>) throws -> Value) rethrows -> Value {
        cairo.flushSurface(handle)
        defer { cairo.markDirty(handle) }
        let start = cairo.imageData(handle)?.assumingMemoryBound(to: Pixel.self)
        return try body(UnsafeMutableBufferPointer(start: start, count: width * height))
    }
}
