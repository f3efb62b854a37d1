import StrokeSystem

/// Copies one annotation element as XML that stands alone wherever InkML is the default namespace.
final class InkMLFragment: XMLHandler {
    private typealias Binding = (prefix: [UInt8], namespace: [UInt8])

    private static let inkML = Array(InkMLFormat.namespace.utf8)

    /// The `type` of an `annotation` that holds nothing but text.
    @exclusivity(unchecked) private(set) var plainType: String?
    @exclusivity(unchecked) private(set) var plainText = ""
    @exclusivity(unchecked) private(set) var isJSON = false
    /// Whether the outermost element is an annotation.
    @exclusivity(unchecked) private(set) var isAnnotation = false

    @exclusivity(unchecked) private var buffer = ByteBuffer(capacity: 2048)
    @exclusivity(unchecked) private var bindings: [Binding] = []
    /// For each open element, the binding of its prefix and the number of bindings around it.
    @exclusivity(unchecked) private var open: [(binding: Int?, bindingCount: Int)] = []
    @exclusivity(unchecked) private var isTagOpen = false
    /// The bytes that repeated namespace declarations may still add.
    @exclusivity(unchecked) private var budget: Int

    init(sourceSize: Int) { budget = 1 << 20 + 10 * sourceSize }

    var xml: String { buffer.text }
    var isOpen: Bool { !open.isEmpty }

    func start(_ tag: XMLTag) throws {
        if open.isEmpty { begin(tag) } else { plainType = nil }
        closeTag()
        let namespace = tag.namespace
        let isInkML = namespace.isEmpty || namespace.equals(Self.inkML)
        let prefix = isInkML ? XMLText(terminated: nil) : tag.prefix
        let bindingCount = bindings.count
        buffer.append("<")
        append(prefix: prefix, name: tag.name)
        try bind(prefix, to: isInkML ? XMLText(terminated: nil) : namespace)
        open.append((prefix.isEmpty ? nil : binding(of: prefix), bindingCount))
        for attribute in tag {
            let isQualified = !attribute.namespace.isEmpty
            if isQualified && attribute.prefix != "xml" { try bind(attribute.prefix, to: attribute.namespace) }
            buffer.append(" ")
            append(prefix: (isQualified ? attribute.prefix : XMLText(terminated: nil)), name: attribute.name)
            append(value: attribute.value)
        }
        isTagOpen = true
    }

    func text(_ text: XMLText) {
        if plainType != nil { plainText = text.string }
        closeTag()
        append(text, isValue: false)
    }

    func end(_ name: XMLText) {
        guard let element = open.popLast() else { return }
        if isTagOpen {
            buffer.append("/>")
        } else {
            buffer.append("</")
            if let binding = element.binding {
                buffer.append(bytes: bindings[binding].prefix)
                buffer.append(":")
            }
            buffer.append(bytes: name.bytes)
            buffer.append(">")
        }
        isTagOpen = false
        if bindings.count > element.bindingCount { bindings.removeLast(bindings.count - element.bindingCount) }
    }

    private func begin(_ tag: XMLTag) {
        buffer.removeAll()
        isAnnotation = tag.name == "annotation" || tag.name == "annotationXML"
        isJSON = tag["encoding"]?.string == InkMLAnnotations.jsonEncoding
        plainType = tag.name == "annotation" && tag.count == (isJSON ? 2 : 1) ? tag["type"]?.string : nil
        plainText = ""
    }

    private func closeTag() {
        if isTagOpen { buffer.append(">") }
        isTagOpen = false
    }

    private func binding(of prefix: XMLText) -> Int? { bindings.indices.last { prefix.equals(bindings[$0].prefix) } }

    /// Declares a prefix unless it already has this meaning. An empty namespace stands for InkML's.
    private func bind(_ prefix: XMLText, to namespace: XMLText) throws {
        if binding(of: prefix).map({ namespace.equals(bindings[$0].namespace) }) ?? namespace.isEmpty { return }
        budget -= namespace.bytes.count
        guard budget > 0 else { throw Diagnostic(.limitExceeded, "annotations repeat very long namespaces") }
        bindings.append((Array(prefix.bytes), Array(namespace.bytes)))
        buffer.append(prefix.isEmpty ? " xmlns" : " xmlns:")
        buffer.append(bytes: prefix.bytes)
        if namespace.isEmpty { buffer.append(raw: "=\"\(InkMLFormat.namespace)\"") } else { append(value: namespace) }
    }

    private func append(prefix: XMLText, name: XMLText) {
        buffer.append(bytes: prefix.bytes)
        if !prefix.isEmpty { buffer.append(":") }
        buffer.append(bytes: name.bytes)
    }

    private func append(value: XMLText) {
        buffer.append("=\"")
        append(value, isValue: true)
        buffer.append("\"")
    }

    private func append(_ text: XMLText, isValue: Bool) {
        let isPlain = text.bytes.allSatisfy { byte in
            switch Unicode.Scalar(byte) {
            case "&", "<", ">", "\r": false
            case "\"", "\n", "\t": !isValue
            default: true
            }
        }
        if isPlain { buffer.append(bytes: text.bytes) } else { buffer.append(xmlText: text.string) }
    }
}

extension XMLText {
    /// Namespaces are long and alike, so they are compared in one call.
    fileprivate func equals(_ other: [UInt8]) -> Bool {
        guard bytes.count == other.count, let start = bytes.baseAddress else { return bytes.count == other.count }
        return memcmp(start, other, other.count) == 0
    }
}
