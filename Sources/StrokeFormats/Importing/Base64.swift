import StrokeSystem

enum Base64 {
    /// Decodes as much as is there, passing over line breaks, quotation marks and the backslashes of JSON.
    static func decode(_ text: some Sequence<UInt8>) -> [UInt8] {
        var digits = text.filter { $0.isDigit || $0.isLetter || "+/".utf8.contains($0) }
        if digits.count % 4 == 1 { digits.removeLast() }
        digits += repeatElement(UInt8(ascii: "="), count: -digits.count & 3)
        return Array(Data(base64Encoded: Data(digits)) ?? Data())
    }
}
