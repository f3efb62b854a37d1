extension Reading {
    /// Runs `decode` and then `emit`. After an error the ink so far is still emitted, for `stroke repair` to save.
    func salvaging(_ decode: () throws -> Void, then emit: (_ isDamaged: Bool) throws -> Void) throws {
        do {
            try decode()
        } catch {
            if Diagnostic(error).code != .limitExceeded { try? emit(true) }
            throw error
        }
        try emit(false)
    }

    /// Emits a drawing, unless damage has left nothing of it.
    func emit(_ drawing: consuming Drawing, isDamaged: Bool) throws {
        if !isDamaged || !drawing.strokes.isEmpty { try emit(drawing) }
    }

    func leftOutHover(count: Int) { leftOut("hover samples", count: count) }
}
