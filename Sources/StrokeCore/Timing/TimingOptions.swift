/// How time is made up for ink that has none.
public struct TimingOptions: Equatable, Sendable {
    /// A way to derive time from shape.
    public enum Model: String, CaseIterable, Sendable {
        /// Slows in curves and at both ends, and pauses between strokes, as a hand does.
        case natural
        /// Moves at one speed.
        case constant
        /// Solves the speed brush for the speed that gave each width.
        case speedBrush = "speed-brush"
    }

    /// The way to derive time.
    public var model: Model
    /// The mean speed in drawing units per second. `nil` suits it to the size of the ink.
    public var speed: Double?
    /// The length of the whole drawing in milliseconds, which overrides `speed`.
    public var duration: Double?
    /// The brush that made the widths, for ``Model/speedBrush``. `nil` is the default brush at the drawing's scale.
    public var brush: SpeedBrush?

    /// Creates timing options.
    public init(_ model: Model = .natural, speed: Double? = nil, duration: Double? = nil) {
        self.model = model
        self.speed = speed
        self.duration = duration
    }
}
