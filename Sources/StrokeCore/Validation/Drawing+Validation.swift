extension Drawing {
    /// Throws the first problem that keeps the drawing from being written or drawn.
    public func validate(limits: Limits = Limits()) throws {
        if let error = problems(limits: limits, includingWarnings: false).first { throw error }
    }

    /// Returns every error in the drawing, and warnings for what is odd but usable.
    public func problems(limits: Limits = Limits()) -> [Diagnostic] {
        problems(limits: limits, includingWarnings: true)
    }

    package func problems(limits: Limits, includingWarnings: Bool) -> [Diagnostic] {
        var validator = Validator(limits: limits, includesWarnings: includingWarnings)
        validator.check(self)
        return validator.log.entries
    }
}

private struct Validator {
    let limits: Limits
    let includesWarnings: Bool
    var log = DiagnosticLog()
    /// The stroke that is being checked, whose path is spelled out only when something is wrong.
    var strokeIndex: Int?

    mutating func add(_ severity: Diagnostic.Severity, _ code: Diagnostic.Code, _ message: String, at key: String?) {
        guard severity == .error || includesWarnings else { return }
        let problem = Diagnostic(code, message, at: .init(path: key), severity: severity)
        log.add(strokeIndex.map { problem.inside("strokes[\($0)]") } ?? problem)
    }

    @inline(__always)
    mutating func checkFinite(_ value: Double?, at key: @autoclosure () -> String) {
        if value?.isFinite == false { add(.error, .nonFinite, "a number is not finite", at: key()) }
    }

    mutating func check(_ drawing: Drawing) {
        var (count, ids) = (0, Set<String>())
        drawing.strokes.withUnsafeBufferPointer { strokes in
            for index in strokes.indices {
                strokeIndex = index
                count += strokes[index].samples.count
                check(strokes[index], canvas: drawing.canvas, layerCount: drawing.layers.count)
                guard includesWarnings else { continue }
                checkRanges(of: strokes[index].samples, in: drawing)
                if let id = strokes[index].id, !ids.insert(id).inserted {
                    add(.warning, .repeatedID, "two strokes share an id", at: "id")
                }
            }
        }
        strokeIndex = nil
        if count > limits.samples { log.add(limits.exceeded(\.samples)) }
        if drawing.strokes.isEmpty { add(.warning, .noInk, "the drawing has no ink", at: nil) }
        checkPage(of: drawing)
        check(drawing.groups, strokeCount: drawing.strokes.count, depth: 1)
    }

    mutating func checkPage(of drawing: Drawing) {
        if let canvas = drawing.canvas {
            if !canvas.isFinite {
                add(.error, .nonFinite, "a number is not finite", at: "canvas")
            } else if canvas.width < 0 || canvas.height < 0 {
                add(.error, .invalidValue, "the canvas has a negative size", at: "canvas")
            }
        }
        checkFinite(drawing.unitsPerInch, at: "unitsPerInch")
        if drawing.unitsPerInch ?? 1 <= 0 {
            add(.error, .invalidValue, "the scale must be positive", at: "unitsPerInch")
        }
        for (index, layer) in drawing.layers.enumerated() {
            for value in [layer.opacity, layer.blur, layer.saturation] { checkFinite(value, at: "layers[\(index)]") }
        }
        for (channel, range) in drawing.channels {
            for value in [range.minimum, range.maximum, range.resolution] {
                checkFinite(value, at: "channels.\(channel)")
            }
        }
    }

    mutating func check(_ groups: [StrokeGroup], strokeCount: Int, depth: Int) {
        // A level of groups is two levels of JSON, and what is written must open again.
        if !groups.isEmpty && 2 * depth + 4 > limits.nesting { return log.add(limits.exceeded(\.nesting)) }
        for group in groups {
            if group.strokes.contains(where: { $0 < 0 || $0 >= strokeCount }) {
                add(.warning, .danglingReference, "a group lists a stroke that does not exist", at: "groups")
            }
            check(group.groups, strokeCount: strokeCount, depth: depth + 1)
        }
    }

    mutating func check(_ stroke: borrowing Stroke, canvas: Rect?, layerCount: Int) {
        let count = stroke.samples.count
        stroke.samples.forEachColumn { channel, values in
            if values.count != count {
                let message = "\(channel.name.quoted) has \(values.count) values, but \"x\" has \(count)"
                add(.error, .raggedColumns, message, at: "samples.\(channel)")
            }
            if !values.isFinite, let index = values.firstIndex(where: { !$0.isFinite }) {
                checkFinite(values[index], at: "samples.\(channel)[\(index)]")
            }
        }
        checkFinite(stroke.brush.width, at: "brush.width")
        checkFinite(stroke.brush.miterLimit, at: "brush.miterLimit")
        checkFinite(stroke.brush.dashOffset, at: "brush.dashOffset")
        for length in stroke.brush.dash { checkFinite(length, at: "brush.dash") }
        if let gradient = stroke.brush.gradient { check(gradient, at: "brush.gradient") }
        if let gradient = stroke.fill?.gradient { check(gradient, at: "fill.gradient") }
        guard includesWarnings else { return }

        if count == 0 { add(.warning, .noInk, "a stroke has no samples", at: nil) }
        if stroke.layer < 0 || stroke.layer >= max(layerCount, 1) {
            add(.warning, .danglingReference, "a stroke is in a layer that does not exist", at: "layer")
        }
        if stroke.continues && strokeIndex == 0 {
            add(.warning, .danglingReference, "the first stroke has none to continue", at: "continues")
        }
        if !stroke.brush.tool.isKnown {
            add(
                .warning, .unknownValue, "the tool \(stroke.brush.tool.name.quoted) is drawn as a pen", at: "brush.tool"
            )
        }
        if stroke.brush.width ?? 0 < 0 { add(.warning, .outOfRange, "a width is negative", at: "brush.width") }
        if let canvas, let bounds = stroke.samples.bounds, !canvas.contains(bounds) {
            add(.warning, .offCanvas, "ink lies outside the canvas", at: nil)
        }
    }

    mutating func check(_ gradient: InkGradient, at key: String) {
        for value in [gradient.start.x, gradient.start.y, gradient.end.x, gradient.end.y] + gradient.stops.map(\.offset)
        {
            checkFinite(value, at: key)
        }
    }

    mutating func checkRanges(of samples: Samples, in drawing: Drawing) {
        if samples.t?.stepsBack == true { add(.warning, .timeStepsBack, "time steps back", at: "samples.t") }
        if samples.width?.valueRange?.lowerBound ?? 0 < 0 {
            add(.warning, .outOfRange, "a width is negative", at: "samples.width")
        }
        for column in samples.otherColumns where column.channel == .pressure || column.channel == .opacity {
            guard drawing.channels[column.channel] == nil, let range = column.values.valueRange else { continue }
            if range.lowerBound < 0 || range.upperBound > 1 {
                add(.warning, .outOfRange, "\(column.channel) is outside 0 to 1", at: "samples.\(column.channel)")
            }
        }
    }
}

// Neither loop leaves early, so the compiler can check several values at once.
extension [Double] {
    fileprivate var isFinite: Bool {
        reduce(0) { $0 | (($1.bitPattern & (0x7ff << 52)) &+ (1 << 52)) } >> 63 == 0
    }

    fileprivate var stepsBack: Bool {
        guard count > 1 else { return false }
        return withUnsafeBufferPointer { times in
            (1..<times.count).reduce(0) { $0 | (times[$1] < times[$1 &- 1] ? 1 : 0) } != 0
        }
    }
}
