import StrokeSystem

/// Everything that a trace takes from its surroundings. Traces share it by reference, which spares each a copy.
final class InkMLContext {
    let channels: [InkMLChannel]
    let brush: InkMLBrush
    let transform: Transform
    /// Milliseconds since 1970.
    let timestamp: Double?

    /// Creates a context that has the parts of `base`, or the defaults, where none is given.
    init(
        _ base: InkMLContext? = nil, channels: [InkMLChannel]? = nil, brush: InkMLBrush? = nil,
        transform: Transform? = nil, timestamp: Double? = nil
    ) {
        self.channels = channels ?? base?.channels ?? [InkMLChannel(.x), InkMLChannel(.y)]
        self.brush = brush ?? base?.brush ?? InkMLBrush()
        self.transform = transform ?? base?.transform ?? .identity
        self.timestamp = timestamp ?? base?.timestamp
    }
}

/// Holds the definitions of one `ink` element, and follows the references among them.
final class InkMLContexts {
    static let channelLimit = 64
    private static let referenceLimit = 32

    /// What a trace without references gets.
    private(set) var current = InkMLContext()
    /// What the ink source says about itself.
    private(set) var device = JSONObject()

    private let reading: Reading
    private var elements: [String: InkMLElement] = [:]
    private var contexts: [String: InkMLContext] = [:]
    // Each element is interpreted once, however many others refer to it.
    private var formats: [ObjectIdentifier: [InkMLChannel]] = [:]
    private var brushes: [ObjectIdentifier: InkMLBrush] = [:]
    private var transforms: [ObjectIdentifier: Transform] = [:]
    private var retained: [InkMLElement] = []

    init(_ reading: Reading) { self.reading = reading }

    func register(_ element: InkMLElement) {
        retained.append(element)
        if let id = element["id"] { elements[id] = element }
    }

    /// Lets an element outside `definitions` change the context of the traces that follow.
    func makeCurrent(_ element: InkMLElement) throws {
        switch element.name {
        case "context": current = try context(element, depth: 0)
        case "traceFormat", "inkSource": current = InkMLContext(current, channels: try channels(element))
        case "brush" where element["id"] == nil: current = InkMLContext(current, brush: try brush(element, depth: 0))
        default: break
        }
        if element.name == "context", let id = element["id"] { contexts[id] = current }
    }

    /// Returns `outer` as changed by the references on a trace or group.
    func context(of tag: XMLTag, in outer: InkMLContext) throws -> InkMLContext {
        let context = try tag["contextRef"].flatMap { try self.context(named: $0.string, depth: 0) } ?? outer
        guard let name = tag["brushRef"], let element = element(named: name.string) else { return context }
        return InkMLContext(context, brush: try brush(element, depth: 0))
    }

    func time(named name: String) -> Double? { elements[name].flatMap(time) }

    private func element(named reference: String) -> InkMLElement? {
        let id = reference.referencedID
        if elements[id] == nil && !id.isEmpty && !id.hasPrefix("Default") {
            reading.warn(.danglingReference, "\(reference.quoted) is used before it is defined, so defaults apply")
        }
        return elements[id]
    }

    private func part(_ name: String, of element: InkMLElement) -> InkMLElement? {
        element.child(name) ?? element[name + "Ref"].flatMap(self.element)
    }

    private func check(depth: Int) throws {
        guard depth > Self.referenceLimit else { return }
        throw Diagnostic(.malformed, "contexts or brushes refer to each other in a circle or too long a chain")
    }

    private func context(named reference: String, depth: Int) throws -> InkMLContext? {
        let id = reference.referencedID
        if let known = contexts[id] { return known }
        if id == "DefaultContext" { return InkMLContext() }
        contexts[id] = try element(named: reference).map { try context($0, depth: depth) }
        return contexts[id]
    }

    private func context(_ element: InkMLElement, depth: Int) throws -> InkMLContext {
        try check(depth: depth)
        let base = try element["contextRef"].flatMap { try context(named: $0, depth: depth + 1) } ?? current
        let source = part("inkSource", of: element)
        return InkMLContext(
            base,
            channels: try (part("traceFormat", of: element) ?? source).flatMap { try channels($0, source: source) },
            brush: try part("brush", of: element).map { try brush($0, depth: 0) },
            transform: part("canvasTransform", of: element).map(transform),
            timestamp: part("timestamp", of: element).flatMap(time))
    }

    private func brush(_ element: InkMLElement, depth: Int) throws -> InkMLBrush {
        if let known = brushes[ObjectIdentifier(element)] { return known }
        try check(depth: depth)
        var brush = try part("brush", of: element).map { try self.brush($0, depth: depth + 1) } ?? InkMLBrush()
        brush.apply(element, for: reading)
        brushes[ObjectIdentifier(element)] = brush
        return brush
    }

    /// Reads a trace format, or the one inside an ink source.
    private func channels(_ element: InkMLElement, source: InkMLElement? = nil) throws -> [InkMLChannel]? {
        if let known = formats[ObjectIdentifier(element)] { return known }
        let isSource = element.name == "inkSource"
        guard let format = isSource ? element.child("traceFormat") : element else { return nil }
        let source = isSource ? element : source
        if let source, device.isEmpty { describe(source) }
        let properties = source?.child("channelProperties")?.children ?? []
        var channels: [InkMLChannel] = []
        for child in format.children {
            for member in child.name == "channel" ? [child] : child.children where member.name == "channel" {
                let isIntermittent = child.name == "intermittentChannels"
                channels.append(InkMLChannel(member, properties: properties, isIntermittent: isIntermittent))
                if member.child("mapping")?["type"] ?? "identity" != "identity" { reading.leftOut("channel mappings") }
                guard channels.count > Self.channelLimit else { continue }
                throw Diagnostic(.limitExceeded, "a trace format has more than \(Self.channelLimit) channels")
            }
        }
        guard !channels.isEmpty else { return nil }
        for needed in [Channel.x, .y] where !channels.contains(where: { $0.channel == needed }) {
            throw Diagnostic(.missingField, "a trace format has no \(InkMLChannel.name(of: needed)) channel")
        }
        formats[ObjectIdentifier(element)] = channels
        return channels
    }

    private func describe(_ source: InkMLElement) {
        for (name, value) in source.attributes where name != "id" { device.append(name, .string(value)) }
        for child in source.children where child.name != "traceFormat" && child.name != "channelProperties" {
            device.append(child["name"] ?? child.name, .object(JSONObject(child.attributes.map { ($0, .string($1)) })))
        }
    }

    private func time(_ timestamp: InkMLElement) -> Double? {
        var (element, offset) = (timestamp, 0.0)
        for _ in 0..<Self.referenceLimit {
            offset += element.number("timeOffset") ?? 0
            if let time = element.number("time") ?? element["timeString"].flatMap(Self.milliseconds) {
                return time + offset
            }
            guard let earlier = element["timestampRef"].flatMap(self.element) else { break }
            element = earlier
        }
        return offset == 0 ? nil : offset
    }

    /// Office and Wacom state no time zone, and are read as UTC.
    private static func milliseconds(_ text: String) -> Double? {
        guard text.utf8.count < 64 else { return nil }
        let spelled = String(text.map { $0 == " " ? "T" : $0 })
        let hasZone = spelled.dropFirst(11).contains { "Z+-".contains($0) }
        let style = Date.ISO8601FormatStyle(includingFractionalSeconds: spelled.contains("."))
        return (try? style.parse(spelled + (hasZone ? "" : "Z"))).map { ($0.timeIntervalSince1970 * 1000).rounded() }
    }

    private func transform(_ element: InkMLElement) -> Transform {
        if let known = transforms[ObjectIdentifier(element)] { return known }
        var transform = Transform.identity
        defer { transforms[ObjectIdentifier(element)] = transform }
        guard let mapping = element.child("mapping"), mapping["type"] != "identity" else { return transform }
        // Each row has a factor for every channel and then the shift. Drafts of the standard call it a matrix.
        let rows = ((mapping.child("affine") ?? mapping.child("matrix"))?.text ?? "").split(separator: ",")
            .map { $0.split(whereSeparator: \.isWhitespace).compactMap { Double(text: $0) } }
        if rows.count >= 2, rows[0].count >= 3, rows[1].count == rows[0].count {
            let (x, y, last) = (rows[0], rows[1], rows[0].count - 1)
            transform = Transform(a: x[0], b: y[0], c: x[1], d: y[1], tx: x[last], ty: y[last])
        } else {
            reading.leftOut("canvas transforms that are not affine")
        }
        return transform
    }
}
