extension Samples {
    /// Whether every column has as many values as `x`. Edits leave other strokes alone, for validation to refuse.
    var isRectangular: Bool {
        var isRectangular = true
        forEachColumn { _, values in isRectangular = isRectangular && values.count == count }
        return isRectangular
    }

    /// Returns the samples at fractional indices, with every channel interpolated.
    ///
    /// Past the last sample lies the way back to the first, during which time stands still.
    func picking(_ positions: [Double], ranges: [Channel: ChannelRange]) -> Samples {
        mapColumns { channel, values in
            let turn = channel.fullTurn(in: ranges[channel])
            let afterLast = channel == .t ? values.count - 1 : 0
            return positions.map { position in
                let index = Int(position)
                guard position > Double(index) else { return values[index] }
                let next = values[index + 1 < values.count ? index + 1 : afterLast]
                return values[index].interpolated(to: next, by: position - Double(index), fullTurn: turn)
            }
        }
    }
}

extension Channel {
    /// The value at which an angle wraps around, or `nil` if the channel is no such angle.
    func fullTurn(in range: ChannelRange?) -> Double? {
        guard self == .azimuth || self == .twist else { return nil }
        guard let range else { return 2 * .pi }
        return range.unit == "deg" ? 360 * (range.resolution ?? 1) : range.maximum.map { $0 - (range.minimum ?? 0) }
    }
}

extension Double {
    /// Angles take the short way round, and stay in the turn of the nearer value.
    func interpolated(to other: Double, by share: Double, fullTurn: Double? = nil) -> Double {
        var step = other - self
        guard step.isFinite else { return self * (1 - share) + other * share }
        if let fullTurn, fullTurn > 0 { step = step.remainder(dividingBy: fullTurn) }
        return share <= 0.5 ? self + step * share : other - step * (1 - share)
    }
}
