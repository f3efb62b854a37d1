/// Something that cairo draws on. Each is used by one thread at a time.
class Surface {
    let cairo: Cairo
    let handle: Cairo.Handle

    init(_ handle: Cairo.Handle, cairo: Cairo) throws {
        (self.handle, self.cairo) = (handle, cairo)
        try cairo.check(cairo.surfaceStatus(handle))
    }

    deinit { cairo.destroySurface(handle) }

    /// A surface that keeps what is drawn on it as vectors.
    static func recording(_ bounds: Rect, cairo: Cairo) throws -> Surface {
        let colorAndAlpha: Int32 = 0x3000
        let handle = cairo.recordingSurface(colorAndAlpha, [bounds.x, bounds.y, bounds.width, bounds.height])
        return try Surface(handle, cairo: cairo)
    }
}
