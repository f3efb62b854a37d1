/// The bytes of an XML file on their way to libxml2, in pieces that end before a tag and are checked before use.
struct XMLFeed {
    private static let pieceSize = 256 << 10

    private(set) var skippedLines = 0
    private let store: ByteStore
    private var unread: ArraySlice<UInt8> = []
    /// Where the next piece starts.
    private var offset = 0

    init(_ store: ByteStore) throws {
        self.store = store
        // XML forbids blank lines before its declaration, but templates and pasting put them there.
        while unread.isEmpty, try takePiece() {
            let blanks = unread.prefix(while: \.isWhitespace)
            skippedLines += blanks.count { $0 == UInt8(ascii: "\n") }
            unread = unread[blanks.endIndex...]
        }
    }

    /// Whether the declaration says UTF-16 in single bytes, as it does once the file has been transcoded.
    var hasStaleEncoding: Bool {
        guard unread.starts(with: "<?xml".utf8) else { return false }
        let declaration = unread.prefix(100).prefix { $0 != UInt8(ascii: ">") }
        return declaration.indices.contains { declaration[$0...].starts(with: "utf-16".utf8) { $0 | 0x20 == $1 } }
    }

    /// Returns the number of bytes that were copied, which is less than the buffer holds only at the end.
    mutating func fill(_ buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        var filled = 0
        while filled < buffer.count, try !unread.isEmpty || takePiece() {
            let part = unread.prefix(buffer.count - filled)
            part.withUnsafeBytes { UnsafeMutableRawBufferPointer(rebasing: buffer[filled...]).copyMemory(from: $0) }
            (unread, filled) = (unread[part.endIndex...], filled + part.count)
        }
        return filled
    }

    func hasTagEndAhead() throws -> Bool {
        try unread.contains(UInt8(ascii: ">")) || store.read(at: offset, count: .max).contains(UInt8(ascii: ">"))
    }

    /// Returns whether there was another piece.
    private mutating func takePiece() throws -> Bool {
        var size = if case .memory = store { Int.max } else { Self.pieceSize }
        while true {
            let bytes = try store.read(at: offset, count: size)
            let end = bytes.count < size ? bytes.count : bytes.lastIndex(of: UInt8(ascii: "<")) ?? 0
            guard end > 0 || bytes.isEmpty else {
                size *= 2
                continue
            }
            if let tag = bytes[..<end].withUnsafeBufferPointer(XMLGuard.crowdedTag) {
                var error = XMLGuard.crowded
                error.place.line = 1 + (try store.read(at: 0, count: offset + tag)).count { $0 == UInt8(ascii: "\n") }
                throw error
            }
            (unread, offset) = (bytes[..<end], offset + end)
            return end > 0
        }
    }
}
