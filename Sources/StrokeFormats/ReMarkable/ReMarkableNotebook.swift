/// A zip archive with `ID.content`, which lists the pages, and a file `ID/PAGE.rm` for each page that has ink.
struct ReMarkableNotebook {
    private struct Entry {
        var page: ReMarkablePage
        /// The names, without an ending, under which the page may be stored.
        var stems: [String]
        var isDeleted = false
    }

    private static let pageLimit = 100_000

    private let archive: ZipArchive
    private let limits: Limits
    /// The members by their names without empty path components, which real archives have.
    private let members: [String: String]

    /// Judges an archive by the names of the members that start within its first bytes.
    static func fits(_ head: [UInt8]) -> Bool {
        ZipArchive.names(inHead: head).contains { path in
            let parts = path.split { $0 == "/" || $0 == "." }
            let hasUUID = parts.contains { $0.split(separator: "-").map(\.count) == [8, 4, 4, 4, 12] }
            let endings: [Substring] =
                hasUUID ? ["rm", "content", "metadata", "pagedata", "pdf", "epub"] : ["pagedata"]
            return parts.last.map(endings.contains) == true || hasUUID && parts.contains("thumbnails")
        }
    }

    init(_ bytes: [UInt8], options: ReadOptions) throws {
        archive = try ZipArchive(bytes, limits: options.limits, salvages: options.repairs)
        limits = options.limits
        let names = archive.names.filter { !$0.hasPrefix("__MACOSX/") }
        members = Dictionary(names.map { ($0.split(separator: "/").joined(separator: "/"), $0) }) { first, _ in first }
    }

    func split(into receive: (@escaping FilePart) throws -> Void) throws {
        let names = members.keys.sorted { ($0.utf8.count, $0) < ($1.utf8.count, $1) }
        let notebooks = names.filter { $0.hasSuffix(".content") }.map { String($0.dropLast(".content".count)) }
        var unlisted = Set(names.filter { $0.hasSuffix(".rm") })
        guard !notebooks.isEmpty || !unlisted.isEmpty else {
            throw archive.damage ?? Diagnostic(.missingField, "the archive has no \".content\" file and no pages")
        }
        var hasListing = false
        for notebook in notebooks {
            guard let content = try json(notebook + ".content") else { continue }
            hasListing = true
            let title = try json(notebook + ".metadata")?["visibleName"]
            let header = Header(metadata: title.map { ["title": $0] } ?? [:])
            let hasBackground = members[notebook + ".pdf"] != nil || members[notebook + ".epub"] != nil
            try receive { reading in
                reading.header = header
                if hasBackground { reading.leftOut("PDF or EPUB backgrounds") }
            }
            for entry in try entries(of: content, in: notebook) {
                let stem = entry.stems.map { notebook + "/" + $0 }.first { unlisted.remove($0 + ".rm") != nil }
                if entry.isDeleted { continue }
                try send(entry.page, stem: stem, header: header, isCentered: content["cPages"] != nil, to: receive)
            }
        }
        if hasListing && archive.damage == nil {
            let count = unlisted.count
            try receive { $0.leftOut("page files that the notebook does not list", count: count) }
        } else {
            for name in names where unlisted.contains(name) {
                try send(
                    ReMarkablePage(), stem: String(name.dropLast(3)), header: Header(), isCentered: false, to: receive)
            }
        }
        if let damage = archive.damage { throw damage }
    }

    private func send(
        _ page: ReMarkablePage, stem: String?, header: Header, isCentered: Bool,
        to receive: (@escaping FilePart) throws -> Void
    ) throws {
        var page = page
        let bytes = try stem.flatMap { try contents(of: $0 + ".rm") }
        page.layerNames =
            try stem.flatMap { try json($0 + "-metadata.json") }?["layers"]?.array?.map { $0["name"]?.string } ?? []
        try receive { [page] reading in
            reading.header = header
            if page.metadata["template"] != nil { reading.leftOut("page templates") }
            guard let bytes, !bytes.isEmpty else { return try reading.emit(page.blank(isCentered: isCentered)) }
            do {
                try page.read(bytes, into: reading)
            } catch var problem as Diagnostic {
                problem.place.path = problem.place.path ?? stem.map { $0 + ".rm" }
                // A repair goes on to the later pages.
                guard reading.options.repairs else { throw problem }
                reading.report(problem)
            }
        }
    }

    private func contents(of name: String) throws -> [UInt8]? { try members[name].flatMap(archive.contents) }

    private func json(_ name: String) throws -> JSONValue? {
        guard let bytes = try contents(of: name), !bytes.allSatisfy(\.isWhitespace) else { return nil }
        do {
            return try JSONReader.parse(bytes[...], limits: limits)
        } catch var problem as Diagnostic {
            problem.place.path = name
            guard archive.damage != nil else { throw problem }
            return nil
        }
    }

    private func entries(of content: JSONValue, in notebook: String) throws -> [Entry] {
        let isLandscape = content["orientation"]?.string == "landscape"
        func page(id: String?, template: String?, background: JSONValue?) -> ReMarkablePage {
            var page = ReMarkablePage(id: id, isLandscape: isLandscape)
            if let template, !template.isEmpty, template != "Blank" { page.metadata["template"] = .string(template) }
            if let index = background?.int, (0..<Int.max).contains(index) {
                page.metadata["pdfPage"] = JSONValue(index + 1)
            }
            return page
        }
        if let pages = content["cPages"]?["pages"]?.array {
            return pages.sorted { $0["idx"]?["value"]?.string ?? "" < $1["idx"]?["value"]?.string ?? "" }.map {
                let id = $0["id"]?.string
                return Entry(
                    page: page(id: id, template: $0["template"]?["value"]?.string, background: $0["redir"]?["value"]),
                    stems: id.map { [$0] } ?? [], isDeleted: $0["deleted"] != nil && $0["deleted"]?["value"]?.int != 0)
            }
        }
        let ids = content["pages"]?.array ?? []
        let count = ids.isEmpty ? max(content["pageCount"]?.int ?? 0, 0) : ids.count
        guard count <= Self.pageLimit else {
            throw Diagnostic(.limitExceeded, "the notebook claims more than \(Self.pageLimit) pages")
        }
        let templates = String(decoding: try contents(of: notebook + ".pagedata") ?? [], as: UTF8.self)
            .split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        let backgrounds = content["redirectionPageMap"]?.array ?? []
        return (0..<count).map { index in
            let id = ids.dropFirst(index).first?.string
            let template = templates.dropFirst(index).first?.trimmed
            // Archives from the cloud name pages by their position.
            return Entry(
                page: page(id: id, template: template, background: backgrounds.dropFirst(index).first),
                stems: [id, String(index)].compactMap { $0 })
        }
    }
}
