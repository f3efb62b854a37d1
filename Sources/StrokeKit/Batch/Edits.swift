/// Changes to every drawing of a batch. They are made in the order in which they stand here.
public struct Edits: Sendable {
    /// The speed brush, with the default at each drawing's own scale for any value that is `nil`.
    public struct BrushSettings: Sendable {
        /// The width at full speed.
        public var thin: Double?
        /// The width at rest.
        public var thick: Double?
        /// The speed at which the line is thinnest, in drawing units per second.
        public var fullSpeed: Double?

        /// Creates settings that are all at their defaults.
        public init() {}
    }

    /// Gives time to strokes that have none.
    public var timing: TimingOptions?
    /// Gives widths from speed.
    public var speedBrush: BrushSettings?
    /// Moves, turns or scales the ink.
    public var transform: Transform?
    /// Scales and centres the ink in a box.
    public var box: Rect?
    /// Resamples in time, in samples per second.
    public var rate: Double?
    /// Resamples along the line, in drawing units.
    public var spacing: Double?
    /// Drops the samples that move the line by less than this.
    public var simplification: Double?
    /// The channels to drop.
    public var removedChannels: [Channel] = []
    /// Whether to drop all metadata, ids and groups, also those of the file.
    public var removesMetadata = false
    /// Rounds the samples, as `Drawing.round(toStep:)` does.
    public var precision: Double?

    /// Creates edits that change nothing.
    public init() {}

    func edit(limits: Limits) -> Source.Edit {
        { drawing, warnings in
            if let timing { warnings += drawing.apply(timing) }
            if let speedBrush { warnings += try drawing.apply(speedBrush) }
            if let transform { drawing.apply(transform) }
            if let box { drawing.fit(in: box) }
            if let rate { try drawing.resample(rate: rate, limits: limits) }
            if let spacing { try drawing.resample(spacing: spacing, limits: limits) }
            if let simplification { drawing.simplify(tolerance: simplification) }
            if !removedChannels.isEmpty { warnings += drawing.remove(removedChannels) }
            if removesMetadata { drawing.removeMetadata() }
            if let precision { drawing.round(toStep: precision) }
            // Arithmetic on huge values may have overflowed.
            if timing != nil || speedBrush != nil || transform != nil || box != nil
                || rate ?? spacing ?? precision != nil
            {
                try drawing.validate(limits: limits)
            }
        }
    }
}

extension Drawing {
    fileprivate mutating func apply(_ timing: TimingOptions) -> [Diagnostic] {
        let isRecorded = strokes.allSatisfy { $0.samples.t != nil && $0.timing == .recorded }
        synthesizeTiming(timing)
        guard isRecorded, !strokes.isEmpty, timing.speed ?? timing.duration != nil else { return [] }
        let message = "the ink keeps its recorded time; a speed or duration applies only to time that is made up"
        return [Diagnostic(.unusedOption, message, severity: .warning)]
    }

    /// A mistyped name must not leave in what the user believes to be gone.
    fileprivate mutating func remove(_ unwanted: [Channel]) -> [Diagnostic] {
        let present = Set(strokes.flatMap(\.samples.channels))
        removeChannels(unwanted)
        let kept = present.subtracting(unwanted).sorted().map(\.name).joined(separator: ", ")
        return unwanted.filter { !present.contains($0) && !present.isEmpty }.map {
            Diagnostic(
                .unusedOption, "there is no channel \($0.name.quoted) to drop; \(kept) remain", severity: .warning)
        }
    }

    fileprivate mutating func apply(_ settings: Edits.BrushSettings) throws -> [Diagnostic] {
        let brush = SpeedBrush.suited(
            to: self, thin: settings.thin, thick: settings.thick, fullSpeed: settings.fullSpeed)
        try apply(brush)
        guard let size = bounds?.diagonal, size > 0, sampleCount > 8, brush.thick > size / 3 else { return [] }
        let message = "the speed brush is wide enough to hide the ink; set --thin, --thick and --full-speed"
        return [Diagnostic(.oversizedBrush, message, severity: .warning)]
    }
}
