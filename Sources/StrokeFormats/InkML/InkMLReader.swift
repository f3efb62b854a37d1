/// Walks an InkML file, and makes a drawing of each `ink` element.
final class InkMLReader: XMLHandler {
    private let reading: Reading
    private let fragment: InkMLFragment
    @exclusivity(unchecked) private var ink: InkMLInk?
    @exclusivity(unchecked) private var hasSeenInk = false
    /// The descriptive elements that are open, outermost first.
    @exclusivity(unchecked) private var elements: [InkMLElement] = []
    /// The depth inside an element whose content is passed over.
    @exclusivity(unchecked) private var skippedDepth = 0

    init(_ reading: Reading, byteCount: Int) {
        self.reading = reading
        fragment = InkMLFragment(sourceSize: byteCount)
    }

    func start(_ tag: XMLTag) throws {
        if fragment.isOpen { return try fragment.start(tag) }
        guard skippedDepth == 0 else { return skippedDepth += 1 }
        guard let ink else {
            if tag.name == "ink" { (self.ink, hasSeenInk) = (InkMLInk(tag, for: reading), true) }
            if tag.name == "annotation" || tag.name == "annotationXML" {
                reading.leftOut("annotations outside the ink", at: tag.place)
            }
            return
        }
        guard elements.isEmpty else { return open(tag, in: ink) }
        switch tag.name {
        case "trace": try ink.openTrace(tag)
        case "traceView", "traceGroup": try ink.openGroup(tag)
        case "annotation", "annotationXML": try fragment.start(tag)
        case "definitions": ink.isInsideDefinitions = true
        case "traceFormat", "context", "brush", "inkSource", "timestamp", "canvas", "canvasTransform", "mapping":
            open(tag, in: ink)
        default:
            reading.leftOut("\(tag.name.string.quoted) elements", at: tag.place)
            skippedDepth = 1
        }
    }

    private func open(_ tag: XMLTag, in ink: InkMLInk) {
        let element = InkMLElement(tag)
        elements.last?.children.append(element)
        elements.append(element)
        ink.contexts.register(element)
    }

    func text(_ text: XMLText) throws {
        if fragment.isOpen { return fragment.text(text) }
        guard skippedDepth == 0, !text.trimmed.isEmpty else { return }
        if let element = elements.last { element.text += text.string } else { try ink?.addText(text) }
    }

    func end(_ name: XMLText) throws {
        guard let ink else { return }
        if fragment.isOpen {
            fragment.end(name)
            if !fragment.isOpen { ink.annotate(with: fragment) }
        } else if skippedDepth > 0 {
            skippedDepth -= 1
        } else if let element = elements.popLast() {
            if elements.isEmpty && !ink.isInsideDefinitions { try ink.contexts.makeCurrent(element) }
        } else {
            switch name {
            case "trace": try ink.closeTrace()
            case "traceView", "traceGroup": ink.closeGroup()
            case "definitions": ink.isInsideDefinitions = false
            default:
                self.ink = nil
                try reading.emit(ink.finish())
            }
        }
    }

    /// Emits an `ink` element that damage has left open.
    func finish() throws {
        guard hasSeenInk else { throw Diagnostic(.missingField, "the XML has no \"ink\" element") }
        if let ink { try reading.emit(ink.finish(), isDamaged: true) }
    }
}
