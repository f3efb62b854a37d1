/// Gives ink its width from its speed: thick at rest, and thin when the pen is fast.
public struct SpeedBrush: Equatable, Sendable {
    /// The width at full speed and beyond.
    public private(set) var thin: Double
    /// The width at rest, and of the first sample.
    public private(set) var thick: Double
    /// The speed at which the line is thinnest, in drawing units per second.
    public private(set) var fullSpeed: Double
    /// The share of the way that each width moves toward its target.
    public private(set) var smoothing: Double
    /// Points nearer than this to the last kept one do not count.
    public private(set) var minimumDistance: Double = 1

    /// Creates a brush. `thin` is raised to at least 0.5, and `thick` to at least `thin`.
    public init(thin: Double = 2, thick: Double = 16, fullSpeed: Double = 1400, smoothing: Double = 0.3) {
        self.thin = Double.maximum(thin, 0.5)
        self.thick = Double.maximum(thick, self.thin)
        self.fullSpeed = fullSpeed
        self.smoothing = Double.minimum(Double.maximum(smoothing, 0), 1)
    }

    /// Returns the default brush at the drawing's physical scale, with any given values, in drawing units, put in.
    public static func suited(
        to drawing: Drawing, thin: Double? = nil, thick: Double? = nil, fullSpeed: Double? = nil
    ) -> SpeedBrush {
        let (scale, standard) = ((drawing.unitsPerInch ?? 72) / 72, SpeedBrush())
        var brush = SpeedBrush(
            thin: thin ?? standard.thin * scale, thick: thick ?? standard.thick * scale,
            fullSpeed: fullSpeed ?? standard.fullSpeed * scale)
        brush.minimumDistance *= scale
        return brush
    }

    /// Returns the width that follows `previous` when the pen has moved `distance` in `milliseconds`.
    public func width(after previous: Double, distance: Double, milliseconds: Double) -> Double {
        let speed = milliseconds > 0 ? distance / milliseconds * 1000 : fullSpeed
        let share = fullSpeed > 0 && speed.isFinite ? min(speed / fullSpeed, 1) : 0
        return previous + smoothing * (thick - (thick - thin) * share - previous)
    }

    /// Returns a width for every sample, or `nil` if the samples have no times.
    ///
    /// A sample within the minimum distance of the last counted one repeats the last width.
    public func widths(for samples: Samples) -> [Double]? {
        guard let times = samples.t, times.count == samples.count, samples.y.count == samples.count else { return nil }
        var (kept, current) = (0, thick)
        return samples.indices.map { index in
            let distance = samples.point(at: kept).distance(to: samples.point(at: index))
            if distance >= minimumDistance {
                current = width(after: current, distance: distance, milliseconds: times[index] - times[kept])
                kept = index
            }
            return current
        }
    }

    /// The record that goes into ``Brush/widthModel``.
    package var widthModel: JSONObject {
        [
            "kind": "speed", "thin": JSONValue(thin), "thick": JSONValue(thick), "fullSpeed": JSONValue(fullSpeed),
            "smoothing": JSONValue(smoothing),
        ]
    }
}

extension Drawing {
    /// Gives every stroke its widths from `brush`, dropping no sample. Erasers and bare fills are left alone.
    ///
    /// - Throws: `untimed` if a stroke has no times. The drawing is then unchanged.
    public mutating func apply(_ brush: SpeedBrush) throws {
        let model = brush.widthModel
        var brushed = strokes
        for index in brushed.indices where brushed[index].brush.tool != .eraser && brushed[index].brush.width != 0 {
            guard let widths = brush.widths(for: brushed[index].samples) else {
                let message = "the speed brush needs times; add --timing natural to make them up"
                throw Diagnostic(.untimed, message, at: .path("strokes[\(index)]"))
            }
            brushed[index].samples.width = widths
            brushed[index].brush.widthModel = model
        }
        strokes = brushed
    }
}
