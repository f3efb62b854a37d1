import CZlib

/// Reads the members of a zip archive from memory. Their names are keys, and never paths to open.
package final class ZipArchive {
    private struct Member {
        var isEncrypted: Bool
        var method: UInt16
        var checksum: UInt32
        var storedSize: UInt32
        var headerOffset: Int
    }

    package static let magic: [UInt8] = [0x50, 0x4b, 3, 4]

    /// The names of the members, in order.
    package private(set) var names: [String] = []
    /// What was wrong with an archive that is being salvaged. Throw it after emitting the ink.
    package private(set) var damage: Diagnostic?

    private let bytes: [UInt8]
    private let limits: Limits
    private let salvages: Bool
    private var members: [String: Member] = [:]
    /// Counted over all members, because they may share their compressed bytes.
    private var inflatedCount = 0

    /// With `salvages`, a cut archive gives the members before the cut, and a damaged member gives its start.
    package init(_ bytes: [UInt8], limits: Limits, salvages: Bool = false) throws {
        self.bytes = bytes
        self.limits = limits
        self.salvages = salvages
        do {
            try readDirectory()
        } catch let problem as Diagnostic where salvages {
            damage = problem
            try? readLocalHeaders()
        }
    }

    /// The names of the members that start within the first bytes of a file, if that is an archive.
    static func names(inHead head: [UInt8]) -> [String] {
        var (names, start) = ([String](), 0)
        func field(_ offset: Int) -> Int { Int(head[start + offset]) | Int(head[start + offset + 1]) << 8 }
        while head.starts(with: magic) && start + 30 < head.count {
            guard head[start] == magic[0], head[start...].starts(with: magic) else {
                start += 1
                continue
            }
            names.append(String(decoding: head[(start + 30)...].prefix(field(26)), as: UTF8.self))
            // A member may be an archive itself. Its size is 0 or all ones if it is stated elsewhere.
            let size = field(20) == 0xffff ? 0 : field(18) | field(20) << 16
            start += 30 + field(26) + size
        }
        return names
    }

    /// Returns a member's bytes, or `nil` if there is no such member.
    package func contents(of name: String) throws -> [UInt8]? {
        guard let member = members[name] else { return nil }
        var contents: [UInt8] = []
        do {
            var reader = try reader(at: member.headerOffset)
            _ = try readLocalHeader(&reader)
            try extract(member, from: &reader, into: &contents)
            guard damage != nil || crc32_z(0, contents, contents.count) == member.checksum else {
                throw Diagnostic(.checksumMismatch, "a member of the zip archive does not match its checksum")
            }
        } catch var problem as Diagnostic {
            problem.place.path = name
            guard salvages, problem.code != .limitExceeded else { throw problem }
            damage = damage ?? problem
        }
        return contents
    }

    private func reader(at offset: Int) throws -> ByteReader {
        var reader = ByteReader(bytes)
        try reader.skip(byteCount: offset)
        return reader
    }

    private func add(_ member: Member, named name: ArraySlice<UInt8>) {
        let name = String(decoding: name, as: UTF8.self)
        if members.updateValue(member, forKey: name) == nil { names.append(name) }
    }

    private func readDirectory() throws {
        let candidates = bytes.indices.dropLast(21).suffix(1 << 16)
        guard let end = candidates.last(where: { bytes[$0...].starts(with: [0x50, 0x4b, 5, 6]) }) else {
            throw Diagnostic(.truncated, "the zip archive ends before its directory", at: .byte(bytes.count))
        }
        var reader = try reader(at: end + 10)
        let count = try reader.read(UInt16.self)
        try reader.skip(byteCount: 4)
        let start = try reader.read(UInt32.self)
        guard count != .max, start != .max else { throw reader.error(.unsupportedFeature, "Zip64 is not supported") }
        reader = try self.reader(at: Int(start))
        for _ in 0..<count {
            guard try reader.read(UInt32.self) == 0x0201_4b50 else {
                throw reader.error(.malformed, "the zip directory is damaged")
            }
            try reader.skip(byteCount: 2)
            var (member, nameLength, extraLength) = try readSharedFields(&reader)
            extraLength += Int(try reader.read(UInt16.self))
            try reader.skip(byteCount: 8)
            member.headerOffset = Int(try reader.read(UInt32.self))
            add(member, named: try reader.take(byteCount: nameLength))
            try reader.skip(byteCount: extraLength)
        }
    }

    /// Finds the members without the directory. Sizes may be missing there, so each is inflated to find its end.
    private func readLocalHeaders() throws {
        var reader = ByteReader(bytes)
        while let start = reader.rest.indices.first(where: { bytes[$0...].starts(with: Self.magic) }) {
            reader = try self.reader(at: start)
            let (member, name) = try readLocalHeader(&reader)
            add(member, named: name)
            var contents: [UInt8] = []
            try extract(member, from: &reader, into: &contents)
        }
    }

    private func readLocalHeader(_ reader: inout ByteReader) throws -> (Member, name: ArraySlice<UInt8>) {
        let start = reader.offset
        guard try reader.take(byteCount: 4).elementsEqual(Self.magic) else {
            throw reader.error(.malformed, "a member of the zip archive has no header")
        }
        var (member, nameLength, extraLength) = try readSharedFields(&reader)
        member.headerOffset = start
        let name = try reader.take(byteCount: nameLength)
        try reader.skip(byteCount: extraLength)
        return (member, name)
    }

    /// Reads the fields that local headers and the directory have in common.
    private func readSharedFields(_ reader: inout ByteReader) throws -> (Member, nameLength: Int, extraLength: Int) {
        try reader.skip(byteCount: 2)
        let (flags, method) = (try reader.read(UInt16.self), try reader.read(UInt16.self))
        try reader.skip(byteCount: 4)
        let (checksum, size) = (try reader.read(UInt32.self), try reader.read(UInt32.self))
        try reader.skip(byteCount: 4)
        let member = Member(
            isEncrypted: flags & 1 == 1, method: method, checksum: checksum, storedSize: size, headerOffset: 0)
        return (member, Int(try reader.read(UInt16.self)), Int(try reader.read(UInt16.self)))
    }

    private func extract(_ member: Member, from reader: inout ByteReader, into contents: inout [UInt8]) throws {
        guard !member.isEncrypted, member.method == 0 || member.method == 8 else {
            throw reader.error(.unsupportedFeature, "a member is encrypted or uses a compression other than deflate")
        }
        guard member.method == 8 else {
            contents = Array(reader.rest.prefix(Int(member.storedSize)))
            try charge(contents.count)
            return try reader.skip(byteCount: member.storedSize)
        }
        let inflater = Inflater(.raw)
        var source = reader.rest
        while !inflater.hasEnded {
            let more = try inflater.inflate(&source, count: 256 << 10)
            guard !more.isEmpty || inflater.hasEnded else {
                throw Diagnostic(.truncated, "a member of the zip archive ends early", at: .byte(bytes.count))
            }
            contents += more
            try limits.check(\.bytes, contents.count)
            try charge(more.count)
        }
        try reader.skip(byteCount: reader.remainingCount - source.count)
    }

    private func charge(_ count: Int) throws {
        inflatedCount += count
        try limits.checkInflation(from: bytes.count, to: inflatedCount)
    }
}
