/// Writes the picture of the first drawing, with each visible stroke's data on its element and the rest at the end.
final class StrokeSVGWriter: DrawingWriter {
    private let writing: Writing
    /// What follows the embedded drawings, once the picture has been written.
    private var closing: [UInt8]?

    init(writing: Writing) { self.writing = writing }

    func write(_ drawings: [Drawing]) throws {
        var rest = drawings[...]
        if closing == nil, let first = rest.popFirst() { try writePicture(of: first) }
        guard !rest.isEmpty else { return }
        try writing.write(encoding: { [rest] in
            var out = ByteBuffer()
            out.appendEscaped { json in
                for drawing in rest {
                    json.append(",\n")
                    json.append(json: drawing)
                }
            }
            return out.bytes
        })
    }

    func finish() throws {
        if closing == nil { try writePicture(of: nil) }
        try writing.write("]}</stroke:document></metadata>\n".utf8 + (closing ?? []))
    }

    private func writePicture(of drawing: Drawing?) throws {
        let list = try DisplayList(validated: drawing ?? Drawing(), options: writing.options.picture, for: .svg)
        // The data is all there, so what the picture cannot show is no loss.
        for diagnostic in list.diagnostics { writing.warn(diagnostic.code, diagnostic.message) }
        var (pageLook, looks) = try measure(list)
        let strokes = drawing?.strokes ?? []
        pageLook.strokeCount = strokes.count
        var isOnElement = [Bool](repeating: false, count: strokes.count)
        var end = 0

        var extras = SVGExtras()
        extras.rootAttributes = { out in
            out.appendDeclaration()
            out.append(attribute: "stroke:look") { $0.append(json: pageLook.json) }
        }
        extras.strokeAttributes = { range, out in
            guard let look = looks[range.lowerBound] else { return }
            for index in range { isOnElement[index] = true }
            out.append(attribute: "stroke:index") { $0.append(integer: range.lowerBound) }
            out.append(attribute: "stroke:look") { $0.append(json: look.json) }
            out.append(attribute: "stroke:data") { json in
                for index in range {
                    json.append(index == range.lowerBound ? "[" : ",")
                    json.append(json: strokes[index])
                }
                json.append("]")
            }
        }
        extras.content = { [writing] out in
            let unseen = strokes.indices.filter { !isOnElement[$0] }
            out.append("<metadata><stroke:document")
            out.append(attribute: "stroke:index") { $0.append(jsonNumbers: unseen.map(Double.init)) }
            out.append(">")
            out.appendEscaped { json in
                json.append(jsonOpening: writing.header)
                guard var drawing else { return }
                drawing.strokes = unseen.map { strokes[$0] }
                json.append(json: drawing)
            }
            end = out.count
        }
        var bytes = try list.svg(adding: extras)
        closing = Array(bytes[end...])
        bytes.removeSubrange(end...)
        try writing.write(bytes)
    }

    /// Reads the bare picture back, so that each look is what the reader will find if nothing is edited.
    private func measure(_ list: DisplayList) throws -> (PageLook, [Int: StrokeLook]) {
        var extras = SVGExtras()
        extras.rootAttributes = { $0.appendDeclaration() }
        extras.strokeAttributes = { range, out in
            out.append(attribute: "stroke:index") { $0.append(integer: range.lowerBound) }
        }
        var options = ReadOptions()
        options.limits.samples = .max
        let reading = Reading(options: options, fileName: nil) { _, _ in }
        let tree = try SVGTree.read(.memory(list.svg(adding: extras)), reading: reading).tree
        let picture = try SeenPicture(tree, options: options, expectsPaper: list.background != nil)
        var looks: [Int: StrokeLook] = [:]
        for case .element(let node, let look, _) in picture.items {
            if let index = tree.value(.embeddedIndex, of: node).flatMap({ Int($0.string) }) { looks[index] = look }
        }
        return (picture.look, looks)
    }
}

extension ByteBuffer {
    fileprivate mutating func appendDeclaration() {
        append(" xmlns:stroke=\"")
        append(StrokeSVGFormat.namespace)
        append("\" stroke:version=\"1\"")
    }

    fileprivate mutating func append(attribute name: StaticString, json write: (inout ByteBuffer) -> Void) {
        append(" ")
        append(name)
        append("='")
        appendEscaped(write)
        append("'")
    }

    /// Appends JSON with JSON's own escapes for what XML reserves or forbids, which can only occur in its strings.
    fileprivate mutating func appendEscaped(_ write: (inout ByteBuffer) -> Void) {
        var json = ByteBuffer(capacity: 1024)
        write(&json)
        json.withBytes { bytes in
            var scanner = TextScanner(bytes)
            while !scanner.isAtEnd {
                append(bytes: scanner.take { $0 != 0x26 && $0 != 0x27 && $0 != 0x3c && $0 != 0x3e && $0 != 0xef })
                if scanner.skip(literal: "\u{fffe}") {
                    append("\\ufffe")
                } else if scanner.skip(literal: "\u{ffff}") {
                    append("\\uffff")
                } else if !scanner.isAtEnd {
                    scanner.next == 0xef ? append(byte: 0xef) : append(raw: "\\u00" + String(scanner.next, radix: 16))
                    scanner.position += 1
                }
            }
        }
    }
}
