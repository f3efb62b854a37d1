/// Checks one drawing: each stroke's fields and then its columns, and last the page.
///
/// It borrows the columns, so the binary reader can have them checked where they were decoded.
struct Validator {
    /// What a channel must satisfy beyond being finite.
    enum Role {
        case x, y, time, width, share, other

        @inline(__always)
        init(_ channel: Channel) {
            self =
                switch channel {
                case .t: .time
                case .x: .x
                case .y: .y
                case .width: .width
                case .pressure, .opacity: .share
                default: .other
                }
        }
    }

    private(set) var summary = InkSummary()
    private let limits: Limits
    private let includesWarnings: Bool
    private let canvas: Rect?
    private let layerCount: Int
    private let strokeCount: Int
    private let ranges: [Channel: ChannelRange]
    private var log: DiagnosticLog?
    private var ids = Set<String>()
    private var checkedPaint = Stroke.SharedFields()
    /// The stroke that is being checked, whose path is spelled out only when something is wrong.
    private var strokeIndex: Int?
    private var (expectedCount, isOffCanvas) = (0, false)

    init(for drawing: borrowing Drawing, limits: Limits, includesWarnings: Bool) {
        (self.limits, self.includesWarnings) = (limits, includesWarnings)
        (canvas, layerCount, ranges) = (drawing.canvas, drawing.layers.count, drawing.channels)
        (summary.drawingCount, strokeCount) = (1, drawing.strokes.count)
    }

    @inline(__always)
    mutating func checkFields(of stroke: borrowing Stroke, sampleCount: Int) {
        (strokeIndex, expectedCount, isOffCanvas) = (summary.strokeCount, sampleCount, false)
        summary.strokeCount += 1
        summary.sampleCount += sampleCount
        if stroke.shared != checkedPaint {
            checkedPaint = stroke.shared
            checkPaint(checkedPaint.values)
        }
        if sampleCount == 0 { add(.warning, .noInk, "a stroke has no samples", at: nil) }
        if stroke.layer < 0 || stroke.layer >= max(layerCount, 1) {
            add(.warning, .danglingReference, "a stroke is in a layer that does not exist", at: "layer")
        }
        if stroke.continues && strokeIndex == 0 {
            add(.warning, .danglingReference, "the first stroke has none to continue", at: "continues")
        }
        if let id = stroke.id { check(strokeID: id) }
    }

    mutating func check(strokeID id: String) {
        guard includesWarnings else { return }
        if ids.isEmpty { ids.reserveCapacity(strokeCount) }
        if !ids.insert(id).inserted { add(.warning, .repeatedID, "two strokes share an id", at: "id") }
    }

    /// Whether a finite column of the right length can still be odd.
    @inline(__always)
    func hasBounds(for role: Role) -> Bool { role == .x || role == .y ? canvas != nil : role != .other }

    @inline(__always)
    mutating func check(
        _ values: UnsafeBufferPointer<Double>, as role: Role, of channel: @autoclosure () -> Channel,
        isKnownFinite: Bool = false
    ) {
        guard values.count == expectedCount, isKnownFinite || values.isFinite else {
            return report(values, of: channel())
        }
        guard includesWarnings, hasBounds(for: role) else { return }
        switch role {
        case .x, .y:
            guard let canvas, !isOffCanvas else { return }
            isOffCanvas = role == .x ? values.leaves(canvas.x, canvas.maxX) : values.leaves(canvas.y, canvas.maxY)
            if isOffCanvas { add(.warning, .offCanvas, "ink lies outside the canvas", at: nil) }
        case .time: if values.stepsBack { add(.warning, .timeStepsBack, "time steps back", at: "samples.t") }
        case .width:
            if values.leaves(0, .infinity) { add(.warning, .outOfRange, "a width is negative", at: "samples.width") }
        case .share:
            if values.leaves(0, 1) && ranges[channel()] == nil {
                add(.warning, .outOfRange, "\(channel()) is outside 0 to 1", at: "samples.\(channel())")
            }
        case .other: break
        }
    }

    mutating func finish(_ drawing: borrowing Drawing) -> [Diagnostic] {
        strokeIndex = nil
        if summary.sampleCount > limits.samples {
            add(.error, .limitExceeded, limits.exceeded(\.samples).message, at: nil)
        }
        if summary.strokeCount == 0 { add(.warning, .noInk, "the drawing has no ink", at: nil) }
        checkPage(of: drawing)
        check(drawing.groups, strokeCount: summary.strokeCount, depth: 1)
        return log?.entries ?? []
    }

    @inline(never)
    private mutating func add(
        _ severity: Diagnostic.Severity, _ code: Diagnostic.Code, _ message: String, at key: String?
    ) {
        guard severity == .error || includesWarnings else { return }
        let problem = Diagnostic(code, message, at: .init(path: key), severity: severity)
        if log == nil { log = DiagnosticLog() }
        log?.add(strokeIndex.map { problem.inside("strokes[\($0)]") } ?? problem)
    }

    @inline(__always)
    private mutating func checkFinite(_ value: Double?, at key: @autoclosure () -> String) {
        if value?.isFinite == false { add(.error, .nonFinite, "a number is not finite", at: key()) }
    }

    private mutating func checkPage(of drawing: borrowing Drawing) {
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

    private mutating func check(_ groups: [StrokeGroup], strokeCount: Int, depth: Int) {
        // A level of groups is two levels of JSON, and what is written must open again.
        if !groups.isEmpty && 2 * depth + 4 > limits.nesting {
            return add(.error, .limitExceeded, limits.exceeded(\.nesting).message, at: "groups")
        }
        for group in groups {
            if group.strokes.contains(where: { $0 < 0 || $0 >= strokeCount }) {
                add(.warning, .danglingReference, "a group lists a stroke that does not exist", at: "groups")
            }
            checkDepth(of: group.metadata, level: 2 * depth + 4, at: "groups")
            check(group.groups, strokeCount: strokeCount, depth: depth + 1)
        }
    }

    @inline(never)
    private mutating func report(_ values: UnsafeBufferPointer<Double>, of channel: Channel) {
        let count = expectedCount
        if values.count != count {
            let message = "\(channel.name.quoted) has \(values.count) values, but \"x\" has \(count)"
            add(.error, .raggedColumns, message, at: "samples.\(channel)")
        }
        if let index = values.firstIndex(where: { !$0.isFinite }) {
            checkFinite(values[index], at: "samples.\(channel)[\(index)]")
        }
    }

    @inline(never)
    private mutating func checkPaint(_ values: Stroke.SharedFields.Values) {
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
    private mutating func checkNames(_ keys: @autoclosure () -> [String], in unknownFields: JSONObject) {
        for (key, value) in unknownFields.members where keys().contains(key) {
            add(.warning, .unknownValue, "the \(key) \(value.plainText.quoted) is drawn as the default", at: nil)
        }
    }

    /// What is written must open again, so metadata is measured at its level in the native JSON.
    private mutating func checkDepth(of metadata: JSONObject, level: Int, at key: String) {
        guard !metadata.isEmpty, JSONValue.object(metadata).isDeeper(than: limits.nesting - level + 1) else { return }
        add(.error, .limitExceeded, limits.exceeded(\.nesting).message, at: key)
    }

    private mutating func check(_ gradient: InkGradient, at key: String) {
        for value in [gradient.start.x, gradient.start.y, gradient.end.x, gradient.end.y] + gradient.stops.map(\.offset)
        {
            checkFinite(value, at: key)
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

// None of these loops leaves early, so the compiler can check several values at once.
extension UnsafeBufferPointer<Double> {
    fileprivate var isFinite: Bool { reduce(0) { $0 | (($1.bitPattern & (0x7ff << 52)) &+ (1 << 52)) } >> 63 == 0 }

    fileprivate var stepsBack: Bool {
        // The sign bit of a difference is cheaper to gather than a comparison. Adding 0 clears it from −0.
        var signs: UInt64 = 0
        for index in indices.dropFirst() {
            let step: Double = self[index] - self[index &- 1] + 0
            signs |= step.bitPattern
        }
        return signs >> 63 == 1
    }

    fileprivate func leaves(_ low: Double, _ high: Double) -> Bool {
        reduce(0) { $0 | ($1 < low ? 1 : 0) | ($1 > high ? 1 : 0) } != 0
    }
}
