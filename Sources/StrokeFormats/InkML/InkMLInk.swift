/// Builds the drawing of one `ink` element.
///
/// The classes that take part in parsing never re-enter themselves, so they do without checks for overlapping access.
final class InkMLInk {
    /// Starts the ids that the writer makes up so that groups can refer to strokes.
    static let generatedID = "_trace"
    /// The attributes of a trace that are kept as its metadata.
    static let traceKeys = ["timeOffset", "duration"]

    private struct Trace {
        var context: InkMLContext
        var id: String?
        var isHover = false
        var isIndeterminate = false
        var timeOffset: Double?
        var duration: Double?
        var prior: String?
        var hasText = false
    }

    let contexts: InkMLContexts
    @exclusivity(unchecked) var isInsideDefinitions = false

    private let reading: Reading
    private let limits: Limits
    @exclusivity(unchecked) private var drawing = Drawing()
    @exclusivity(unchecked) private var annotations = InkMLAnnotations()
    @exclusivity(unchecked) private var groups = InkMLGroups()
    /// The contexts that open groups have named.
    @exclusivity(unchecked) private var groupContexts: [(depth: Int, context: InkMLContext)] = []
    @exclusivity(unchecked) private var groupDepth = 0
    @exclusivity(unchecked) private var trace: Trace?
    @exclusivity(unchecked) private var decoder = InkMLTraceDecoder()
    @exclusivity(unchecked) private var defined: Set<Int> = []
    @exclusivity(unchecked) private var sampleCount = 0
    /// The first definition of each channel, to which those of later contexts are converted.
    @exclusivity(unchecked) private var firstChannels: [Channel: InkMLChannel] = [:]
    /// The first timestamp in use, at which the drawing's clock starts.
    @exclusivity(unchecked) private var startTime: Double?
    @exclusivity(unchecked) private var preparedContext: InkMLContext?
    @exclusivity(unchecked) private var brush = Brush()
    @exclusivity(unchecked) private var factors: [Double] = []

    init(_ tag: XMLTag, for reading: Reading) {
        self.reading = reading
        limits = reading.options.limits
        drawing.strokes.reserveCapacity(InkMLGroups.usualCount)
        contexts = InkMLContexts(reading)
        drawing.id = tag["documentID"]?.string
    }

    private var context: InkMLContext { groupContexts.last?.context ?? contexts.current }

    func annotate(with fragment: InkMLFragment) {
        groups.isInsideGroup
            ? groups.annotate(with: fragment, limits: limits) : annotations.add(fragment, limits: limits)
    }

    func openGroup(_ tag: XMLTag) throws {
        // The model takes two levels of nesting for each level of groups.
        if 2 * groupDepth > limits.nesting { throw limits.exceeded(\.nesting) }
        groupDepth += 1
        var opening = InkMLGroups.Opening(firstStroke: drawing.strokes.count, isDefinition: isInsideDefinitions)
        var (hasReferences, isPartial) = (false, false)
        for attribute in tag {
            switch attribute.name {
            case "traceDataRef": opening.reference = .reference(attribute.value.string.referencedID, line: tag.line)
            case "id": opening.id = attribute.value.string
            case "contextRef", "brushRef": hasReferences = true
            case "from", "to": isPartial = true
            default: break
            }
        }
        if hasReferences { groupContexts.append((groupDepth, try contexts.context(of: tag, in: context))) }
        if isPartial { reading.leftOut("the bounds of partial trace views", at: tag.place) }
        groups.open(opening)
    }

    func closeGroup() {
        if groupContexts.last?.depth == groupDepth { groupContexts.removeLast() }
        groupDepth -= 1
        groups.close(strokeCount: drawing.strokes.count)
    }

    func openTrace(_ tag: XMLTag) throws {
        guard trace == nil else { throw Diagnostic(.malformed, "a trace lies inside another trace") }
        var (opened, hasReferences) = (Trace(context: context), false)
        for attribute in tag {
            let value = attribute.value
            switch attribute.name {
            case "id": opened.id = value.string
            case "contextRef", "brushRef": hasReferences = true
            case "type": (opened.isHover, opened.isIndeterminate) = (value == "penUp", value == "indeterminate")
            case "timeOffset": opened.timeOffset = value.double
            case "duration": opened.duration = value.double
            case "priorRef": opened.prior = value.string.referencedID
            default: break
            }
        }
        if hasReferences { opened.context = try contexts.context(of: tag, in: opened.context) }
        trace = opened
    }

    func addText(_ text: XMLText) throws {
        guard let channels = trace?.context.channels else { return }
        guard trace?.hasText == false else { throw Diagnostic(.malformed, "an element interrupts a trace") }
        trace?.hasText = true
        try decoder.decode(text, channels: channels, limits: limits)
        sampleCount += decoder.rowCount
        if sampleCount > limits.samples { throw limits.exceeded(\.samples) }
    }

    func closeTrace() throws {
        guard let trace = trace.take() else { return }
        let start = drawing.strokes.count
        guard !trace.isHover else {
            reading.leftOutHover(count: trace.hasText ? decoder.rowCount : 0)
            return groups.add(start..<start, id: trace.id)
        }
        drawing.strokes.append(makeStroke(trace))
        if let prior = trace.prior, let index = groups.strokes(named: prior)?.last,
            drawing.strokes[index].samples.channels == drawing.strokes[start].samples.channels
        {
            let rest = drawing.strokes.removeLast().samples
            drawing.strokes[index].samples.append(rest)
            return groups.add(index..<index + 1, id: trace.id)
        }
        if trace.isIndeterminate { splitLastStrokeAtHover() }
        if isInsideDefinitions { defined.formUnion(start..<drawing.strokes.count) }
        groups.add(start..<drawing.strokes.count, id: trace.id)
    }

    /// The tip switch tells ink from hover where the trace does not.
    private func splitLastStrokeAtHover() {
        guard let touches = drawing.strokes.last?.samples["S"], touches.contains(0) else { return }
        reading.leftOutHover(count: touches.count { $0 == 0 })
        var stroke = drawing.strokes.removeLast()
        let whole = stroke.samples
        for run in touches.indices.runs(where: { touches[$0] != 0 }) {
            stroke.samples = whole.rows(run)
            drawing.strokes.append(stroke)
            stroke.id = nil
        }
    }

    /// Works out once what all traces of a context have in common.
    private func prepare(_ context: InkMLContext) {
        guard context !== preparedContext else { return }
        preparedContext = context
        if drawing.strokes.isEmpty {
            let scale = context.channels.first { $0.channel == .x }?.stepsPerInch
            drawing.unitsPerInch = scale.flatMap { $0.isNormal ? $0 : nil }
        }
        if startTime == nil { startTime = context.timestamp }
        brush = context.brush.brush(unitsPerInch: drawing.unitsPerInch, for: reading)
        if context.transform != .identity {
            brush.width = brush.width.map { ($0 * context.transform.widthScale).tidied }
        }
        factors = []
    }

    private func makeStroke(_ trace: borrowing Trace) -> Stroke {
        let context = trace.context
        prepare(context)
        let id = trace.id?.hasPrefix(Self.generatedID) == true ? nil : trace.id
        var stroke = Stroke(brush: brush, curve: context.brush.curve, id: id)
        var timeOffset = trace.timeOffset.map { $0 + sinceStart(context.timestamp) }
        let (width, declared) = (trace.hasText && decoder.rowCount > 0 ? decoder.width : 0, context.channels.count)
        if width > declared || width > 0 && width < declared && !context.channels[width].isIntermittent {
            let amount = width < declared ? "fewer" : "more"
            reading.warn(.irregular, "a trace has \(amount) values in a point than its format has channels")
        }
        for index in 0..<width {
            let name = index < declared ? context.channels[index].channel : Channel("channel\(index + 1)")
            if index == factors.count { factors.append(index < declared ? factor(for: context.channels[index]) : 1) }
            var values = decoder.column(index).scaled(by: factors[index])
            if name == .t {
                let channel = context.channels[index]
                let origin = channel.origin.map { sinceStart(contexts.time(named: $0)) } ?? timeOffset.take() ?? 0
                if origin != 0 { values = values.map { ($0 + origin).tidied } }
                if channel.isSynthesized { stroke.timing = .synthesized }
            }
            stroke.samples[name] = values
        }
        if stroke.samples.y.count == stroke.samples.count {
            stroke.samples.place(by: context.transform, rounding: \.tidied)
        }
        if let timeOffset { stroke.metadata.append("timeOffset", JSONValue(timeOffset)) }
        if let duration = trace.duration { stroke.metadata.append("duration", JSONValue(duration)) }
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
