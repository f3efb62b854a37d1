import StrokeSystem

extension Channel {
    static let angles: [Channel] = [.tiltX, .tiltY, .azimuth, .altitude, .twist]
}

// These fill the channel table where a source states no range, but its values cannot be shares or radians.
extension Drawing {
    mutating func inferPressureRange() {
        guard let peak = undescribedPeak(of: .pressure), peak > 1, peak < 1e15 else { return }
        // Tablets count pressure in a whole number of bits.
        channels[.pressure] = ChannelRange(minimum: 0, maximum: exp2(log2(peak + 1).rounded(.up)) - 1)
    }

    mutating func inferAngleUnits() {
        let peaks = Channel.angles.compactMap { angle in undescribedPeak(of: angle).map { (angle: angle, value: $0) } }
        guard peaks.contains(where: { $0.value > 6.3 }) else { return }
        let excess = peaks.map { $0.value / ($0.angle == .azimuth || $0.angle == .twist ? 360 : 90) }.max() ?? 0
        let resolution: Double? = excess > 10 ? 100 : excess > 1 ? 10 : nil
        for peak in peaks { channels[peak.angle] = ChannelRange(unit: "deg", resolution: resolution) }
    }

    private func undescribedPeak(of channel: Channel) -> Double? {
        guard channels[channel] == nil else { return nil }
        return strokes.indices.compactMap { strokes[$0].samples[channel]?.valueRange }
            .map { max($0.upperBound, -$0.lowerBound) }.max()
    }
}
