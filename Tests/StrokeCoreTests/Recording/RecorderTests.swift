import TestSupport
import Testing

struct RecorderTests {
    private func tap(_ recorder: inout Recorder, at x: Double) {
        recorder.add(Point(x: x, y: 0), milliseconds: x)
        recorder.end()
    }

    @Test func aNearPointIsSkippedWithoutAdvancingTheClock() {
        var recorder = Recorder()
        for (x, time) in [(0.0, 500.0), (0.9, 505), (.nan, 506), (7, 510)] {
            recorder.add(Point(x: x, y: 0), milliseconds: time)
        }
        #expect(
            recorder.drawing.strokes.map(\.samples) == [
                Samples(x: [0, 7], y: [0, 0], t: [0, 10], width: [16, 13.9])
            ])
    }

    @Test func liveWidthsAreThoseOfTheSpeedBrush() {
        var recorder = Recorder()
        for sample in Drawing.handwriting(seed: 2).strokes[0] {
            recorder.add(sample.point, milliseconds: sample.t ?? 0)
        }
        let samples = recorder.drawing.strokes[0].samples
        #expect(samples.count > 50 && samples.width == SpeedBrush().widths(for: samples))
    }

    @Test func widthsCanComeFromPressure() {
        var recorder = Recorder(width: .pressure(thin: 2, thick: 10))
        for (x, force) in [(0.0, 0.25), (5, 7), (10, nil)] as [(Double, Double?)] {
            recorder.add(Point(x: x, y: 0), milliseconds: x, pressure: force)
        }
        let samples = recorder.drawing.strokes[0].samples
        #expect(samples.width == [4, 10, 10] && samples.pressure == [0.25, 1, 1])
    }

    @Test func anInterruptedStrokeIsKept() {
        var recorder = Recorder()
        recorder.add(.zero, milliseconds: 0)
        recorder.cancel()
        tap(&recorder, at: 9)
        #expect(recorder.drawing.strokes.map(\.samples.x) == [[0], [9]] && !recorder.isRecording)
    }

    @Test func strokesAndClearingCanBeUndoneAndRedone() {
        var recorder = Recorder(Drawing([Stroke(x: [1], y: [0])]))
        var ink: [Double] { recorder.drawing.strokes.flatMap(\.samples.x) }
        tap(&recorder, at: 2)
        recorder.clear()
        #expect(ink == [])
        recorder.undo()
        #expect(ink == [1, 2])
        recorder.undo()
        #expect(ink == [1] && !recorder.canUndo)
        recorder.redo()
        #expect(ink == [1, 2] && recorder.canRedo)
        tap(&recorder, at: 3)
        #expect(ink == [1, 2, 3] && !recorder.canRedo)
    }

    @Test func clearingLeavesNoGroupThatPointsAtNothing() {
        var drawing = Drawing([Stroke(x: [1], y: [0])])
        drawing.groups = [StrokeGroup(strokes: [0])]
        var recorder = Recorder(drawing)
        recorder.clear()
        #expect(recorder.drawing == Drawing())
        recorder.undo()
        #expect(recorder.drawing == drawing)
    }

    @Test func theClockCarriesOnInAReopenedDrawing() {
        var recorder = Recorder(Drawing([Stroke(x: [1], y: [0], t: [700])]))
        tap(&recorder, at: 5)
        #expect(recorder.drawing.strokes[1].samples.t == [700])
    }

    @Test func aPointListBecomesStrokesAndComesBack() {
        let points = (0..<4).map { Point(x: Double($0), y: 1) }
        let strokes = PointList(points: points, breaks: [3, 0, 1, 1, 4, -2]).strokes()
        #expect(strokes.map(\.samples.x) == [[0], [1, 2], [3]])
        #expect(PointList(strokes) == PointList(points: points, breaks: [1, 3]))
    }
}
