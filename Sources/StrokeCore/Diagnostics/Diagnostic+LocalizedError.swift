import StrokeSystem

extension Diagnostic: LocalizedError {
    /// The message, which is what `localizedDescription` and an app's alert show.
    public var errorDescription: String? { message }
}
