/// The bounds that every reader and writer keeps to. Input beyond them is refused with `limit-exceeded`.
public struct Limits: Equatable, Sendable {
    /// The most bytes held at once: a whole file, or one line, block or drawing of a format that streams.
    public var bytes = 1 << 30
    /// The most bytes that one compressed file or archive member may inflate to.
    public var inflatedBytes = 1 << 40
    /// How many times its own size compressed data may inflate to, beyond a first 256 MiB.
    public var expansion = 200
    /// The deepest nesting of arrays, objects, elements, groups or references.
    public var nesting = 1000
    /// The most samples in one drawing.
    public var samples = 50_000_000
    /// The most pixels in one bitmap.
    public var pixels = 1 << 28

    /// Creates the default limits, which are well above real files.
    public init() {}

    /// Limits for files from strangers, which still fit any signature and a notebook of hundreds of pages.
    public static var uploads: Limits {
        var limits = Limits()
        limits.bytes = 32 << 20
        limits.inflatedBytes = 32 << 20
        limits.nesting = 100
        limits.samples = 1_000_000
        limits.pixels = 1 << 24
        return limits
    }

    /// Throws if `amount` is above the limit at `keyPath`.
    @inlinable package func check(
        _ keyPath: KeyPath<Limits, Int>, _ amount: Int, at place: @autoclosure () -> Diagnostic.Place = .init()
    ) throws {
        if amount > self[keyPath: keyPath] { throw exceeded(keyPath, at: place()) }
    }

    /// The error for the limit at `keyPath`, for hot loops that compare for themselves.
    @usableFromInline package func exceeded(
        _ keyPath: KeyPath<Limits, Int>, at place: Diagnostic.Place = .init()
    ) -> Diagnostic {
        let (what, flag) =
            switch keyPath {
            case \.bytes: ("bytes in one piece", "bytes")
            case \.inflatedBytes: ("bytes after inflating", "inflated-bytes")
            case \.expansion: ("times its size after inflating", "expansion")
            case \.nesting: ("levels of nesting", "nesting")
            case \.samples: ("samples in one drawing", "samples")
            default: ("pixels in one picture", "pixels")
            }
        let message = "more than \(self[keyPath: keyPath]) \(what); --max-\(flag) raises the limit"
        return Diagnostic(.limitExceeded, message, at: place)
    }
}
