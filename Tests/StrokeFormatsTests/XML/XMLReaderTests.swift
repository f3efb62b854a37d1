import StrokeFormats
import TestSupport
import Testing

private final class Transcript: XMLHandler {
    var events = ""

    func start(_ tag: XMLTag) throws {
        if tag.name == "refused" { throw Diagnostic(.invalidValue, "refused") }
        events += "(" + tag.name.string + tag.map { " \($0.name.string)=\($0.value.string)" }.joined()
    }

    func text(_ text: XMLText) { events += "[\(text.string)]" }
    func end(_ name: XMLText) { events += ")" }
}

private func events(_ bytes: some Sequence<UInt8>) throws -> String {
    let transcript = Transcript()
    try XMLReader.read(Array(bytes), limits: Limits(), into: transcript)
    return transcript.events
}

private func repeated(_ count: Int, _ piece: (Int) -> String) -> String { (1...count).map(piece).joined() }

struct XMLReaderTests {
    @Test(arguments: [
        ("<a b='1&amp;&#50;'>x&lt;<!-- -->y<![CDATA[<z>]]><c/></a>", "(a b=1&2[x<y<z>](c))"),
        ("\n <?xml version='1.0' encoding='UTF-16'?><a>é</a>", "(a[é])"),
        ("<a xml:id='1 2'><p:b q:c='d'/></a>", "(a id=1 2(b c=d))"),
        ("<!DOCTYPE a [<!ENTITY e 'v'><!ENTITY m '<b>&e;</b>'>]><a c='&e;'>&m;&m;</a>", "(a c=v(b[v])(b[v]))"),
        (
            "<!DOCTYPE a SYSTEM 'absent.dtd' [<!ATTLIST a xmlns:k CDATA #FIXED 'urn:k' d (x|y) 'x'>]><a k:b='1'/>",
            "(a b=1 d=x)"
        ),
    ])
    func reads(xml: String, expected: String) throws {
        #expect(try events(xml.utf8) == expected)
    }

    @Test func readsADeclaredEncoding() throws {
        #expect(try events("<?xml version='1.0' encoding='ISO-8859-1'?><a>".utf8 + [0xe9] + "</a>".utf8) == "(a[é])")
    }

    @Test(arguments: ["</a>", "<b", "<b></a>", "<b" + repeated(1001) { " a\($0)=''" } + "/></a>"])
    func aFileReadInPiecesGivesWhatItsBytesDo(ending: String) throws {
        let (blank, long) = (String(repeating: " \n", count: 140_000), String(repeating: "12 é ", count: 100_000))
        let bytes =
            Array((blank + "<a>" + repeated(9000) { "<b c='\($0)'>\(blank.prefix(20))</b>" }).utf8)
            + "<c d='\(long)'/>\(ending)".utf8
        let folder = try Folder()
        let stores = [.memory(bytes), ByteStore.file(try File(path: folder.save("a.xml", bytes)), size: bytes.count)]
        let results = stores.map { store in
            let transcript = Transcript()
            return (failure { try XMLReader.read(store, limits: Limits(), into: transcript) }, transcript.events)
        }
        #expect(results[0].0 == results[1].0)
        #expect(results[1].0?.place.line == (ending == "</a>" ? nil : 230_001))
        if ending == "</a>" { #expect(results[0].1 == results[1].1 && results[1].1.hasSuffix("é ))")) }
    }

    @Test func longValuesArriveWhole() throws {
        let long = String(repeating: "12 é ", count: 20_000)
        #expect(try events("<a b='1' c='\(long)' d='2'>\(long)</a>".utf8) == "(a b=1 c=\(long) d=2[\(long)])")
    }

    @Test func everyCutIsTruncated() {
        let whole = Array("<?xml version='1.0'?><!-- c --><a b=\"1\">é&amp;<c d='2' /><![CDATA[x]]><e></e></a>".utf8)
        for count in 1..<whole.count {
            let error = #expect(throws: Diagnostic.self) { try events(whole[..<count]) }
            #expect(error?.code == .truncated, "cut at \(count)")
        }
    }

    @Test(arguments: [
        ("<a>\n<b></a>", Diagnostic.Code.malformed, 2), ("\n\n<a b=1/>", .malformed, 3), ("<a/>x", .malformed, 1),
        ("<a b='1' b='2'/>", .malformed, 1), ("<!DOCTYPE a SYSTEM 'a.dtd'><a>&nbsp;</a>", .malformed, 1),
        ("<a>\n\n<refused/></a>", .invalidValue, 3),
        ("<!DOCTYPE a [<!ENTITY x SYSTEM 'other.txt'>]>\n<a>&x;</a>", .unsupportedFeature, 2),
    ])
    func refuses(xml: String, code: Diagnostic.Code, line: Int) {
        let error = #expect(throws: Diagnostic.self) { try events(xml.utf8) }
        #expect(error?.code == code)
        #expect(error?.place.line == line)
    }

    @Test func countsLinesPastSixteenBits() {
        let error = #expect(throws: Diagnostic.self) {
            try events(("<a>" + repeated(70_000) { _ in "\n" } + "</b>").utf8)
        }
        #expect(error?.place.line == 70_001)
    }

    @Test func runawayFilesAreRefused() {
        let laughs =
            "<!DOCTYPE a [<!ENTITY e0 'ha'>"
            + repeated(9) { n in "<!ENTITY e\(n) '\(repeated(10) { _ in "&e\(n - 1);" })'>" }
        let attributes = repeated(1001) { " a\($0)=''" }
        let files = [
            laughs + "]><a>&e9;</a>", laughs + "]><a b='&e9;'/>", repeated(1001) { _ in "<a>" }, "<a\(attributes)/>",
            "<!DOCTYPE a [<!ENTITY e \"&#60;b\(attributes)/>\">]><a>&e;</a>",
            repeated(600) { "<a xmlns:p\($0)='u' xmlns:q\($0)='u'>" },
            "<!DOCTYPE a [<!ATTLIST a" + repeated(201) { " a\($0) CDATA ''" } + ">]><a/>",
        ]
        for (index, file) in files.enumerated() {
            let error = #expect(throws: Diagnostic.self) { try events(file.utf8) }
            #expect(error?.code == .limitExceeded, "file \(index)")
        }
        #expect(throws: Diagnostic.self) { try events("<!DOCTYPE a [<!ENTITY e '&e;'>]><a>&e;</a>".utf8) }
    }
}
