/// Writes InkML for the widest reach: the default namespace, absolute values, and contexts only where they are needed.
struct InkMLWriter: ~Copyable {
    private struct Layout: Hashable {
        var channels: [Channel]
        var isSynthesized: Bool
    }

    private let drawing: Drawing
    private let writing: Writing
    private var buffer: ByteBuffer
    /// The id under which each stroke is written.
    private var ids: [String?] = []

    init(_ drawing: Drawing, writing: Writing) {
        self.drawing = drawing
        self.writing = writing
        buffer = ByteBuffer(capacity: 4096 + 16 * drawing.sampleCount)
    }

    mutating func encode() -> [UInt8] {
        buffer.append(raw: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<ink xmlns=\"\(InkMLFormat.namespace)\"")
        attribute("documentID", drawing.id)
        buffer.append(">\n")
        let layouts = Numbering(
            drawing.strokes.map { Layout(channels: $0.samples.channels, isSynthesized: $0.timing == .synthesized) })
        var last: (brush: Brush, curve: Stroke.Curve, properties: [[String]])?
        let brushes = Numbering(
            drawing.strokes.map { stroke in
                if let last, last.brush == stroke.brush, last.curve == stroke.curve { return last.properties }
                last = (stroke.brush, stroke.curve, properties(of: stroke))
                return last?.properties ?? []
            })
        let needsContexts = layouts.distinct.count > 1 || layouts.distinct.contains { !properties(of: $0).isEmpty }
        writeDefinitions(contexts: needsContexts ? layouts.distinct : [], brushes: brushes.distinct)
        if !needsContexts, let layout = layouts.distinct.first { writeFormat(layout) }

        var metadata = drawing.metadata
        let label = metadata["label"]?.string
        if label != nil { metadata["label"] = nil }
        writeAnnotations(label: label, metadata: metadata)
        assignIDs()
        for index in drawing.strokes.indices {
            let brush = brushes.numbers[index]
            writeTrace(
                index, context: needsContexts ? layouts.numbers[index] : nil,
                brush: brushes.distinct[brush].isEmpty ? nil : brush)
        }
        for group in drawing.groups { write(group) }
        buffer.append("</ink>\n")
        return buffer.bytes
    }

    private mutating func text(_ text: String) {
        if !buffer.append(xmlText: text) { writing.reportLoss("InkML cannot hold control characters in text") }
    }

    private mutating func attribute(_ name: String, _ value: String?) {
        guard let value else { return }
        buffer.append(" ")
        buffer.append(raw: name)
        buffer.append("=\"")
        text(value)
        buffer.append("\"")
    }

    private mutating func emptyElement(_ name: String, _ keys: [String], _ values: [String?]) {
        buffer.append(raw: "<" + name)
        for (key, value) in zip(keys, values) { attribute(key, value) }
        buffer.append("/>\n")
    }

    private mutating func writeDefinitions(contexts: [Layout], brushes: [[[String]]]) {
        let isTimed = drawing.strokes.contains { $0.samples.t != nil }
        guard isTimed || !contexts.isEmpty || brushes.contains(where: { !$0.isEmpty }) else { return }
        buffer.append("<definitions>\n")
        if isTimed { buffer.append("<timestamp xml:id=\"_start\"/>\n") }
        for (number, layout) in contexts.enumerated() {
            buffer.append(raw: "<context xml:id=\"_context\(number)\">\n<inkSource xml:id=\"_source\(number)\">\n")
            writeFormat(layout)
            buffer.append("<channelProperties>\n")
            for property in properties(of: layout) {
                emptyElement("channelProperty", ["channel", "name", "value", "units"], property)
            }
            buffer.append("</channelProperties>\n</inkSource>\n</context>\n")
        }
        for (number, properties) in brushes.enumerated() where !properties.isEmpty {
            buffer.append(raw: "<brush xml:id=\"_brush\(number)\">\n")
            for property in properties { emptyElement("brushProperty", ["name", "value", "units"], property) }
            buffer.append("</brush>\n")
        }
        buffer.append("</definitions>\n")
    }

    /// How a channel is declared, so that reading it gives the drawing's own scale and range.
    private func declaration(of channel: Channel) -> ChannelRange {
        switch channel {
        case .x, .y, .width:
            guard let scale = drawing.unitsPerInch else { return ChannelRange() }
            if let unit = ["pt", "mm", "cm"].first(where: { LengthUnit.perInch($0) == scale }) {
                return ChannelRange(unit: unit)
            }
            return scale == 2540
                ? ChannelRange(unit: "cm", resolution: 1000) : ChannelRange(unit: "in", resolution: scale)
        case .t: return ChannelRange(unit: "ms")
        case .pressure, .opacity: return drawing.channels[channel] ?? ChannelRange(minimum: 0, maximum: 1)
        default:
            var range = drawing.channels[channel] ?? ChannelRange()
            let steps = range.resolution.flatMap { $0 > 0 ? $0 : nil } ?? 1
            range.minimum = range.minimum.map { ($0 / steps).tidied }
            range.maximum = range.maximum.map { ($0 / steps).tidied }
            if Channel.angles.contains(channel) { range.unit = range.unit ?? "rad" }
            return range
        }
    }

    private mutating func writeFormat(_ layout: Layout) {
        if layout.channels.count > InkMLContexts.channelLimit {
            writing.warn(.irregular, "InkML with more than \(InkMLContexts.channelLimit) channels cannot be read back")
        }
        buffer.append("<traceFormat>\n")
        for channel in layout.channels {
            let range = declaration(of: channel)
            let values = [range.minimum, range.maximum].map { $0?.isFinite == true ? $0?.digits : nil }
            emptyElement(
                "channel", ["name", "type", "min", "max", "units", "respectTo"],
                [InkMLChannel.name(of: channel), "decimal"] + values + [range.unit, channel == .t ? "#_start" : nil])
        }
        buffer.append("</traceFormat>\n")
    }

    private func properties(of layout: Layout) -> [[String]] {
        layout.channels.compactMap { channel in
            let (name, range) = (InkMLChannel.name(of: channel), declaration(of: channel))
            if channel == .t && layout.isSynthesized { return [name, "synthesized", "1"] }
            return range.resolution.map { [name, "resolution", $0.digits] + (range.unit.map { ["1/" + $0] } ?? []) }
        }
    }

    /// The standard properties come first. The others are user-defined, which the standard allows.
    private func properties(of stroke: Stroke) -> [[String]] {
        let (brush, plain) = (stroke.brush, Brush())
        var properties: [[String]] = []
        func add(_ name: String, _ value: String?) { if let value { properties.append([name, value]) } }
        if let width = brush.width {
            let centimetres = drawing.unitsPerInch.map { (width / ($0 / 2.54)).tidied }
            let size = centimetres.flatMap { $0.isFinite ? [$0.digits, "cm"] : nil } ?? [width.digits]
            properties += [["width"] + size, ["height"] + size]
        }
        add("color", brush.color.opaque == .black ? nil : brush.color.opaque.description.uppercased())
        add("transparency", brush.color.alpha == 255 ? nil : String(255 - brush.color.alpha))
        let isRectangle = brush.resolvedCap != .round
        add("tip", isRectangle ? "rectangle" : nil)
        add("rasterOp", brush.tool == .highlighter ? "maskPen" : nil)
        add("tool", brush.tool == .pen && !isRectangle ? nil : brush.tool.name)
        add("curve", stroke.curve == .midpoint ? nil : stroke.curve.rawValue)
        add("cap", brush.cap?.rawValue)
        add("join", brush.join == plain.join ? nil : brush.join.rawValue)
        add("blend", brush.blend?.rawValue)
        add("miterLimit", brush.miterLimit == plain.miterLimit ? nil : brush.miterLimit.digits)
        add("dash", brush.dash.isEmpty ? nil : brush.dash.map(\.digits).joined(separator: " "))
        add("dashOffset", brush.dashOffset == 0 ? nil : brush.dashOffset.digits)
        add("seed", brush.seed.map(String.init))
        return properties
    }

    private mutating func writeAnnotations(label: String?, metadata: JSONObject) {
        let labelType = metadata[InkMLAnnotations.labelTypeKey]?.string
        let keepsType = label != nil && labelType.map(InkMLAnnotations.labelTypes.contains) == true
        if let label { writeAnnotation(keepsType ? labelType : "truth", .string(label)) }
        for (key, value) in metadata.members where !(keepsType && key == InkMLAnnotations.labelTypeKey) {
            guard key == InkMLAnnotations.listKey, let list = value.array, let fragments = fragments(list) else {
                writeAnnotation(key, value)
                continue
            }
            for fragment in fragments { buffer.append(raw: fragment + "\n") }
        }
    }

    /// Parses stored XML again, so that nothing but whole annotation elements is ever written as markup.
    private func fragments(_ list: [JSONValue]) -> [String]? {
        var fragments: [String] = []
        for item in list {
            guard let bytes = item.string.map({ Array($0.utf8) }), bytes.starts(with: "<annotation".utf8) else {
                return nil
            }
            let fragment = InkMLFragment(sourceSize: bytes.count)
            guard (try? XMLReader.read(bytes, limits: writing.options.limits, into: fragment)) != nil,
                fragment.isAnnotation
            else { return nil }
            fragments.append(fragment.xml)
        }
        return fragments
    }

    private mutating func writeAnnotation(_ type: String?, _ value: JSONValue) {
        buffer.append("<annotation")
        attribute("type", type)
        attribute("encoding", value.string == nil ? InkMLAnnotations.jsonEncoding : nil)
        buffer.append(">")
        text(value.plainText)
        buffer.append("</annotation>\n")
    }

    private mutating func assignIDs() {
        var (grouped, pending, taken) = (Set<Int>(), drawing.groups, Set<String>())
        while let group = pending.popLast() {
            grouped.formUnion(group.strokes)
            pending += group.groups
        }
        ids = drawing.strokes.indices.map { [drawing, writing] index in
            if let id = drawing.strokes[index].id {
                if !id.hasPrefix(InkMLInk.generatedID), taken.insert(id).inserted { return id }
                writing.reportLoss("InkML cannot hold a stroke id twice")
            }
            return grouped.contains(index) ? InkMLInk.generatedID + String(index) : nil
        }
    }

    /// Whether `xml:id` may hold the text. Other ids are written as CROHME writes its numbers, where its tools look.
    private static func isName(_ id: String) -> Bool {
        guard let first = id.unicodeScalars.first, first == "_" || Character(first).isLetter else { return false }
        return id.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "_-.".contains($0)) }
    }

    private mutating func writeTrace(_ index: Int, context: Int?, brush: Int?) {
        let stroke = drawing.strokes[index]
        buffer.append("<trace")
        if let id = ids[index] { attribute(Self.isName(id) ? "xml:id" : "id", id) }
        attribute("contextRef", context.map { "#_context\($0)" })
        attribute("brushRef", brush.map { "#_brush\($0)" })
        for key in InkMLInk.traceKeys { attribute(key, stroke.metadata[key]?.double?.digits) }
        if stroke.metadata.members.contains(where: { !InkMLInk.traceKeys.contains($0.key) || $0.value.double == nil }) {
            writing.reportLoss("InkML cannot hold stroke metadata other than timeOffset and duration")
        }
        buffer.append(">")
        var columns: [[Double]] = []
        stroke.samples.forEachColumn { columns.append($1) }
        for row in stroke.samples.indices {
            if row > 0 { buffer.append(", ") }
            for column in columns.indices {
                if column > 0 { buffer.append(" ") }
                buffer.append(exactly: columns[column][row])
            }
        }
        buffer.append("</trace>\n")
    }

    private mutating func write(_ group: StrokeGroup) {
        buffer.append("<traceGroup")
        attribute("xml:id", group.id)
        buffer.append(">\n")
        writeAnnotations(label: group.label, metadata: group.metadata)
        for index in group.strokes where ids.indices.contains(index) {
            guard let id = ids[index] else { continue }
            buffer.append("<traceView")
            attribute("traceDataRef", Self.isName(id) || id.hasPrefix("#") ? "#" + id : id)
            buffer.append("/>\n")
        }
        for inner in group.groups { write(inner) }
        buffer.append("</traceGroup>\n")
    }
}

/// Numbers equal values alike, in the order in which they first appear.
private struct Numbering<Value: Hashable> {
    private(set) var distinct: [Value] = []
    private(set) var numbers: [Int] = []

    init(_ values: [Value]) {
        var known: [Value: Int] = [:]
        for value in values {
            let number = numbers.last.flatMap { distinct[$0] == value ? $0 : nil } ?? known[value] ?? distinct.count
            if number == distinct.count {
                known[value] = number
                distinct.append(value)
            }
            numbers.append(number)
        }
    }
}
