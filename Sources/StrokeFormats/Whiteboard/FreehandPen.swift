import StrokeSystem

/// The rule by which Excalidraw and tldraw, after the perfect-freehand library, turn pressure into width.
struct FreehandPen {
    /// The width is twice this at an eased pressure of 1.
    var size: Double
    /// How much of the range of pressure takes effect.
    var thinning: Double
    /// The share of the easing that is a straight line. The rest is a quarter of a sine.
    var linearShare = 0.0

    /// Three decimals are finer than the apps' own outlines, and store small.
    func width(at pressure: Double) -> Double {
        let level = min(max(0.5 + thinning * (pressure - 0.5), 0), 1)
        let width = 2 * size * (linearShare * level + (1 - linearShare) * sin(level * .pi / 2))
        return size > 1 && size < 1e9 ? (width * 1000).rounded() / 1000 : width
    }

    /// Undoes `width(at:)` for a pen without a linear share. The result may lie outside 0 to 1.
    func pressure(for width: Double) -> Double {
        0.5 + (asin(Double.minimum(Double.maximum(width / (2 * size), 0), 1)) * 2 / .pi - 0.5) / thinning
    }

    /// The widths for input without pressure, where long steps stand for a light touch.
    ///
    /// - Parameter streamline: How much the apps' line lags behind the input, from 0 to 1.
    func simulatedWidths(for samples: Samples, streamline: Double) -> [Double] {
        guard var pen = samples.first?.point else { return [] }
        let speeds = samples.indices.map { index in
            let next = pen.interpolated(to: samples.point(at: index), by: 1 - 0.85 * streamline)
            defer { pen = next }
            return Double.minimum(pen.distance(to: next) / size, 1)
        }
        func pressure(after last: Double, speed: Double) -> Double { min(last + (1 - speed - last) * speed * 0.275, 1) }
        // Starting from the first few steps keeps a line from beginning with a blob.
        var last = speeds.prefix(10).reduce(samples.count > 2 ? 0.25 : 0.5) {
            ($0 + pressure(after: $0, speed: $1)) / 2
        }
        return speeds.map { speed in
            last = pressure(after: last, speed: speed)
            return width(at: last)
        }
    }
}
