import Foundation
import TestSupport
import Testing

@Test(arguments: DocsPage.runnable.filter { (try? $0.blocks("sh") + $0.blocks("console"))?.isEmpty != true })
func theManualsCommandsWork(page: DocsPage) throws {
    let folder = try Folder.forDocs()
    // CI runs the make targets. Here they only have to exist.
    let preamble = "set -eo pipefail; make() { grep -q \"^$1:\" '\(repository.path)/Makefile'; }\n"
    for script in try page.blocks("sh") {
        let result = try folder.run(preamble + script)
        #expect(result.status == 0, "\(script)\(result.errors)")
    }
    for session in try page.blocks("console") {
        let lines = session.split(separator: "\n")
        let script = lines.filter { $0.hasPrefix("$ ") }.map { $0.dropFirst(2) }.joined(separator: "\n")
        let output = try folder.run("exec 2>&1\n" + script).output
        #expect(output.split(separator: "\n") == lines.filter { !$0.hasPrefix("$ ") })
    }
}

@Test func theManualsSwiftCodeIsInTheTour() throws {
    func code(_ text: String) -> String {
        text.split(separator: "\n").map { $0.drop { $0 == " " } }.filter { !$0.hasPrefix("import ") }
            .joined(separator: "\n")
    }
    let tour = code(try DocsPage.files(in: "Examples/Tour").map { try DocsPage(path: $0).text }.joined())
    // Scripts/downstream.sh builds the manifest.
    let blocks = try DocsPage.all.flatMap { try $0.blocks("swift") }.filter { !$0.hasPrefix("// swift-tools-version") }
    #expect(!blocks.isEmpty)
    #expect(blocks.filter { !tour.contains(code($0)) } == [])
}

@Test func theTourDoesWhatTheManualSays() throws {
    let folder = try Folder.forDocs()
    let result = try folder.run("Tour")
    #expect(result.status == 0, "\(result.errors)")
    #expect(
        result.output.components(separatedBy: "</svg>").last?.trimmingCharacters(in: .newlines) == """
            10.0 20.0 no pressure
            40.0 60.0 no pressure
            90.0 30.0 no pressure
            copied: true true
            truncated 1 the XML ends before its root element is closed
            quickdraw does not hold colour, brush width
            {"word":"tick","drawing":[[[10,40,90],[20,60,30],[0,16,33]]]}
            signature strokes: 3
            decoded: true
            cats.ndjson ok 6 []
            polylines does not hold time, colour, brush width, drawing metadata
            polyline: [10.0, 40.0, 90.0]
            recorded: 1 true
            duration: 3000.0
            """)
    #expect(try Document(native: folder.bytes("journal.stroke")).drawings.map(\.strokes.count) == [1])
    #expect(folder.files(in: "thumbnails").contains("heart.png"))
}

@Test func theTableOfFormatsIsWhatTheCommandReports() throws {
    struct Format: Decodable {
        var name: String
        var summary: String
        var extensions: [String]
        var read: Bool
        var holds: [String]?
    }
    let expected = try Folder().run("stroke formats --json").output.split(separator: "\n").map { line in
        let format = try JSONDecoder().decode(Format.self, from: Data(line.utf8))
        let holds = format.holds == Features.all.names ? "everything" : format.holds?.joined(separator: ", ")
        let cells = [format.summary, "`.\(format.extensions[0])`", format.read ? "yes" : "no", holds ?? "not written"]
        return "| `\(format.name)` | \(cells.joined(separator: " | ")) |"
    }
    let rows = try DocsPage(path: "docs/formats.md").text.split(separator: "\n").filter { $0.hasPrefix("| [`") }
    #expect(!rows.isEmpty)
    #expect(rows.map { String($0.replacing(#/\[|\]\([^)]*\)/#, with: "")) }.sorted() == expected.sorted())
}

@Test(
    arguments: [
        ("bytes", \Limits.bytes), ("inflated-bytes", \.inflatedBytes), ("expansion", \.expansion),
        ("nesting", \.nesting),
        ("samples", \.samples), ("pixels", \.pixels),
    ] as [(String, KeyPath<Limits, Int> & Sendable)])
func theTableOfLimitsIsTrue(name: String, limit: KeyPath<Limits, Int> & Sendable) throws {
    let lines = try DocsPage(path: "Spec/diagnostics.md").text.split(separator: "\n")
    let row = try #require(lines.first { $0.contains("| `--max-\(name)` |") })
    let values = row.split { $0 == "|" || $0 == " " }.suffix(2).map { cell in
        Int(cell.filter(\.isNumber)).map { $0 << (cell.last == "G" ? 30 : cell.last == "M" ? 20 : 0) }
    }
    #expect(values == [Limits()[keyPath: limit], Limits.uploads[keyPath: limit]])
}
