import StrokeFormats
import StrokeSystem
import TestSupport
import Testing

struct ISFTests {
    let format = ISFFormat()

    static func sized(_ tag: UInt8, _ parts: [UInt8]...) -> [UInt8] {
        .joined([tag], .varint(parts.joined().count), Array(parts.joined()))
    }
    static func stream(_ items: [UInt8]...) -> [UInt8] { sized(0, Array(items.joined())) }

    /// Three points, packed in whole bytes.
    static let stroke = sized(10, [3], [8, 1, 2, 3], [8, 4, 5, 0xff])

    @Test(arguments: [
        ([4, 0x12, 0xf0], [1.0, 2, -1]),
        ([0x24, 20, 17, 0xf0], [10, 12, 13]),
        // In table 0: 10 0 is 1, 0 is 0, and 110 11 is −3.
        ([0x80, 0b1000_1101, 0b1000_0000] as [UInt8], [1, 2, 0]),
    ])
    func everyColumnCodingIsRead(column: [UInt8], values: [Double]) throws {
        let drawing = try format.onlyDrawing(Self.stream(Self.sized(10, [3], column, column)))
        #expect(drawing.strokes.map(\.samples) == [Samples(x: values, y: values)])
    }

    @Test func tablesGiveBrushesTransformsAndPressure() throws {
        let highlighter: [UInt8] = [68, 0xff, 1, 69, 10, 70, 90, 71, 1, 87, 9, 0, 0, 0]
        let bytes = Self.stream(
            Self.sized(2, [2, 69, 40], [UInt8(highlighter.count)], highlighter), Self.sized(4, [0], [1, 56]),
            Self.sized(25, Self.sized(56, [0, 200, 1])),
            Self.sized(15, [17], .floats([1]), [21], .floats([2, 3, 10, 0])),
            Self.stroke, [9, 1, 13, 1, 23, 1], Self.sized(10, [1], [8, 1], [8, 1], [8, 50]))
        let drawing = try format.onlyDrawing(bytes + [9, 9])
        #expect(
            drawing.strokes.map(\.brush) == [
                Brush(width: 40), Brush(.highlighter, color: InkColor(rgb: 0xff0000), width: 90, cap: .butt),
            ])
        #expect(drawing.strokes[1].samples == Samples(x: [12], y: [3], pressure: [50]))
        #expect(drawing.channels == [.pressure: ChannelRange(minimum: 0, maximum: 100)] && drawing.unitsPerInch == 2540)
    }

    static func gif(comment: [UInt8]) -> [UInt8] {
        let image: [UInt8] = [0x2c, 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x44, 1, 0]
        let blocks = [comment.prefix(3), comment.dropFirst(3)].flatMap { [UInt8($0.count)] + $0 }
        return .joined(
            Array("GIF89a".utf8), [1, 0, 1, 0, 0x80, 0, 0], [0, 0, 0, 9, 9, 9], image, [0x21, 0xfe], blocks, [0, 0x3b])
    }

    static func base64(_ bytes: [UInt8], mark: String = "base64:") -> [UInt8] {
        Array((mark + Data(bytes).base64EncodedString()).utf8)
    }

    static let wrapped: [[UInt8]] = [
        stream(stroke), gif(comment: stream(stroke)), base64(stream(stroke)) + [0],
        base64(gif(comment: stream(stroke))), base64(stream(stroke), mark: ""),
    ]

    @Test(arguments: wrapped)
    func everyWrapperIsOpened(bytes: [UInt8]) throws {
        #expect(format.match(bytes) == .plausible)
        #expect(
            try format.onlyDrawing(bytes).strokes == [Stroke(x: [1, 2, 3], y: [4, 5, -1], brush: Brush(width: 53))])
    }

    @Test(arguments: [
        gif(comment: Array("made by hand".utf8)), [0, 0, 1, 0, 1, 0], [0, 1, 0, 0, 0, 9], Array("A title\n".utf8),
    ])
    func otherFilesDoNotFit(bytes: [UInt8]) { #expect(format.match(bytes) == .no) }

    @Test func aCutFileIsRecognisedAndKeepsTheStrokesBeforeTheCut() {
        let cut = Self.stream(Self.stroke, Self.stroke).dropLast(2)
        let (drawings, error) = format.salvage(cut)
        #expect(format.match(cut) == .plausible)
        #expect(drawings.map(\.strokes.count) == [1] && error?.code == .truncated)
    }

    @Test(arguments: [
        (sized(10, .varint(UInt64.max)), Diagnostic.Code.truncated), (sized(10, [1, 0x80, 0xff, 0xff]), .malformed),
        (sized(10, [1, 0x9f]), .unsupportedFeature),
    ])
    func badStrokesAreRefused(item: [UInt8], code: Diagnostic.Code) {
        #expect(format.salvage(Self.stream(item)).error?.code == code)
    }

    @Test func damageNeverTraps() {
        let bytes = Self.stream(
            Self.sized(3, [69, 40]), [19, 90], Self.sized(10, [3], [0x82, 0x8d, 0x80], [0x24, 20, 17, 0xf0]),
            Self.stroke)
        format.expectToSurviveDamage(to: bytes, rounds: 2000)
        format.expectToSurviveDamage(to: Self.gif(comment: bytes))
    }
}
