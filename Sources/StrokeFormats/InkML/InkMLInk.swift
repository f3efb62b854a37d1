/// Builds the drawing of one `ink` element.
final class InkMLInk {
    /// Starts the ids that the writer makes up so that groups can refer to strokes.
    static let generatedID = "_trace"
    /// The attributes of a trace that are kept as its metadata.
    static let traceKeys = ["timeOffset", "duration"]

    private struct Trace {
        var context: InkMLContext
        var id: String?
        var isHover: Bool
        var isIndeterminate: Bool
        var timeOffset: Double?
        var duration: Double?
        var prior: String?
        var hasText = false
    }

    let contexts: InkMLContexts
    var isInsideDefinitions = false

    private let reading: Reading
    private var drawing = Drawing()
    private var annotations = InkMLAnnotations()
    private var groups = InkMLGroups()
    private var groupContexts: [InkMLContext?] = []
    private var trace: Trace?
    private var decoder = InkMLTraceDecoder()
    private var defined: Set<Int> = []
    private var sampleCount = 0
    /// The first definition of each channel, to which those of later contexts are converted.
    private var firstChannels: [Channel: InkMLChannel] = [:]
    /// The first timestamp in use, at which the drawing's clock starts.
    private var startTime: Double?

    init(_ tag: XMLTag, for reading: Reading) {
        self.reading = reading
        contexts = InkMLContexts(reading)
        drawing.id = tag["documentID"]?.string
    }

    private var context: InkMLContext { groupContexts.last.flatMap { $0 } ?? contexts.current }

    func annotate(with fragment: InkMLFragment) {
        let limits = reading.options.limits
        groups.isInsideGroup
            ? groups.annotate(with: fragment, limits: limits) : annotations.add(fragment, limits: limits)
    }

    func openGroup(_ tag: XMLTag) throws {
        // The model takes two levels of nesting for each level of groups.
        try reading.options.limits.check(\.nesting, 2 * groupContexts.count)
        let hasReferences = tag["contextRef"] != nil || tag["brushRef"] != nil
        groupContexts.append(hasReferences ? try contexts.context(of: tag, in: context) : groupContexts.last ?? nil)
        groups.open(tag, strokeCount: drawing.strokes.count, isDefinition: isInsideDefinitions)
        if tag["from"] != nil || tag["to"] != nil {
            reading.leftOut("the bounds of partial trace views", at: tag.place)
        }
    }

    func closeGroup() {
        _ = groupContexts.popLast()
        groups.close(strokeCount: drawing.strokes.count)
    }

    func openTrace(_ tag: XMLTag) throws {
        guard trace == nil else { throw Diagnostic(.malformed, "a trace lies inside another trace") }
        let type = tag["type"]
        trace = Trace(
            context: try contexts.context(of: tag, in: context), id: tag["id"]?.string,
            isHover: type.map { $0 == "penUp" } == true, isIndeterminate: type.map { $0 == "indeterminate" } == true,
            timeOffset: tag["timeOffset"]?.double, duration: tag["duration"]?.double,
            prior: tag["priorRef"]?.string.referencedID)
    }

    func addText(_ text: XMLText) throws {
        guard let channels = trace?.context.channels, !text.trimmed.isEmpty else { return }
        guard trace?.hasText == false else { throw Diagnostic(.malformed, "an element interrupts a trace") }
        trace?.hasText = true
        try decoder.decode(text, channels: channels, limits: reading.options.limits)
        sampleCount += decoder.rowCount
        try reading.options.limits.check(\.samples, sampleCount)
    }

    func closeTrace() throws {
        guard let trace = trace.take() else { return }
        let start = drawing.strokes.count
        guard !trace.isHover else {
            reading.leftOutHover(count: trace.hasText ? decoder.rowCount : 0)
            return groups.add(start..<start, id: trace.id)
        }
        var stroke = makeStroke(trace)
        if let prior = trace.prior, let index = groups.strokes(named: prior)?.last,
            drawing.strokes[index].samples.channels == stroke.samples.channels
        {
            drawing.strokes[index].samples.append(stroke.samples)
            return groups.add(index..<index + 1, id: trace.id)
        }
        if trace.isIndeterminate, let touches = stroke.samples["S"], touches.contains(0) {
            reading.leftOutHover(count: touches.count { $0 == 0 })
            let whole = stroke.samples
            for run in touches.indices.runs(where: { touches[$0] != 0 }) {
                stroke.samples = whole.rows(run)
                drawing.strokes.append(stroke)
                stroke.id = nil
            }
        } else {
            drawing.strokes.append(stroke)
        }
        if isInsideDefinitions { defined.formUnion(start..<drawing.strokes.count) }
        groups.add(start..<drawing.strokes.count, id: trace.id)
    }

    private func makeStroke(_ trace: Trace) -> Stroke {
        let context = trace.context
        if drawing.strokes.isEmpty {
            let scale = context.channels.first { $0.channel == .x }?.stepsPerInch
            drawing.unitsPerInch = scale.flatMap { $0.isNormal ? $0 : nil }
        }
        var stroke = Stroke(
            brush: context.brush.brush(unitsPerInch: drawing.unitsPerInch, for: reading), curve: context.brush.curve,
            id: trace.id?.hasPrefix(Self.generatedID) == true ? nil : trace.id)
        var timeOffset = trace.timeOffset.map { $0 + sinceStart(context.timestamp) }
        if startTime == nil { startTime = context.timestamp }
        let width = trace.hasText && decoder.rowCount > 0 ? decoder.width : 0
        if width > context.channels.count
            || width > 0 && context.channels.dropFirst(width).first?.isIntermittent == false
        {
            let amount = width < context.channels.count ? "fewer" : "more"
            reading.warn(.irregular, "a trace has \(amount) values in a point than its format has channels")
        }
        for index in 0..<width {
            let channel =
                index < context.channels.count ? context.channels[index] : InkMLChannel(Channel("channel\(index + 1)"))
            var values = decoder.column(index).scaled(by: factor(for: channel))
            if channel.channel == .t {
                let origin = channel.origin.map { sinceStart(contexts.time(named: $0)) } ?? timeOffset.take() ?? 0
                if origin != 0 { values = values.map { ($0 + origin).tidied } }
                if channel.isSynthesized { stroke.timing = .synthesized }
            }
            stroke.samples[channel.channel] = values
        }
        if context.transform != .identity, stroke.samples.y.count == stroke.samples.count {
            stroke.samples.place(by: context.transform, rounding: \.tidied)
            stroke.brush.width = stroke.brush.width.map { ($0 * context.transform.widthScale).tidied }
        }
        for (key, value) in zip(Self.traceKeys, [timeOffset, trace.duration]) {
            if let value { stroke.metadata.append(key, JSONValue(value)) }
        }
        return stroke
    }

    private func sinceStart(_ time: Double?) -> Double {
        if startTime == nil { startTime = time }
        return time.map { $0 - (startTime ?? $0) } ?? 0
    }

    /// What brings a channel's stored values into the drawing's units.
    private func factor(for channel: InkMLChannel) -> Double {
        switch channel.channel {
        case .x, .y, .width:
            let scale = drawing.unitsPerInch.flatMap { units in channel.stepsPerInch.map { units / $0 } } ?? 1
            return channel.isReversed && channel.channel != .width ? -scale : scale
        case .t: return channel.millisecondsPerStep
        default:
            if let first = firstChannels[channel.channel] { return first.fullScale / channel.fullScale }
            firstChannels[channel.channel] = channel
            drawing.channels[channel.channel] = channel.range
            return 1
        }
    }

    func finish() throws -> Drawing {
        try groups.finish(&drawing, defined: defined, for: reading)
        drawing.metadata = annotations.metadata
        if let label = annotations.label {
            drawing.metadata = JSONObject([("label", .string(label))] + drawing.metadata.members)
        }
        if let startTime, drawing.metadata["startTime"] == nil { drawing.metadata["startTime"] = JSONValue(startTime) }
        if !contexts.device.isEmpty { drawing.metadata["inkSource"] = .object(contexts.device) }
        if let pressure = firstChannels[.pressure], pressure.maximum == nil {
            drawing.inferPressureRange()
        }
        return drawing
    }
}
