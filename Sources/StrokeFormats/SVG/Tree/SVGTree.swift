/// The elements of an SVG file in document order, with all their text in one buffer.
///
/// Text that the tree hands out is valid while the tree lives, once the file has been read.
final class SVGTree: XMLHandler {
    struct Node {
        let element: SVGElement
        let name: Range<Int>
        let parent: Int?
        /// The node's descendants are the nodes after it and before this one, which is its next sibling if it has one.
        var end = Int.max
        let attributes: Range<Int>
        /// Attributes and then style, by rising priority.
        var declarations: Range<Int>
        var content = 0..<0
        /// An index into the lists of points.
        let points: Int?
        let line: Int
    }

    /// An attribute or a style property.
    struct Declaration {
        let key: SVGKey
        var isImportant = false
        /// Empty unless the key is `other` or `variable`.
        var name = 0..<0
        let value: Range<Int>
    }

    @exclusivity(unchecked) var nodes: [Node] = []
    @exclusivity(unchecked) var declarations: [Declaration] = []
    private(set) var styleSheets: [Range<Int>] = []
    let points = SVGPointLists()
    @exclusivity(unchecked) private var text: ByteBuffer
    @exclusivity(unchecked) private var openNode: Int?
    /// Files cut out of a web page often lack their namespace.
    private var lacksNamespace = false

    /// The size of the file.
    let byteCount: Int

    init(byteCount: Int) {
        self.byteCount = byteCount
        text = ByteBuffer(capacity: byteCount)
        nodes.reserveCapacity(byteCount / 256)
        declarations.reserveCapacity(byteCount / 128)
    }

    subscript(range: Range<Int>) -> XMLText { text.withBytes { XMLText(UnsafeBufferPointer(rebasing: $0[range])) } }

    /// The value with the highest priority.
    func value(_ key: SVGKey, of node: Int) -> XMLText? {
        nodes[node].declarations.last { declarations[$0].key == key }.map { self[declarations[$0].value] }
    }

    /// Whether two nodes are the same element with the same declarations, apart from their ids and geometry.
    func areStyledAlike(_ first: Int, _ second: Int) -> Bool {
        let (some, others) = (nodes[first].declarations, nodes[second].declarations)
        guard nodes[first].element == nodes[second].element, some.count == others.count else { return false }
        return zip(some, others).allSatisfy {
            let (one, other) = (declarations[$0], declarations[$1])
            guard one.key == other.key else { return false }
            switch one.key {
            case .id, .d, .x1, .y1, .x2, .y2, .cx, .cy, .r, .other: return true
            case .variable: return false
            default: return self[one.value].bytes.elementsEqual(self[other.value].bytes)
            }
        }
    }

    func children(of node: Int) -> some Sequence<Int> {
        sequence(first: node + 1) { $0 < self.nodes.count ? self.nodes[$0].end : nil }.prefix { $0 < nodes[node].end }
    }

    /// The first node with each id.
    private lazy var nodesByID: [String: Int] = nodes.indices.reduce(into: [:]) { table, node in
        if let id = value(.id, of: node)?.string, table[id] == nil { table[id] = node }
    }

    /// The node that an address such as `#a` names.
    func node(at address: XMLText) -> Int? {
        let address = address.trimmed.bytes
        return address.first == UInt8(ascii: "#")
            ? nodesByID[String(decoding: address.dropFirst(), as: UTF8.self)] : nil
    }

    func address(in node: Int) -> XMLText? { value(.href, of: node) ?? value(.legacyHref, of: node) }

    func start(_ tag: XMLTag) throws {
        if nodes.isEmpty {
            guard tag.name == "svg" else {
                throw Diagnostic(.unknownFormat, "the root element is \(tag.name.string.quoted), not \"svg\"")
            }
            lacksNamespace = tag.namespace != "http://www.w3.org/2000/svg"
        }
        var element = SVGElement.other
        if nodes.isEmpty || tag.namespace == "http://www.w3.org/2000/svg" || lacksNamespace && tag.prefix.isEmpty {
            element = SVGElement.table[tag.name] ?? .other
        } else if tag.name == "document" && tag.namespace == StrokeSVGFormat.namespace {
            element = .embeddedData
        }
        let first = declarations.count
        var points: Int?
        for attribute in tag {
            let key = Self.key(of: attribute)
            if key == .points { points = try self.points.add(attribute.value) }
            if key == .points || key == .other && !attribute.prefix.isEmpty { continue }
            let name = key == .other ? store(attribute.name) : 0..<0
            let value = key == .style ? store(css: attribute.value) : store(attribute.value)
            declarations.append(Declaration(key: key, name: name, value: value))
        }
        let attributes = first..<declarations.count
        nodes.append(
            Node(
                element: element, name: store(tag.name), parent: openNode, attributes: attributes,
                declarations: attributes, points: points, line: tag.line))
        openNode = nodes.count - 1
    }

    func text(_ content: XMLText) {
        guard let openNode else { return }
        switch nodes[openNode].element {
        case .title, .embeddedData: nodes[openNode].content = store(content)
        case .style:
            guard ["", "text/css"].contains(value(.type, of: openNode)?.keyword ?? ""),
                value(.media, of: openNode)?.isScreenQuery != false
            else { return }
            styleSheets.append(store(css: content))
        default: break
        }
    }

    func end(_ name: XMLText) { closeNode() }

    /// Completes the tree, and ends any elements that a damaged file left open.
    func finish() throws {
        try points.finish()
        while openNode != nil { closeNode() }
    }

    private func closeNode() {
        guard let node = openNode else { return }
        nodes[node].end = nodes.count
        openNode = nodes[node].parent
    }

    private static func key(of attribute: XMLTag.Attribute) -> SVGKey {
        let name = attribute.name
        if attribute.prefix.isEmpty { return SVGKey.table[name] ?? .other }
        if name == "href" { return .legacyHref }
        if attribute.namespace == StrokeSVGFormat.namespace {
            return SVGKey(rawValue: "stroke:" + name.string) ?? .other
        }
        guard attribute.prefix == "inkscape" || attribute.namespace == "http://www.inkscape.org/namespaces/inkscape"
        else { return .other }
        return name == "groupmode" ? .groupMode : name == "label" ? .label : .other
    }

    private func store(_ value: XMLText) -> Range<Int> {
        let start = text.count
        text.append(bytes: value.bytes)
        return start..<text.count
    }

    /// Stores CSS without its comments.
    private func store(css: XMLText) -> Range<Int> {
        let start = text.count
        var scanner = css.scanner
        while !scanner.isAtEnd {
            text.append(bytes: scanner.take { $0 != UInt8(ascii: "/") })
            if scanner.skip(literal: "/*") {
                while !scanner.isAtEnd && !scanner.skip(literal: "*/") { scanner.position += 1 }
            } else if scanner.skip("/") {
                text.append("/")
            }
        }
        return start..<text.count
    }
}
