/// Names an item for good, across the devices that edit a page.
struct ReMarkableID: Hashable {
    static let none = ReMarkableID(author: 0, counter: 0)
    static let root = ReMarkableID(author: 0, counter: 1)

    var author: UInt8
    var counter: UInt64

    func advanced(by steps: Int) -> ReMarkableID { ReMarkableID(author: author, counter: counter &+ UInt64(steps)) }
}

/// Reads the numbered values of a version 6 block, which come in rising order.
struct ReMarkableFields {
    private enum Kind: UInt64 {
        case byte = 1
        case fourBytes = 4
        case eightBytes = 8
        case block = 12
        case id = 15
    }

    var bytes: ByteReader

    /// Moves past the tag if it is next.
    private mutating func has(_ index: UInt64, _ kind: Kind) -> Bool {
        var ahead = bytes
        guard !ahead.isAtEnd, (try? ahead.readVarint()) == index << 4 | kind.rawValue else { return false }
        bytes = ahead
        return true
    }

    private mutating func expect(_ index: UInt64, _ kind: Kind) throws {
        guard has(index, kind) else { throw bytes.error(.malformed, "a block lacks its field \(index)") }
    }

    mutating func untaggedID() throws -> ReMarkableID {
        ReMarkableID(author: try bytes.readByte(), counter: try bytes.readVarint())
    }

    mutating func id(_ index: UInt64) throws -> ReMarkableID {
        try expect(index, .id)
        return try untaggedID()
    }

    mutating func byte(_ index: UInt64) throws -> UInt8 {
        try expect(index, .byte)
        return try bytes.readByte()
    }

    mutating func integer(_ index: UInt64) throws -> UInt32 {
        try expect(index, .fourBytes)
        return try bytes.read(UInt32.self)
    }

    mutating func double(_ index: UInt64) throws -> Double {
        try expect(index, .eightBytes)
        return try bytes.readDouble()
    }

    mutating func block(_ index: UInt64) throws -> ReMarkableFields {
        try expect(index, .block)
        return ReMarkableFields(bytes: try bytes.reader(byteCount: try bytes.read(UInt32.self)))
    }

    /// Passes over earlier fields, known or not, and returns whether the field `index` is next.
    mutating func seek(_ index: UInt64) throws -> Bool {
        while !bytes.isAtEnd {
            var ahead = self
            let tag = try ahead.bytes.readVarint()
            guard tag >> 4 < index, let kind = Kind(rawValue: tag & 15) else { return tag >> 4 == index }
            switch kind {
            case .byte, .fourBytes, .eightBytes: try ahead.bytes.skip(byteCount: kind.rawValue)
            case .block: try ahead.bytes.skip(byteCount: try ahead.bytes.read(UInt32.self))
            case .id: _ = try ahead.untaggedID()
            }
            self = ahead
        }
        return false
    }

    /// Opens an optional value that is stored with the id of its last change. The value is field 2 of the result.
    mutating func register(_ index: UInt64) throws -> ReMarkableFields? {
        guard try seek(index) else { return nil }
        var register = try block(index)
        _ = try register.id(1)
        return register
    }

    mutating func string(_ index: UInt64) throws -> String {
        var text = try block(index).bytes
        let count = try text.readVarint()
        try text.skip(byteCount: 1)
        return String(decoding: try text.take(byteCount: count), as: UTF8.self)
    }
}
