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
        var checked = Stroke.SharedFields()
        for (index, stroke) in drawing.strokes.enumerated() {
            strokeIndex = index
            count += stroke.samples.count
            checkColumns(of: stroke.samples)
            if stroke.shared != checked {
                checked = stroke.shared
                checkPaint(checked.values)
            }
            guard includesWarnings else { continue }
            checkPlace(of: stroke, canvas: drawing.canvas, layerCount: drawing.layers.count)
            checkRanges(of: stroke.samples, in: drawing)
            if let id = stroke.id, !ids.insert(id).inserted {
                add(.warning, .repeatedID, "two strokes share an id", at: "id")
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
        checkDepth(of: drawing.metadata, level: 4, at: "metadata")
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
            checkDepth(of: group.metadata, level: 2 * depth + 4, at: "groups")
            check(group.groups, strokeCount: strokeCount, depth: depth + 1)
        }
    }

    @inline(__always)
    mutating func checkColumns(of samples: Samples) {
        let count = samples.count
        samples.forEachColumn { channel, values in
            if values.count != count || !values.isFinite { report(values, of: channel, expecting: count) }
        }
    }

    @inline(never)
    mutating func report(_ values: [Double], of channel: Channel, expecting count: Int) {
        if values.count != count {
            let message = "\(channel.name.quoted) has \(values.count) values, but \"x\" has \(count)"
            add(.error, .raggedColumns, message, at: "samples.\(channel)")
        }
        if let index = values.firstIndex(where: { !$0.isFinite }) {
            checkFinite(values[index], at: "samples.\(channel)[\(index)]")
        }
    }

    @inline(never)
    mutating func checkPaint(_ values: Stroke.SharedFields.Values) {
        let brush = values.brush
        checkFinite(brush.width, at: "brush.width")
        checkFinite(brush.miterLimit, at: "brush.miterLimit")
        checkFinite(brush.dashOffset, at: "brush.dashOffset")
        for length in brush.dash { checkFinite(length, at: "brush.dash") }
        if let gradient = brush.gradient { check(gradient, at: "brush.gradient") }
        if let gradient = values.fill?.gradient { check(gradient, at: "fill.gradient") }
        checkDepth(of: values.metadata, level: 6, at: "metadata")
        if !brush.tool.isKnown {
            add(.warning, .unknownValue, "the tool \(brush.tool.name.quoted) is drawn as a pen", at: "brush.tool")
        }
        if brush.width ?? 0 < 0 { add(.warning, .outOfRange, "a width is negative", at: "brush.width") }
        checkNames(["curve", "timing"], in: values.unknownFields)
        checkNames(["cap", "join", "blend"], in: brush.unknownFields)
        checkNames(["rule"], in: values.fill?.unknownFields ?? [:])
    }

    /// Readers leave a name that they do not know among the unknown fields.
    mutating func checkNames(_ keys: @autoclosure () -> [String], in unknownFields: JSONObject) {
        for (key, value) in unknownFields.members where keys().contains(key) {
            add(.warning, .unknownValue, "the \(key) \(value.plainText.quoted) is drawn as the default", at: nil)
        }
    }

    /// What is written must open again, so metadata is measured at its level in the native JSON.
    mutating func checkDepth(of metadata: JSONObject, level: Int, at key: String) {
        guard !metadata.isEmpty, JSONValue.object(metadata).isDeeper(than: limits.nesting - level + 1) else { return }
        add(.error, .limitExceeded, limits.exceeded(\.nesting).message, at: key)
    }

    @inline(__always)
    mutating func checkPlace(of stroke: Stroke, canvas: Rect?, layerCount: Int) {
        if stroke.isEmpty { add(.warning, .noInk, "a stroke has no samples", at: nil) }
        if stroke.layer < 0 || stroke.layer >= max(layerCount, 1) {
            add(.warning, .danglingReference, "a stroke is in a layer that does not exist", at: "layer")
        }
        if stroke.continues && strokeIndex == 0 {
            add(.warning, .danglingReference, "the first stroke has none to continue", at: "continues")
        }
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

    @inline(__always)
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

extension JSONValue {
    fileprivate func isDeeper(than levels: Int) -> Bool {
        switch self {
        case .array(let elements): levels < 1 || elements.contains { $0.isDeeper(than: levels - 1) }
        case .object(let object): levels < 1 || object.members.contains { $0.value.isDeeper(than: levels - 1) }
        default: false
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
