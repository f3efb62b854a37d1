import CLibXML2

/// A start tag, lent for the length of one call. It is the collection of its attributes.
package struct XMLTag: RandomAccessCollection {
    package struct Attribute {
        /// libxml2's five pointers: name, prefix, namespace, and the start and end of the value.
        fileprivate let fields: UnsafePointer<UnsafePointer<xmlChar>?>

        /// The name without its prefix.
        package var name: XMLText { XMLText(terminated: fields[0]) }
        /// The prefix, such as `xml` or `xlink`, or nothing.
        package var prefix: XMLText { XMLText(terminated: fields[1]) }
        /// The address that the prefix stands for, or nothing.
        package var namespace: XMLText { XMLText(terminated: fields[2]) }

        package var value: XMLText {
            guard let start = fields[3], let end = fields[4] else { return XMLText(terminated: nil) }
            return XMLText(UnsafeBufferPointer(start: start, count: end - start))
        }
    }

    /// The name without its prefix.
    package let name: XMLText
    package let endIndex: Int
    let prefixStart: UnsafePointer<xmlChar>?
    let namespaceStart: UnsafePointer<xmlChar>?
    let attributes: UnsafePointer<UnsafePointer<xmlChar>?>?
    /// The line on which the tag ends.
    package let line: Int

    package var prefix: XMLText { XMLText(terminated: prefixStart) }
    /// The address of the element's namespace, or nothing.
    package var namespace: XMLText { XMLText(terminated: namespaceStart) }
    package var place: Diagnostic.Place { .line(line) }
    package var startIndex: Int { 0 }

    package subscript(index: Int) -> Attribute {
        guard let attributes, indices.contains(index) else { preconditionFailure("no such attribute") }
        return Attribute(fields: attributes + 5 * index)
    }

    /// The value of the first attribute called `name`, whatever its prefix: `"id"` also finds `xml:id`.
    package subscript(name: StaticString) -> XMLText? { first { $0.name == name }?.value }
}
