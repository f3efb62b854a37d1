import CLibXML2
import StrokeSystem

/// UTF-8 text that is only lent: a name, an attribute's value or character data, with entities already replaced.
///
/// It must not outlive the call that lends it. Compare it with literals, by `==` or `switch`, and keep `string`.
package struct XMLText {
    package let bytes: UnsafeBufferPointer<UInt8>

    package init(_ bytes: UnsafeBufferPointer<UInt8>) { self.bytes = bytes }

    init(terminated start: UnsafePointer<xmlChar>?) {
        let count = start.map { strlen(UnsafeRawPointer($0).assumingMemoryBound(to: CChar.self)) } ?? 0
        bytes = UnsafeBufferPointer(start: start, count: Int(count))
    }

    package var isEmpty: Bool { bytes.isEmpty }
    package var string: String { String(decoding: bytes, as: UTF8.self) }
    package var scanner: TextScanner { TextScanner(bytes) }

    /// The text without white space at either end.
    package var trimmed: XMLText {
        var (start, end) = (0, bytes.count)
        while start < end && bytes[start].isWhitespace { start += 1 }
        while start < end && bytes[end - 1].isWhitespace { end -= 1 }
        return XMLText(UnsafeBufferPointer(rebasing: bytes[start..<end]))
    }

    /// The value, if the text is one finite number apart from white space around it.
    package var double: Double? {
        var scanner = trimmed.scanner
        guard let value = scanner.number(), scanner.isAtEnd, value.isFinite else { return nil }
        return value
    }

    @inline(__always)
    package static func == (text: XMLText, literal: StaticString) -> Bool {
        text.bytes.count == literal.utf8CodeUnitCount && literal.withUTF8Buffer { $0.elementsEqual(text.bytes) }
    }

    @inline(__always)
    package static func != (text: XMLText, literal: StaticString) -> Bool { !(text == literal) }

    @inline(__always)
    package static func ~= (literal: StaticString, text: XMLText) -> Bool { text == literal }
}
