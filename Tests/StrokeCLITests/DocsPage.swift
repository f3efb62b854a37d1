import Foundation
import TestSupport
import Testing

/// A Markdown page of the manual.
struct DocsPage: CustomTestStringConvertible {
    /// The path from the top of the repository.
    let path: String

    static let all = (["README.md"] + files(in: "docs") + files(in: "Examples")).filter { $0.hasSuffix(".md") }
        .map(DocsPage.init)

    /// The commands behind the figures need data sets and a quiet machine.
    static let runnable = all.filter { $0.path != "docs/performance.md" }

    static func files(in folder: String) -> [String] {
        let names = try? FileManager.default.subpathsOfDirectory(atPath: repository.appending(path: folder).path)
        return (names ?? []).sorted().map { folder + "/" + $0 }
    }

    var testDescription: String { path }
    var url: URL { repository.appending(path: path) }
    var text: String { get throws { try String(contentsOf: url, encoding: .utf8) } }

    /// The fenced blocks in a language, without their fences.
    func blocks(_ language: String) throws -> [String] {
        try text.components(separatedBy: "```\(language)\n").dropFirst().map { $0.components(separatedBy: "```")[0] }
    }
}

extension Folder {
    /// A folder with the examples and the files that the manual names.
    static func forDocs() throws -> Folder {
        let folder = try Folder()
        try FileManager.default.copyItem(at: repository.appending(path: "Examples"), to: folder.url("Examples"))
        let result = try folder.run(
            """
            set -e
            cp Examples/Drawings/sprig.stroke note.stroke
            cp Examples/Recipes/flourish.svg logo.svg
            stroke convert Examples/Drawings/flourish.stroke.json --to signature-pad -o signature.json
            stroke convert Examples/Drawings/doodles.stroke.jsonl -o cats.ndjson
            stroke convert Examples/Drawings/doodles.stroke.jsonl -o book.xopp
            stroke convert Examples/Drawings/doodles.stroke.jsonl --to inkml -o data/
            """)
        try #require(result.status == 0, "\(result.errors)")
        return folder
    }
}
