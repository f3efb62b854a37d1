import StrokeFormats
import TestSupport
import Testing

struct ReMarkableNotebookTests {
    typealias Make = ReMarkableFixture
    let format = ReMarkableFormat()
    let id = "01234567-89ab-cdef-0123-456789abcdef"

    func page(x: Float) -> [UInt8] { Make.layers([[(4, 0, x), (4, 0, x)]]) }

    func notebook(_ content: String, _ others: (name: String, bytes: [UInt8])...) -> [UInt8] {
        Make.zip([("/" + id + ".content", Array(content.utf8))] + others.map { (id + $0.name, $0.bytes) })
    }

    @Test func pagesComeInTheNotebooksOrder() throws {
        let content = """
            {"cPages": {"pages": [{"id": "late", "idx": {"value": "bc"}, "template": {"value": "Lines"}},
            {"id": "gone", "idx": {"value": "bb"}, "deleted": {"value": 1}}, {"id": "blank", "idx": {"value": "bab"}},
            {"id": "early", "idx": {"value": "ba"}, "redir": {"value": 4}}]}}
            """
        let archive = notebook(
            content, ("/late.rm", page(x: 2)), ("//early.rm", page(x: 1)), ("/gone.rm", page(x: 9)),
            ("/stray.rm", page(x: 9)),
            (".pdf", [1]), (".metadata", Array(#"{"visibleName": "Diary"}"#.utf8)))
        let decoded = try format.decode(archive)
        #expect(format.match(archive) == .plausible)
        #expect(decoded.header.metadata == ["title": "Diary"])
        #expect(decoded.drawings.map(\.id) == ["early", "blank", "late"])
        #expect(decoded.drawings.map(\.strokes.first?.samples.x[0]) == [1, nil, 2])
        #expect(decoded.drawings.map(\.metadata) == [["pdfPage": 5], [:], ["template": "Lines"]])
        #expect(decoded.losses.count == 3)
    }

    @Test func oldNotebooksNumberTheirPagesAndTurnForLandscape() throws {
        let names = Array(#"{"layers": [{"name": "Sketch"}]}"#.utf8)
        let archive = notebook(
            #"{"pageCount": 2, "orientation": "landscape"}"#, ("/1.rm", page(x: 5)), ("/1-metadata.json", names))
        let drawings = try format.decode(archive).drawings
        #expect(drawings.map(\.canvas) == [Rect(width: 1872, height: 1404), Rect(width: 1872, height: 1404)])
        #expect(drawings[1].strokes[0].samples.first?.point == Point(x: 1852, y: 5))
        #expect(drawings[1].layers == [Layer(name: "Sketch")])
    }

    @Test func aCutNotebookKeepsTheStrokesBeforeTheCut() throws {
        let archive = notebook(#"{"pages": ["a", "b"]}"#, ("/a.rm", page(x: 1)), ("/b.rm", page(x: 2)))
        let cut = archive[..<(try #require(archive.firstRange(of: [0x50, 0x4b, 1, 2])).lowerBound - 10)]
        let (drawings, error) = format.salvage(cut)
        #expect(drawings.map(\.strokes.count) == [2, 1])
        #expect(error?.code == .truncated)
        #expect(throws: Diagnostic.self) { try format.decode(Array(cut)) }
    }

    @Test func aPageCountIsNotTrusted() {
        #expect(format.salvage(notebook(#"{"pageCount": 9000000000}"#)).error?.code == .limitExceeded)
    }

    @Test func otherArchivesDoNotFit() {
        #expect(format.match(Make.zip([("content.xml", [1]), ("notes.rm", [1])])) == .no)
    }

    @Test func damageNeverTraps() {
        format.expectToSurviveDamage(to: notebook(#"{"pages": ["a"]}"#, ("/a.rm", page(x: 1))))
    }
}
