import Testing

@testable import StrokeFormats

struct ScalingTests {
    @Test(arguments: [(0.07, 1000.0, 70.0), (14_978_711.86, 1000, 14_978_711_860), (224, 0.1, 22.4), (0.035, 1000, 35)])
    func aChangeOfUnitLeavesNoStrayDigits(value: Double, factor: Double, expected: Double) {
        #expect([value].scaled(by: factor) == [expected])
    }

    @Test func realDigitsAreKept() { #expect((1.0 / 3).tidied == 1.0 / 3) }

    @Test func mirroringGivesNoNegativeZero() { #expect([0.0].scaled(by: -1)[0].sign == .plus) }

    @Test(arguments: ["QUJD", "QUJD\n", "\"QU\r\nJD\"", "QUJDR"])
    func base64IsReadAsFarAsItGoes(text: String) { #expect(Base64.decode(text.utf8) == Array("ABC".utf8)) }
}
