/// Turns the points of a drag gesture into strokes as they come, with undo and redo.
///
/// ```swift
/// var recorder = Recorder()
/// recorder.add(Point(x: 10, y: 10), milliseconds: 0)
/// recorder.add(Point(x: 24, y: 18), milliseconds: 8)
/// recorder.end()
/// ```
public struct Recorder: Equatable, Sendable {
    /// Where the width of new ink comes from.
    public enum Width: Equatable, Sendable {
        /// The brush's own width.
        case constant
        /// The speed of the pen.
        case speed(SpeedBrush)
        /// The force on the tip, from `thin` at none to `thick` at full. Input without pressure draws halfway between.
        case pressure(thin: Double, thick: Double)
    }

    /// A step is undone and redone by the same exchange: the strokes from `start` on swap places with `strokes`.
    private struct Step: Equatable, Sendable {
        let start: Int
        var strokes: [Stroke] = []
        var groups: [StrokeGroup] = []
    }

    /// The ink so far, with the stroke under way. Its clock starts at the first point.
    public private(set) var drawing: Drawing
    /// The brush of the next stroke.
    public var brush: Brush
    /// The source of the next stroke's width. An eraser whose brush has a width keeps that.
    public var width: Width
    /// The layer of the next stroke.
    public var layer = 0

    /// The source of widths of the stroke under way, if there is one.
    private var activeWidth: Width?
    private var clockOrigin: Double?
    private var undoSteps: [Step] = []
    private var redoSteps: [Step] = []

    /// Creates a recorder that adds to `drawing`, whose clock carries on from its latest time.
    public init(_ drawing: Drawing = Drawing(), brush: Brush = Brush(), width: Width = .speed(SpeedBrush())) {
        self.drawing = drawing
        self.brush = brush
        self.width = width
    }

    /// The drawing's page, such as the size of the view.
    public var canvas: Rect? {
        get { drawing.canvas }
        set { drawing.canvas = newValue }
    }

    /// Whether a stroke is under way.
    public var isRecording: Bool { activeWidth != nil }
    /// Whether there is a stroke or a clearing to take back.
    public var canUndo: Bool { !undoSteps.isEmpty }
    /// Whether something that was taken back can be put back.
    public var canRedo: Bool { !redoSteps.isEmpty }

    /// Extends the stroke under way, or starts one, in constant time.
    ///
    /// A point under 1 unit from the last kept one is skipped, and so is one that is not finite. A stroke has pressure
    /// if its first point has; a later point without it repeats the last.
    ///
    /// - Parameters:
    ///   - point: The position, in drawing units.
    ///   - milliseconds: The time on any steady clock.
    ///   - pressure: The force on the tip from 0 to 1, if the device measures it.
    public mutating func add(_ point: Point, milliseconds: Double, pressure: Double? = nil) {
        guard point.isFinite, milliseconds.isFinite else { return }
        let origin = clockOrigin ?? milliseconds - (drawing.timeRange?.upperBound ?? 0)
        clockOrigin = origin
        let force = pressure.flatMap { $0.isFinite ? min(max($0, 0), 1) : nil }
        let source = activeWidth ?? beginStroke(hasPressure: force != nil)
        drawing.strokes[drawing.strokes.count - 1].samples.record(point, milliseconds - origin, force, width: source)
    }

    /// Ends the stroke under way, if there is one.
    public mutating func end() { activeWidth = nil }

    /// Handles a gesture that the system interrupted. The stroke is kept as far as it got.
    public mutating func cancel() { end() }

    /// Removes all strokes and their groups, as one step that can be undone.
    public mutating func clear() {
        end()
        guard !drawing.strokes.isEmpty else { return }
        record(exchange(Step(start: 0)))
    }

    /// Takes back the last stroke or clearing.
    public mutating func undo() {
        end()
        guard let step = undoSteps.popLast() else { return }
        redoSteps.append(exchange(step))
    }

    /// Puts back what was last taken back.
    public mutating func redo() {
        guard let step = redoSteps.popLast() else { return }
        undoSteps.append(exchange(step))
    }

    private mutating func beginStroke(hasPressure: Bool) -> Width {
        let source = brush.tool == .eraser && brush.width != nil ? .constant : width
        let samples = Samples(t: [], width: source == .constant ? nil : [], pressure: hasPressure ? [] : nil)
        var stroke = Stroke(samples, brush: brush, layer: layer)
        switch source {
        case .speed(let speedBrush): stroke.brush.widthModel = speedBrush.widthModel
        // A default that followed the ink's size would change while the user draws.
        case .constant: stroke.brush.width = brush.width ?? 2
        case .pressure: break
        }
        record(Step(start: drawing.strokes.count, groups: drawing.groups))
        drawing.strokes.append(stroke)
        activeWidth = source
        return source
    }

    private mutating func record(_ step: Step) {
        undoSteps.append(step)
        redoSteps = []
    }

    private mutating func exchange(_ step: Step) -> Step {
        let reverse = Step(start: step.start, strokes: Array(drawing.strokes[step.start...]), groups: drawing.groups)
        drawing.strokes.replaceSubrange(step.start..., with: step.strokes)
        drawing.groups = step.groups
        return reverse
    }
}

extension Samples {
    fileprivate mutating func record(_ point: Point, _ time: Double, _ force: Double?, width source: Recorder.Width) {
        let distance = isEmpty ? .infinity : point.distance(to: self.point(at: count - 1))
        let speedBrush: SpeedBrush = if case .speed(let brush) = source { brush } else { SpeedBrush() }
        guard distance >= speedBrush.minimumDistance else { return }

        // Pressure is the only other column. Going through its property would copy it for every point.
        let force = force ?? otherColumns.first?.values.last
        if let force, !otherColumns.isEmpty { otherColumns[0].values.append(force) }
        switch source {
        case .constant: break
        case .pressure(let thin, let thick): width?.append(thin + (thick - thin) * (force ?? 0.5))
        case .speed:
            let elapsed = time - (t?.last ?? time)
            let next = width?.last.map { speedBrush.width(after: $0, distance: distance, milliseconds: elapsed) }
            width?.append(next ?? speedBrush.thick)
        }
        x.append(point.x)
        y.append(point.y)
        t?.append(time)
    }
}
