extension Drawing {
    /// Returns the drawing as it stood at a time on its own clock. Strokes without times are always there.
    ///
    /// A stroke under way ends where the pen was, and gets its closing line and fill only once it is done. Lines
    /// without a width are given that of the finished drawing, so that they do not change from frame to frame.
    public func snapshot(at milliseconds: Double) -> Drawing {
        var result = self
        var isBegun = [Bool](repeating: true, count: strokes.count)
        lazy var defaultWidth = defaultLineWidth
        for contours in contourRanges {
            for index in contours where strokes[index].samples.isRectangular {
                if strokes[index].brush.width == nil && strokes[index].samples.width == nil {
                    result.strokes[index].brush.width = defaultWidth
                }
                guard let times = strokes[index].samples.t?.runningMaximum, let end = times.last, milliseconds < end
                else { continue }
                result.strokes[contours.lowerBound].fill = nil
                isBegun[index] = milliseconds >= times[0]
                guard isBegun[index] else { continue }
                var passed = 0
                let pen = times.position(of: milliseconds, from: &passed)
                let positions = (0...passed).map { Double($0) } + (pen > Double(passed) ? [pen] : [])
                result.strokes[index].samples = strokes[index].samples.picking(positions, ranges: channels)
                result.strokes[index].isClosed = false
            }
        }
        result.keepStrokes(isBegun)
        return result
    }

    /// Returns a drawing between this one, at 0, and `other`, at 1. A spring may overshoot either.
    ///
    /// Samples, widths, colours, layer effects and the canvas change smoothly. The rest comes from the nearer drawing.
    /// Of two strokes with different numbers of samples, the shorter is given more.
    ///
    /// - Throws: `invalid-value` if the drawings differ in their number of strokes, or what ``validate(limits:)`` throws.
    public func interpolated(to other: Drawing, by share: Double) throws -> Drawing {
        guard strokes.count == other.strokes.count else {
            throw Diagnostic(.invalidValue, "\(strokes.count) strokes cannot be matched with \(other.strokes.count)")
        }
        try validate()
        try other.validate()
        if share == 0 || share == 1 { return share == 0 ? self : other }
        let mix = Mix(share: share, ranges: channels)
        var result = mix.nearer(self, other)
        result.strokes = zip(strokes, other.strokes).map { mix($0, $1) }
        if let from = canvas, let to = other.canvas {
            result.canvas = Rect(
                x: mix(from.x, to.x), y: mix(from.y, to.y), width: max(mix(from.width, to.width), 0),
                height: max(mix(from.height, to.height), 0))
        }
        if let from = background, let to = other.background { result.background = mix(from, to) }
        for (index, (from, to)) in zip(layers, other.layers).enumerated() {
            result.layers[index].opacity = mix(from.opacity, to.opacity)
            result.layers[index].blur = mix(from.blur, to.blur)
            result.layers[index].saturation = mix(from.saturation, to.saturation)
        }
        return result
    }
}

private struct Mix {
    let share: Double
    let ranges: [Channel: ChannelRange]

    func nearer<Value>(_ from: Value, _ to: Value) -> Value { share < 0.5 ? from : to }

    func callAsFunction(_ from: Double, _ to: Double) -> Double { from.interpolated(to: to, by: share) }

    func callAsFunction(_ from: InkColor, _ to: InkColor) -> InkColor {
        func component(_ path: KeyPath<InkColor, UInt8>) -> Double {
            self(Double(from[keyPath: path]), Double(to[keyPath: path])) / 255
        }
        return InkColor(
            red: component(\.red), green: component(\.green), blue: component(\.blue), opacity: component(\.alpha))
    }

    func callAsFunction(_ from: InkGradient?, _ to: InkGradient?) -> InkGradient? {
        guard let from, let to, from.stops.count == to.stops.count else { return nearer(from, to) }
        return InkGradient(
            from: from.start.interpolated(to: to.start, by: share), to: from.end.interpolated(to: to.end, by: share),
            stops: zip(from.stops, to.stops).map { .init(self($0.color, $1.color), at: self($0.offset, $1.offset)) })
    }

    func callAsFunction(_ from: Stroke, _ to: Stroke) -> Stroke {
        var stroke = nearer(from, to)
        if !from.isEmpty && !to.isEmpty {
            let count = max(from.count, to.count)
            let (start, end) = (stretched(from.samples, to: count), stretched(to.samples, to: count))
            stroke.samples = nearer(start, end).mapColumns { channel, own in
                guard let first = start[channel], let last = end[channel] else { return own }
                let turn = channel.fullTurn(in: ranges[channel])
                return zip(first, last).map { $0.interpolated(to: $1, by: share, fullTurn: turn) }
            }
        }
        stroke.brush.color = self(from.brush.color, to.brush.color)
        stroke.brush.gradient = self(from.brush.gradient, to.brush.gradient)
        stroke.brush.dashOffset = self(from.brush.dashOffset, to.brush.dashOffset)
        if let first = from.brush.width, let last = to.brush.width { stroke.brush.width = max(self(first, last), 0) }
        if let first = from.fill, let last = to.fill {
            stroke.fill?.color = self(first.color, last.color)
            stroke.fill?.gradient = self(first.gradient, last.gradient)
        }
        return stroke
    }

    /// Adds samples between the ones that are there, so that no corner is lost.
    private func stretched(_ samples: Samples, to count: Int) -> Samples {
        guard samples.count < count else { return samples }
        let spans = samples.count - 1
        var positions = spans > 0 ? [0.0] : Array(repeating: 0, count: count)
        for span in 0..<spans {
            let steps = (span + 1) * (count - 1) / spans - span * (count - 1) / spans
            positions += (1...steps).map { Double(span) + Double($0) / Double(steps) }
        }
        return samples.picking(positions, ranges: ranges)
    }
}
