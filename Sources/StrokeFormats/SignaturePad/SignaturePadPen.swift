/// The settings from which signature_pad works out a line's width. Its "widths" are radii.
struct SignaturePadPen {
    private static let kind = "signature-pad"
    static var keys: [(name: String, path: WritableKeyPath<SignaturePadPen, Double>)] {
        [
            ("dotSize", \.dotSize), ("minWidth", \.minWidth), ("maxWidth", \.maxWidth),
            ("velocityFilterWeight", \.weight),
        ]
    }

    var dotSize = 0.0
    var minWidth = 0.5
    var maxWidth = 2.5
    var weight = 0.7

    init(_ settings: JSONObject = [:]) {
        for (name, path) in Self.keys { self[keyPath: path] = settings[name]?.numberOrItsText ?? self[keyPath: path] }
    }

    /// The pen that a stroke was read with, or else the nearest to its widths.
    init(for stroke: Stroke) {
        self.init(stroke.brush.widthModel["kind"]?.string == Self.kind ? stroke.brush.widthModel : [:])
        guard !draws(stroke), let range = stroke.samples.width?.valueRange ?? stroke.brush.width.map({ $0...$0 }) else {
            return
        }
        (minWidth, maxWidth) = (range.lowerBound / 2, range.upperBound / 2)
        dotSize = maxWidth
    }

    var settings: JSONObject { JSONObject(Self.keys.map { ($0.name, JSONValue(self[keyPath: $0.path])) }) }

    /// Gives a stroke the widths that the signer saw.
    func apply(to stroke: inout Stroke) {
        stroke.brush.widthModel = JSONObject([("kind", .string(Self.kind))] + settings.members)
        let widths = widths(for: stroke.samples)
        stroke.brush.width = widths.commonValue
        stroke.samples.width = widths.commonValue == nil ? widths : nil
    }

    /// Whether the pen gives the stroke's own widths, as far as the stroke has any.
    func draws(_ stroke: Stroke) -> Bool {
        guard let own = stroke.samples.width ?? stroke.brush.width.map({ Array(repeating: $0, count: stroke.count) })
        else { return true }
        return zip(own, widths(for: stroke.samples)).allSatisfy { abs($0 - $1) < 0.001 }
    }

    private func widths(for samples: Samples) -> [Double] {
        let middle = minWidth + maxWidth
        guard samples.count > 1 else { return [dotSize > 0 ? 2 * dotSize : middle] }
        var speed = 0.0
        return samples.indices.map { index in
            guard index > 0 else { return middle.rounded(steps: 1000) }
            let elapsed = samples.t.map { $0[index] - $0[index - 1] } ?? 0
            let distance = samples.point(at: index - 1).distance(to: samples.point(at: index))
            speed = weight * (elapsed == 0 ? 0 : distance / elapsed) + (1 - weight) * speed
            let radius = Double.minimum(Double.maximum(maxWidth / (speed + 1), minWidth), maxWidth)
            return (2 * radius).rounded(steps: 1000)
        }
    }
}
