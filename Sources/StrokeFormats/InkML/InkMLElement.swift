/// A small element that describes how traces are to be read, such as a context or a brush, held as a tree.
final class InkMLElement {
    let name: String
    let attributes: [(name: String, value: String)]
    var children: [InkMLElement] = []
    var text = ""

    init(_ tag: XMLTag) {
        name = tag.name.string
        attributes = tag.map { ($0.name.string, $0.value.string) }
    }

    subscript(attribute: String) -> String? { attributes.first { $0.name == attribute }?.value }

    func number(_ attribute: String) -> Double? { self[attribute].flatMap { Double(text: $0) } }
    func child(_ name: String) -> InkMLElement? { children.first { $0.name == name } }
}

extension String {
    /// The id that a reference names. The standard puts `#` before it, and CROHME does not.
    var referencedID: String {
        utf8.first == UInt8(ascii: "#") ? String(decoding: utf8.dropFirst(), as: UTF8.self) : self
    }
}
