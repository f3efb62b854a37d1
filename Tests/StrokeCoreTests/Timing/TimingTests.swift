import TestSupport
import Testing

private func timed(_ strokes: [Stroke], _ options: TimingOptions = TimingOptions()) -> [[Double]] {
    var drawing = Drawing(strokes)
    drawing.synthesizeTiming(options)
    return drawing.strokes.compactMap(\.samples.t)
}

private func steps(_ times: [Double]) -> [Double] { zip(times, times.dropFirst()).map { $1 - $0 } }
private func line(from start: Double) -> Stroke { Stroke(x: [start, start + 100], y: [0, 0]) }

struct TimingTests {
    @Test func naturalTimeIsSlowAtEndsAndCorners() {
        let corner = (0...40).map { Point(x: Double(min($0, 20)), y: Double(max($0 - 20, 0))) }
        let steps = steps(timed([Stroke(Samples(corner))])[0])
        #expect(steps.allSatisfy { $0 > 0 })
        #expect(steps[0] > 2 * steps[10] && steps[39] > 2 * steps[30] && steps[20] > 2 * steps[10])
    }

    @Test func pausesGrowWithDistance() {
        let times = timed([line(from: 0), line(from: 110), line(from: 900)])
        #expect(times[0][0] == 0)
        #expect(times[1][0] > times[0][1] && times[2][0] - times[1][1] > 2 * (times[1][0] - times[0][1]))
    }

    @Test func constantSpeedCoversTheGapsAndClosingSides() {
        var closed = line(from: 0)
        closed.isClosed = true
        #expect(timed([closed, line(from: 50)], TimingOptions(.constant, speed: 200)) == [[0, 500], [1250, 1750]])
    }

    @Test(arguments: TimingOptions.Model.allCases)
    func speedAndDurationAreMet(model: TimingOptions.Model) {
        #expect(timed([line(from: 0)], TimingOptions(model, speed: 50)) == [[0, 2000]])
        #expect(timed([line(from: 0), line(from: 7)], TimingOptions(model, speed: 50, duration: 900))[1][1] == 900)
    }

    @Test func recordedTimeIsKeptAndComesFirst() {
        var drawing = Drawing([line(from: 0), Stroke(x: [1, 2], y: [1, 2], t: [5000, 5100])])
        drawing.synthesizeTiming(TimingOptions(duration: 1000))
        #expect(drawing.strokes.map(\.timing) == [.synthesized, .recorded])
        #expect(drawing.strokes[1].samples.t == [5000, 5100])
        #expect(drawing.strokes[0].samples.t?.last == 6000)
    }

    @Test func theSpeedBrushIsSolvedForTime() throws {
        let original = Drawing.handwriting(seed: 3, strokes: 1)
        var brushed = original
        try brushed.apply(SpeedBrush())
        brushed.strokes[0].samples.t = nil
        let solved = timed(brushed.strokes, TimingOptions(.speedBrush))[0]
        let real = try #require(original.strokes[0].samples.t)
        #expect(zip(solved, real).allSatisfy { abs($0 - ($1 - real[0])) < 3 })
    }

    @Test(arguments: TimingOptions.Model.allCases, [0, Double.leastNonzeroMagnitude, 1e-160, 1, 1e150, 1e308])
    func anyScaleGivesFiniteRisingTimes(model: TimingOptions.Model, scale: Double) {
        let zigzag = Stroke(x: [-scale, scale, scale, 0], y: [0, scale, scale, 0], width: [1, 1e300, -4, 9])
        let times = timed([zigzag, Stroke(), Stroke(x: [1], y: [1]), zigzag], TimingOptions(model)).flatMap { $0 }
        #expect(times.count == 9 && times.allSatisfy(\.isFinite) && times == times.sorted())
    }
}
