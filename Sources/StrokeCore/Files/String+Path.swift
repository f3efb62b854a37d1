// Paths are cut at bytes, because a combining mark after a slash or dot would hide it from `Character`.

extension String {
    /// Everything up to and including the last slash.
    package var folderPart: String {
        utf8.lastIndex(of: UInt8(ascii: "/")).map { String(decoding: utf8[...$0], as: UTF8.self) } ?? ""
    }

    /// Everything after the last slash.
    package var namePart: String {
        utf8.lastIndex(of: UInt8(ascii: "/")).map { String(decoding: utf8[$0...].dropFirst(), as: UTF8.self) } ?? self
    }

    /// The name without its folder and its extensions, of which `.gz` and `.stroke` may come beside another.
    package var stem: String {
        func dropping(_ count: Int, from name: String) -> String {
            count < name.utf8.count ? String(decoding: name.utf8.dropLast(count), as: UTF8.self) : name
        }
        var name = namePart
        if name.hasExtension("gz") { name = dropping(3, from: name) }
        if let dot = name.utf8.lastIndex(of: UInt8(ascii: ".")) { name = dropping(name.utf8[dot...].count, from: name) }
        return name.hasExtension("stroke") ? dropping(7, from: name) : name
    }

    /// Whether the path ends in a dot and `ending`, which is in lower case, in either case.
    package func hasExtension(_ ending: String) -> Bool {
        let tail = utf8.suffix(ending.utf8.count + 1)
        return tail.first == UInt8(ascii: ".") && tail.dropFirst().elementsEqual(ending.utf8) { $0 | 0x20 == $1 }
    }
}
