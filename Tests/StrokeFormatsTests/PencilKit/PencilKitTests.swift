import StrokeFormats
import StrokeSystem
import TestSupport
import Testing

struct PencilKitTests {
    let format = PencilKitFormat()

    func ink(_ name: String) -> [UInt8] {
        Wire.message(4, Wire.floats(1, 1.0000004, 0, 0, 1), Wire.string(2, "com.apple.ink." + name))
    }

    func file(ink name: String = "pen", _ strokes: [UInt8]...) -> [UInt8] {
        .joined(
            [0x77, 0x72, 0x64, 0xf0, 1, 0], ink(name), strokes.flatMap { Wire.message(5, $0) }, Wire.message(7, []))
    }

    /// Five points along y = 10, ten units and ten milliseconds apart. Position, time and force vary.
    func path(created: Double = 100, laterChannel: [UInt8] = []) -> [UInt8] {
        let records = ([0, 1, 2, 3, 4] as [Float]).flatMap { index -> [UInt8] in
            let (x, seconds, force) = (index * 10, index / 100, UInt16(index) * 500)
            return .joined(.floats([x, 10, seconds]), .littleEndian(force), laterChannel)
        }
        let masks = Wire.integer(4, 0x23 | (laterChannel.isEmpty ? 0 : 0x1000)) + Wire.integer(5, 0x1dc)
        let constants = Wire.message(6, .floats([5]), .littleEndian(UInt16(1000), 0, 65535, 0, 32767))
        return Wire.message(5, Wire.double(2, created), Wire.integer(3, 5), masks, constants, Wire.message(7, records))
    }

    @Test func channelsAreDecodedOnOneClock() throws {
        let drawing = try format.onlyDrawing(file(path(), path(created: 101.5), path(created: 0)))
        var expected = Samples(
            x: [0, 10, 20, 30, 40], y: [10, 10, 10, 10, 10], t: [0, 10, 20, 30, 40], pressure: [0, 0.5, 1, 1.5, 2])
        for (channel, value) in [("size", 5), (.azimuth, 3.141593), (.altitude, 1.570796)] as [(Channel, Double)] {
            expected[channel] = Array(repeating: value, count: 5)
        }
        #expect(drawing.strokes[0].samples == expected && drawing.strokes[0].curve == .bspline)
        #expect(drawing.strokes.map(\.samples.t?[0]) == [0, 1500, 1540])
        #expect(drawing.metadata == ["startTime": 978_307_300_000] && drawing.channels[.pressure] != nil)
        #expect(drawing.strokes[0].brush.color == InkColor(rgb: 0xff0000))
    }

    @Test(arguments: [
        ("pen", Brush.Tool.pen, 6.0), ("marker", .marker, 6.25), ("crayon", .pencil, Double(Float(8.65))),
        ("reed", "reed", 5),
    ])
    func eachInkHasItsVisibleWidth(name: String, tool: Brush.Tool, width: Double) throws {
        let brush = try format.onlyDrawing(file(ink: name, path())).strokes[0].brush
        #expect(brush.tool == tool && brush.width == width)
    }

    @Test func channelsOfALaterSystemAreSkippedAndReported() throws {
        let decoded = try format.decode(file(path(laterChannel: [1, 2, 3])))
        #expect(decoded.drawings == [try format.onlyDrawing(file(path()))])
        #expect(decoded.losses.count == 1)
    }

    @Test func aTransformMovesAndScales() throws {
        let stroke = try format.onlyDrawing(file(path() + Wire.floats(7, 2, 0, 0, 2, 1, 3))).strokes[0]
        #expect(stroke.samples.last?.point == Point(x: 81, y: 23) && stroke.brush.width == 12)
    }

    @Test func deletedAndErasedInkIsGone() throws {
        let pieces =
            Wire.message(11, Wire.float(12, 0), Wire.float(12, 1.5))
            + Wire.message(11, Wire.float(12, 3), Wire.float(12, 9))
        let mask = Wire.message(10, .floats([15, 0, 35, 0, 35, 20, 15, 20]))
        let drawing = try format.onlyDrawing(
            file(path() + Wire.integer(8, 33), Wire.integer(4, 0), path() + pieces, path() + mask))
        #expect(drawing.strokes.map(\.samples.x) == [[0, 10, 15], [30, 40], [20, 30]])
        #expect(try format.onlyDrawing(file(ink: "eraser", path())).strokes.isEmpty)
    }

    @Test(arguments: [Float.nan, .infinity, -1e30])
    func wildRangesDoNotTrap(end: Float) throws {
        let strokes = try format.onlyDrawing(file(path() + Wire.float(12, end) + Wire.float(12, end))).strokes
        #expect(strokes.allSatisfy { $0.count <= 5 })
    }

    @Test func base64FromJSONIsRead() throws {
        let text = try JSONEncoder().encode(Data(file(path())))
        #expect(format.match(text) == .certain)
        #expect(try format.onlyDrawing(text) == format.onlyDrawing(file(path())))
    }

    var legacy: [UInt8] {
        let point = .floats([0.5, 1, 2]) + [UInt8].littleEndian(UInt16(25), 1000, 0, 514, 7, 8)
        let stroke = Wire.message(5, Wire.integer(4, 1), Wire.message(5, point))
        let content = Wire.message(
            3, ink("pen"), stroke, Wire.message(5, Wire.integer(9, 1)), Wire.floats(8, 0, 0, 768, 1024))
        return Wire.integer(1, 0) + Wire.message(2, content)
    }

    @Test func theLegacyContainerIsRead() throws {
        let drawing = try format.onlyDrawing(legacy)
        #expect(format.match(legacy) == .certain && drawing.canvas == Rect(width: 768, height: 1024))
        #expect(drawing.strokes.map(\.samples.t) == [[500]] && drawing.strokes[0].samples.pressure == [0.514])
        #expect(drawing.strokes[0].brush.width == 1)
    }

    @Test func aCutFileKeepsTheStrokesBeforeTheCut() {
        for bytes in [file(path(), path()), legacy] {
            let (drawings, error) = format.salvage(bytes.dropLast(9))
            #expect(drawings.map(\.strokes.count) == [1] && error?.code == .truncated)
        }
    }

    @Test func aPointCountIsNotTrusted() {
        #expect(
            format.salvage(file(Wire.message(5, Wire.integer(3, UInt64.max), Wire.integer(5, 1)))).error?.code
                == .truncated)
    }

    @Test func damageNeverTraps() {
        format.expectToSurviveDamage(
            to: file(path() + Wire.message(11, Wire.float(12, 0), Wire.float(12, 2))), rounds: 1000)
        format.expectToSurviveDamage(to: legacy)
    }
}
