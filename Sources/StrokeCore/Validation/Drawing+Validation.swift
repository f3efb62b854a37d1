extension Drawing {
    /// Throws the first problem that keeps the drawing from being written or drawn.
    public func validate(limits: Limits = Limits()) throws {
        if let error = problems(limits: limits, includingWarnings: false).first { throw error }
    }

    /// Returns every error in the drawing, and warnings for what is odd but usable.
    public func problems(limits: Limits = Limits()) -> [Diagnostic] {
        problems(limits: limits, includingWarnings: true)
    }

    private func problems(limits: Limits, includingWarnings: Bool) -> [Diagnostic] {
        var validator = Validator(for: self, limits: limits, includesWarnings: includingWarnings)
        for stroke in strokes {
            validator.checkFields(of: stroke, sampleCount: stroke.count)
            var position = 0
            stroke.samples.forEachColumn { channel, values in
                let role = position < 2 ? (position == 0 ? .x : .y) : Validator.Role(channel)
                values.withUnsafeBufferPointer { validator.check($0, as: role, of: channel) }
                position += 1
            }
        }
        return validator.finish(self)
    }
}
