import TestSupport
import Testing

@Test(arguments: [
    (distance: 7.0, milliseconds: 10.0, width: 13.9), (14, 10, 11.8), (500, 10, 11.8), (5, 0, 11.8), (5, -3, 11.8),
    (0.9, 10, 16),
])
func secondWidthFollowsTheSpeed(distance: Double, milliseconds: Double, width: Double) throws {
    let widths = try #require(SpeedBrush().widths(for: Samples(x: [0, distance], y: [0, 0], t: [0, milliseconds])))
    #expect(widths[0] == 16)
    #expect(abs(widths[1] - width) < 1e-12)
}

@Test func aSkippedSampleDoesNotAdvanceTheClock() {
    let plain = SpeedBrush().widths(for: Samples(x: [0, 7], y: [0, 0], t: [0, 10]))
    #expect(SpeedBrush().widths(for: Samples(x: [0, 0.5, 7], y: [0, 0, 0], t: [0, 9, 10]))?.last == plain?.last)
}

@Test func brushScalesWithTheDrawingAndNeedsTime() {
    #expect(SpeedBrush.suited(to: Drawing(unitsPerInch: 144), thin: 1).thick == 32)
    #expect(SpeedBrush(thin: 0, thick: 0) == SpeedBrush(thin: 0.5, thick: 0.5))
    var untimed = Drawing([Stroke(x: [1], y: [1])])
    #expect(failure { try untimed.apply(SpeedBrush()) }?.code == .untimed)
}
