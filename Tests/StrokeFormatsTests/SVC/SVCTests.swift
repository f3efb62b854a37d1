import StrokeFormats
import TestSupport
import Testing

struct SVCTests {
    let format = SVCFormat()

    static let raw =
        "5\n10 20 100 1 1190 720 800\n11 21 108 1 1190 720 900\n12 22 116 0 0 0 0\n13 23 124 0 0 0 0\n14 24 132 1 1200 700 5\n"

    @Test func hoverIsLeftOutAndYPointsUp() throws {
        let decoded = try format.decode(Self.raw)
        #expect(decoded.drawings[0].strokes.map(\.samples.y) == [[-20, -21], [-24]])
        #expect(decoded.drawings[0].strokes[0].samples.t == [100, 108])
        #expect(decoded.drawings[0].channels[.azimuth] == ChannelRange(unit: "deg", resolution: 10))
        #expect(decoded.drawings[0].channels[.pressure]?.maximum == 1023)
        #expect(decoded.diagnostics.map(\.count) == [2])
    }

    @Test func secondsBecomeMilliseconds() throws {
        #expect(try format.onlyDrawing("2\r\n1.5 2 0.000 1\r\n1.6 2 0.007 1\r\n".utf8).strokes[0].samples.t == [0, 7])
    }

    @Test func inSVC2004APenStateOfZeroStartsAStroke() throws {
        let text = "5\n1 0 10 0\n2 0 20 1\n3 0 30 1\n4 0 90 0\n5 0 100 1\n"
        #expect(try format.onlyDrawing(text.utf8).strokes.map(\.samples.x) == [[1, 2, 3], [4, 5]])
    }

    @Test func aLogThatStartsWithBriefHoverIsNotSVC2004() throws {
        let states = [0] + Array(repeating: 1, count: 300) + [0, 0, 0, 1]
        let text = "305\n" + states.map { "1 2 3 \($0)\n" }.joined()
        #expect(try format.onlyDrawing(text.utf8).strokes.map(\.count) == [300, 1])
    }

    @Test func columnsCanBeNamed() throws {
        var options = ReadOptions()
        options.columns = ["y", "x", "t", "pen"]
        #expect(
            try format.decode("1\n1 2 3 1\n", options: options).drawings[0].strokes == [Stroke(x: [2], y: [-1], t: [3])]
        )
    }

    @Test func aShortFileGetsAWarning() throws {
        #expect(try format.decode("9\n1 2 3 1\n").diagnostics.map(\.code) == [.irregular])
    }

    @Test(arguments: [(raw, FormatMatch.plausible), ("2\n1 2 3 4\n5 6 7 8\n", .no), ("1\n2\n3\n", .no), ("7\n", .no)])
    func onlyPenLogsFit(text: String, match: FormatMatch) { #expect(format.match(text.utf8) == match) }

    @Test func damageNeverTraps() { format.expectToSurviveDamage(to: Self.raw.utf8) }
}
