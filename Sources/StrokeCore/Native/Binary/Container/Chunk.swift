/// Where one chunk of a binary file lies: its type, its length and their checksum, then its payload and that checksum.
struct Chunk: Sendable {
    /// Four letters. A reader may pass over an unknown type if the first is in lower case.
    struct Kind: Equatable, Sendable {
        let letters: UInt32

        static let header = Kind("HEAD")
        static let block = Kind("DRAW")
        static let continuation = Kind("MORE")
        static let commit = Kind("DONE")
        static let index = Kind("indx")

        var isSkippable: Bool { letters & 0x20 != 0 }
        var name: String { withUnsafeBytes(of: letters.littleEndian) { String(decoding: $0, as: UTF8.self) } }
    }

    /// A high byte, both kinds of line end and an end-of-file mark, so that a transfer as text shows.
    static let magic: [UInt8] = [0x89, 0x53, 0x54, 0x4b, 0x0d, 0x0a, 0x1a, 0x0a]
    static let headerSize = 12
    static let overhead = 16
    static let commitSize = overhead + 8

    let kind: Kind
    let offset: Int
    let length: Int

    var end: Int { offset + Self.overhead + length }

    /// Reads a header, if `bytes` start with an intact one.
    init?(header bytes: ArraySlice<UInt8>, at offset: Int) {
        guard bytes.prefix(4).allSatisfy(\.isLetter) else { return nil }
        var reader = ByteReader(bytes)
        guard let letters = try? reader.read(UInt32.self), let length = try? reader.read(UInt32.self),
            (try? reader.read(UInt32.self)) == Checksum.of(bytes.prefix(8))
        else { return nil }
        (kind, self.offset, self.length) = (Kind(letters: letters), offset, Int(length))
    }

    init?(at offset: Int, in store: ByteStore) throws {
        self.init(header: try store.read(at: offset, count: Self.headerSize)[...], at: offset)
    }

    func payload(in store: ByteStore, limits: Limits) throws -> ArraySlice<UInt8> {
        try limits.check(\.bytes, length, at: .byte(offset))
        let bytes = try store.read(at: offset + Self.headerSize, count: length + 4)
        var checksum = ByteReader(bytes.dropFirst(length))
        guard (try? checksum.read(UInt32.self)) == Checksum.of(bytes.prefix(length)) else {
            throw Diagnostic(
                .checksumMismatch, "a \(kind.name) chunk is corrupt; \(Self.repairHint)", at: .byte(offset))
        }
        return bytes.prefix(length)
    }

    static let repairHint = "stroke repair saves what is intact"
}

extension Chunk.Kind {
    init(_ name: String) { letters = name.utf8.reversed().reduce(0) { $0 << 8 | UInt32($1) } }
}

extension ByteBuffer {
    mutating func append(chunk kind: Chunk.Kind, payload: [UInt8]) throws {
        guard let length = UInt32(exactly: payload.count) else {
            throw Diagnostic(.limitExceeded, "one piece of the file would take more than 4 GiB")
        }
        var header = ByteBuffer(capacity: 8)
        header.append(littleEndian: kind.letters)
        header.append(littleEndian: length)
        for part in [header.bytes, payload] {
            append(bytes: part)
            append(littleEndian: Checksum.of(part[...]))
        }
    }

    /// Appends the start of a file.
    mutating func append(binaryOpening header: Header) throws {
        var payload = ByteBuffer(capacity: 64)
        payload.append(varint: UInt64(Header.majorVersion))
        payload.append(varint: UInt64(header.minorVersion))
        if !header.fields().isEmpty { payload.append(json: header.json) }
        append(bytes: Chunk.magic)
        try append(chunk: .header, payload: payload.bytes)
    }

    /// Appends a commit. It states its own place, which shows if chunks before it were removed or added.
    mutating func append(commitAt offset: Int) throws {
        try append(chunk: .commit, payload: withUnsafeBytes(of: UInt64(offset).littleEndian) { Array($0) })
    }
}

extension Header {
    init(chunkPayload payload: ArraySlice<UInt8>, limits: Limits) throws {
        var reader = ByteReader(payload)
        let (major, minor) = (Int(clamping: try reader.readVarint()), Int(clamping: try reader.readVarint()))
        // Another major version may have anything after its numbers.
        let json =
            reader.isAtEnd || major != Self.majorVersion ? [:] : try JSONReader.parse(reader.rest, limits: limits)
        var fields = try JSONObject(json: json)
        for key in ["format", "version", "drawings"] { fields[key] = nil }
        try self.init(fields: fields, major: major, minor: minor)
    }
}
