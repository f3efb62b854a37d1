/// Gives each output of a batch a name of its own that stays inside the output folder.
struct OutputNames {
    private enum Piece {
        case text(String)
        case field(String)
    }

    private let pieces: [Piece]?
    private let ending: String
    /// Hashes of the names so far, in lower case because many file systems ignore it.
    private var taken = Set<Int>()
    /// The last suffix that a repeated name got.
    private var repeats: [Int: Int] = [:]

    init(template: String?, ending: String) throws {
        self.ending = ending
        pieces = try template.map { template in
            let name = template.hasExtension(ending) ? String(template.dropLast(ending.count + 1)) : template
            let steps = name.split(separator: "/", omittingEmptySubsequences: false)
            guard steps.allSatisfy({ !$0.isEmpty && $0 != ".." }) else {
                throw Diagnostic(.usage, "the name \(template.quoted) must be a path inside the output folder")
            }
            return try Self.parse(name[...])
        }
    }

    private static func parse(_ template: Substring) throws -> [Piece] {
        guard let open = template.firstIndex(of: "{") else { return [.text(String(template))] }
        guard let close = template[open...].firstIndex(of: "}") else {
            throw Diagnostic(.usage, "the name has a { without its }")
        }
        let field = Piece.field(String(template[open..<close].dropFirst()))
        return try [.text(String(template[..<open])), field] + parse(template[close...].dropFirst())
    }

    /// A warning for each metadata key in the template that the drawing lacks.
    func warnings(for drawing: Drawing?) -> [Diagnostic] {
        (pieces ?? []).compactMap { piece in
            guard case .field(let key) = piece, !["source", "page", "id"].contains(key), drawing?.metadata[key] == nil
            else { return nil }
            let hint = key.suggestion(among: drawing?.metadata.members.prefix(100).map(\.key) ?? []) ?? ""
            return Diagnostic(
                .unusedOption, "there is no metadata \(key.quoted) for the name\(hint)", severity: .warning)
        }
    }

    /// - Parameter page: The drawing's number, or `nil` if the output holds all that the source has.
    mutating func name(source: String, page: Int?, drawing: Drawing?) -> String {
        let number = String(page ?? 1)
        let padded = String(repeating: "0", count: max(0, 3 - number.utf8.count)) + number
        let origin = source.folderPart + source.stem
        let text =
            pieces?.map { piece in
                switch piece {
                case .text(let text): text
                case .field("source"): origin
                case .field("page"): padded
                case .field("id"): Self.safeStep((drawing?.id ?? padded).utf8)
                case .field(let key): Self.safeStep((drawing?.metadata[key]?.plainText ?? "none").utf8)
                }
            }.joined() ?? (page == nil ? origin : origin + "-" + padded)
        let steps = text.utf8.split(separator: UInt8(ascii: "/")).suffix(16)
        let base = steps.isEmpty ? "_" : steps.map(Self.safeStep).joined(separator: "/")

        let key = base.lowercased().hashValue
        var name = base
        var hash = key
        while !taken.insert(hash).inserted {
            repeats[key, default: 1] += 1
            name = "\(base)~\(repeats[key, default: 1])"
            hash = name.lowercased().hashValue
        }
        return name + "." + ending
    }

    /// Makes users' text one harmless step of a path: not hidden, not an option, and short enough for any file system.
    private static func safeStep(_ text: some Collection<UInt8>) -> String {
        var bytes = Array(text.prefix(201))
        if bytes.count > 200 { bytes.removeSubrange((bytes.lastIndex { $0 & 0xc0 != 0x80 } ?? 0)...) }
        for index in bytes.indices {
            switch Unicode.Scalar(bytes[index]) {
            case "\0"..<" ", "\u{7f}", "/", "\\", ":", "*", "?", "\"", "<", ">", "|": bytes[index] = UInt8(ascii: "_")
            case "." where index == 0, "-" where index == 0: bytes[index] = UInt8(ascii: "_")
            default: break
            }
        }
        return bytes.isEmpty ? "_" : String(decoding: bytes, as: UTF8.self)
    }
}
