/// The whiteboard XML of the IAM On-Line Handwriting Database.
package struct IAMFormat: WholeFileFormat {
    package let name = "iam"
    package let summary = "IAM-OnDB whiteboard XML"
    package let fileExtensions = ["xml"]

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch { probe.xmlRoot == IAMReader.root ? .certain : .no }

    package func read(_ bytes: [UInt8], into reading: Reading) throws {
        let reader = IAMReader(reading)
        try reading.salvaging {
            try XMLReader.read(bytes, limits: reading.options.limits, into: reader)
        } then: {
            try reading.emit(reader.finish(), isDamaged: $0)
        }
    }
}

private final class IAMReader: XMLHandler {
    static let root = "WhiteboardCaptureSession"

    private let reading: Reading
    private var drawing = Drawing()
    private var stroke: Stroke?
    private var times: [Double] = []
    private var lines: [String] = []
    private var wholeText: String?
    private var isInsideText = false
    private var hasRoot = false
    /// The corner of the board from which positions are measured.
    private var corner = "top_left"

    init(_ reading: Reading) { self.reading = reading }

    func start(_ tag: XMLTag) throws {
        guard hasRoot || tag.name.string == Self.root else {
            throw Diagnostic(.missingField, "the root element is not \(Self.root.quoted)")
        }
        hasRoot = true
        switch tag.name {
        case "Point":
            guard let x = tag["x"]?.double, let y = tag["y"]?.double, stroke != nil else {
                throw Diagnostic(.invalidValue, "a point needs numbers for x and y, and a stroke around it")
            }
            stroke?.samples.x.append(x)
            stroke?.samples.y.append(y)
            if let seconds = tag["time"]?.double { times.append((seconds * 1000).tidied) }
        case "Stroke":
            closeStroke()
            stroke = Stroke(brush: Brush(color: tag["colour"].map { reading.color(css: $0.string) } ?? .black))
        case "SensorLocation": corner = tag["corner"]?.string ?? corner
        case "Text": isInsideText = true
        case "TextLine": if let text = tag["text"] { lines.append(text.string) }
        case "Form", "CaptureTime", "Setting":
            let fields = JSONObject(tag.map { ($0.name.string, .string($0.value.string)) })
            drawing.metadata[tag.name.string] = .object(fields)
            if tag.name == "Form" { drawing.id = tag["id"]?.string }
        default: break
        }
    }

    func text(_ text: XMLText) {
        if isInsideText { wholeText = text.trimmed.string }
    }

    func end(_ name: XMLText) {
        isInsideText = false
        if name == "Stroke" { closeStroke() }
    }

    private func closeStroke() {
        guard var stroke = stroke.take() else { return }
        if times.count == stroke.count, !times.isEmpty {
            stroke.samples.t = times
        } else if !times.isEmpty {
            reading.leftOut("the times of strokes in which some points have none")
        }
        times = []
        if corner.hasSuffix("right") { stroke.samples.x = stroke.samples.x.scaled(by: -1) }
        if corner.hasPrefix("bottom") { stroke.samples.y = stroke.samples.y.scaled(by: -1) }
        drawing.strokes.append(stroke)
    }

    func finish() -> Drawing {
        closeStroke()
        let label = lines.isEmpty ? wholeText : lines.joined(separator: "\n")
        drawing.metadata["label"] = label.map(JSONValue.string)
        return drawing
    }
}
