/// Copies one annotation element as XML that stands alone wherever InkML is the default namespace.
final class InkMLFragment: XMLHandler {
    private typealias Binding = (prefix: [UInt8], namespace: [UInt8])

    /// The `type` of an `annotation` that holds nothing but text.
    private(set) var plainType: String?
    private(set) var plainText = ""
    private(set) var isJSON = false
    /// Whether the outermost element is an annotation.
    private(set) var isAnnotation = false

    private var buffer = ByteBuffer(capacity: 2048)
    private var bindings: [Binding] = []
    private var open: [(name: String, bindingCount: Int)] = []
    private var isTagOpen = false
    /// The bytes that repeated namespace declarations may still add.
    private var budget: Int

    init(sourceSize: Int) { budget = 1 << 20 + 10 * sourceSize }

    var xml: String { buffer.text }
    var isOpen: Bool { !open.isEmpty }

    func start(_ tag: XMLTag) throws {
        if open.isEmpty { begin(tag) } else { plainType = nil }
        closeTag()
        let namespace = tag.namespace
        let isInkML = namespace.isEmpty || namespace == "http://www.w3.org/2003/InkML"
        let prefix = isInkML ? XMLText(terminated: nil) : tag.prefix
        let name = prefix.isEmpty ? tag.name.string : prefix.string + ":" + tag.name.string
        open.append((name, bindings.count))
        buffer.append("<")
        buffer.append(raw: name)
        try bind(prefix, to: isInkML ? XMLText(terminated: nil) : namespace)
        for attribute in tag {
            let isQualified = !attribute.namespace.isEmpty
            if isQualified && attribute.prefix != "xml" { try bind(attribute.prefix, to: attribute.namespace) }
            buffer.append(" ")
            if isQualified {
                buffer.append(bytes: attribute.prefix.bytes)
                buffer.append(":")
            }
            buffer.append(bytes: attribute.name.bytes)
            append(value: attribute.value)
        }
        isTagOpen = true
    }

    func text(_ text: XMLText) {
        if plainType != nil { plainText = text.string }
        closeTag()
        append(text, isValue: false)
    }

    func end(_: XMLText) {
        guard let element = open.popLast() else { return }
        if bindings.count > element.bindingCount { bindings.removeLast(bindings.count - element.bindingCount) }
        defer { isTagOpen = false }
        guard !isTagOpen else { return buffer.append("/>") }
        buffer.append("</")
        buffer.append(raw: element.name)
        buffer.append(">")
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

    /// Declares a prefix unless it already has this meaning. An empty namespace stands for InkML's.
    private func bind(_ prefix: XMLText, to namespace: XMLText) throws {
        let bound = bindings.last { $0.prefix.elementsEqual(prefix.bytes) }?.namespace ?? []
        guard !bound.elementsEqual(namespace.bytes) else { return }
        budget -= namespace.bytes.count
        guard budget > 0 else { throw Diagnostic(.limitExceeded, "annotations repeat very long namespaces") }
        bindings.append((Array(prefix.bytes), Array(namespace.bytes)))
        buffer.append(prefix.isEmpty ? " xmlns" : " xmlns:")
        buffer.append(bytes: prefix.bytes)
        if namespace.isEmpty { buffer.append(raw: "=\"\(InkMLFormat.namespace)\"") } else { append(value: namespace) }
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
