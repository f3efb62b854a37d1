import StrokeFormats
import TestSupport
import Testing

private let format = StrokeSVGFormat()

/// Three strokes in one group: one of varying width, one of a single width, and a dot.
private func original() -> Drawing {
    var drawing = Drawing.handwriting(seed: 2, strokes: 2, samplesPerStroke: 30)
    drawing.strokes[0].samples.width = (0..<30).map { 1 + Double($0) / 7 }
    drawing.strokes[1].brush.width = 2
    drawing.strokes.append(Stroke(x: [50], y: [50], t: [999], brush: Brush(width: 4)))
    for index in 0..<3 { drawing.strokes[index].id = "s\(index)" }
    drawing.groups = [StrokeGroup(label: "all", strokes: [0, 1, 2])]
    return drawing
}

/// Reads the picture of `original()` after its lines have been edited. The second stroke is the line `single`.
private func edited(_ edit: (_ lines: inout [String], _ single: Int) -> Void) throws -> Decoded {
    var lines = try format.encode([original()]).text.split(separator: "\n").map(String.init)
    edit(&lines, try #require(lines.firstIndex { $0.contains("stroke:index='1'") }))
    return try format.decode(lines.joined(separator: "\n"))
}

struct StrokeSVGTests {
    @Test(arguments: [nil] + PictureOptions.Style.allCases, [false, true])
    func everyValueComesBack(style: PictureOptions.Style?, animates: Bool) throws {
        var drawing = original()
        drawing.layers = [Layer(opacity: 0.5, blur: 1), Layer(), Layer(isVisible: false)]
        drawing.strokes[0].layer = 1
        drawing.strokes += [
            Stroke(x: [40, 70], y: [60, 60], brush: Brush(.eraser, width: 9)), Stroke(),
            Stroke(Samples([.zero]), layer: 2),
            Stroke(x: [1 / 3, 9], y: [1e-9, 9], brush: Brush(.pencil)),
            Stroke(x: [1, 2], y: [1, 2], brush: Brush(color: .clear)),
        ]
        var path = PathBuilder()
        path.addRectangle(Rect(width: 9, height: 9))
        path.addEllipse(in: Rect(width: 4, height: 4))
        drawing.strokes += path.strokes(fill: Fill(.white))
        drawing.background = .white
        drawing.groups[0].strokes.append(99)
        drawing.metadata = ["text": "</svg>]]>&'\"\n\u{0}\u{ffff}\u{ff01}"]
        drawing.strokes[1].metadata = drawing.metadata
        let (drawings, header) = ([drawing, Drawing(), original()], Header(metadata: drawing.metadata))
        var options = WriteOptions()
        (options.picture.style, options.picture.animates) = (style, animates)
        let bytes = try format.encode(drawings, header: header, options: options).bytes
        let decoded = try format.decode(bytes)
        #expect(decoded.drawings == drawings && decoded.header == header)
        #expect(decoded.diagnostics == [])
        #expect(format.match(bytes) == .certain && SVGImportFormat().match(bytes) == .no)
    }

    @Test(arguments: 0..<UInt64(120))
    func extremeValuesComeBack(seed: UInt64) throws {
        var (drawing, options) = (Drawing.extreme(seed: seed), WriteOptions())
        if seed % 3 == 0 {
            drawing.layers += [Layer(), Layer(blend: .multiply)]
            for index in drawing.strokes.indices { drawing.strokes[index].layer = Int(seed) >> index % 5 - 1 }
        }
        drawing.background = [nil, .white, .clear, nil, nil][Int(seed % 5)]
        options.picture.style = seed % 2 == 0 ? nil : PictureOptions.Style.allCases[Int(seed / 2 % 3)]
        options.picture.animates = seed % 7 == 0
        let decoded = try format.decode(format.encode([drawing], options: options).bytes)
        #expect(decoded.drawings == [drawing])
        #expect(decoded.diagnostics == [])
    }

    @Test func inkFarFromTheOriginGainsNoCanvas() throws {
        let drawing = Drawing([Stroke(x: [5, 5], y: [1.3e15, 1.3e15], width: [16.7, 7])])
        #expect(try format.decode(format.encode([drawing]).bytes).drawings == [drawing])
    }

    @Test func tinyDashesFarFromTheOriginStayFew() throws {
        var stroke = Stroke(x: Array(repeating: 1.3e15, count: 40), y: (0..<40).map { Double($0 * $0 % 7) * 7e-6 })
        stroke.brush = Brush(width: 1e-6, cap: .square, dash: [1e-6, 8e-6])
        var options = WriteOptions()
        options.picture.style = .outline
        let encoded = try format.encode([Drawing([stroke])], options: options)
        #expect(encoded.bytes.count < 100_000 && encoded.diagnostics.map(\.code) == [.notExported])
    }

    @Test func aFileWithoutDrawingsStaysSo() throws {
        #expect(try format.decode(format.encode([]).bytes).drawings == [])
    }

    @Test(arguments: [
        Transform.translation(x: 5, y: -2.5), .rotation(radians: 1), Transform(a: 2, b: 0, c: 0.5, d: -1, tx: 3, ty: 4),
    ])
    func aMovedStrokeKeepsItsTime(move: Transform) throws {
        let matrix = [move.a, move.b, move.c, move.d, move.tx, move.ty].map(\.digits).joined(separator: " ")
        let strokes = try edited { $0[$1] = "<g transform='matrix(\(matrix))'>\($0[$1])</g>" }.drawings[0].strokes
        var expected = original().strokes
        expected[1].apply(move)
        #expect(strokes[0] == expected[0] && strokes[2] == expected[2] && strokes[1].samples.t == expected[1].samples.t)
        #expect(zip(strokes[1], expected[1]).allSatisfy { $0.point.distance(to: $1.point) < 0.005 })
        #expect(abs((strokes[1].brush.width ?? 0) - (expected[1].brush.width ?? 0)) < 0.001)
    }

    @Test func newPaintIsTakenOver() throws {
        let sheet = "<style>g, path { stroke: red } svg > path { stroke-width: 6 } circle { fill: blue }</style>"
        var expected = original()
        expected.strokes[0].brush.color = InkColor(rgb: 0xff0000)
        expected.strokes[1].brush = Brush(color: InkColor(rgb: 0xff0000), width: 6)
        expected.strokes[2].brush.color = InkColor(rgb: 0xff)
        #expect(try edited { $0.insert(sheet, at: $1) }.drawings == [expected])
    }

    @Test func deletingRaisingAndCopyingKeepTheGroups() throws {
        let cases: [(edit: (inout [String], Int) -> Void, ids: [String?], group: [Int])] = [
            ({ $0.remove(at: $1) }, ["s0", "s2"], [0, 1]),
            ({ $0.swapAt($1, $1 + 1) }, ["s0", "s2", "s1"], [0, 2, 1]),
            ({ $0.insert($0[$1], at: $1 + 2) }, ["s0", "s1", "s2", nil], [0, 1, 2]),
        ]
        for (edit, ids, group) in cases {
            let drawing = try edited(edit).drawings[0]
            #expect(drawing.strokes.map(\.id) == ids && drawing.groups[0].strokes == group)
        }
    }

    @Test func reshapedAndAddedInkIsReadFromThePicture() throws {
        let decoded = try edited { lines, single in
            lines[single] =
                "<path d='M0 0L5 5L9 0'" + lines[single].drop { $0 != "\"" }.dropFirst().drop { $0 != "\"" }.dropFirst()
            lines.insert("<line x2='7' stroke='red'/>", at: single + 2)
        }
        let strokes = decoded.drawings[0].strokes
        #expect(strokes.map(\.timing) == [.recorded, .synthesized, .recorded, .synthesized])
        #expect([strokes[1], strokes[3]].sketch == "0,0 5,5 9,0 | 0,0 7,0" && strokes.allSatisfy { $0.layer == 0 })
        #expect(decoded.diagnostics.map(\.code) == [.notImported])
    }

    @Test func aNewerVersionIsRefused() {
        let error = #expect(throws: Diagnostic.self) {
            try format.decode("<svg xmlns:stroke='urn:strokekit:svg' stroke:version='2'/>")
        }
        #expect(error?.code == .unsupportedVersion)
    }
}
