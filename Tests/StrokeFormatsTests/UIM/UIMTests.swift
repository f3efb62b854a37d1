import StrokeFormats
import TestSupport
import Testing

struct UIMTests {
    let format = UIMFormat()

    func file(minor: UInt8, compression: UInt8 = 0, _ chunks: (name: String, bytes: [UInt8])...) -> [UInt8] {
        let head: [UInt8] =
            [3, minor, 0] + (minor == 0 ? [] : [0] + chunks.flatMap { _ in [3, 1, 0, 1, compression, 0, 0, 0] })
        var body: [UInt8] = []
        for (name, bytes) in [("HEAD", head)] + chunks {
            body += .joined(Array(name.utf8), .littleEndian(UInt32(bytes.count)), bytes)
            if bytes.count % 2 == 1 { body.append(0) }
        }
        return .joined(Array("RIFF".utf8), .littleEndian(UInt32(body.count + 4)), Array("UINK".utf8), body)
    }

    /// One sequence of four samples, with times from 1000 ms and pressures from 0.1.
    var input: [UInt8] {
        func channel(_ name: String, resolution: Double, decimals: Int) -> [UInt8] {
            Wire.message(
                2, Wire.string(1, name), Wire.string(2, "will://input/3.0/channel/" + name), Wire.double(4, resolution),
                Wire.integer(7, decimals))
        }
        let channels = Wire.message(
            2, channel("Timestamp", resolution: 1000, decimals: 0), channel("Pressure", resolution: 1, decimals: 2))
        let times = Wire.message(5, Wire.string(1, "Timestamp"), Wire.differences(2, 0, 8, 8, 8))
        let pressures = Wire.message(5, Wire.string(1, "Pressure"), Wire.differences(2, 10, 10, 10, 10))
        return Wire.message(1, Wire.message(5, channels))
            + Wire.message(2, Wire.string(1, "s"), Wire.integer(4, 1000), times, pressures)
    }

    /// Control points at x = 1, 1, 1.5, 2.5 and 2.5, in opaque red.
    func stroke(_ extra: [UInt8] = []) -> [UInt8] {
        let spline = Wire.message(
            6, Wire.differences(1, 10, 0, 5, 10, 0), Wire.differences(2, 70, 0, 0, 0, 0),
            Wire.differences(8, 200, 0, 25, 25, 0))
        return Wire.message(
            1, Wire.integer(2, Int64(0x21).zigzag), spline, Wire.integer(7, 1), Wire.string(15, "s"), extra)
    }

    func current(_ ink: [UInt8]...) -> [UInt8] {
        let tables = Wire.message(6, Wire.integer(1, Int64(Int32(bitPattern: 0xff00_00ff)).zigzag))
        return file(
            minor: 1, ("PRPS", Wire.message(1, Wire.string(1, "Title"), Wire.string(2, "Plan"))), ("INPT", input),
            ("INKD", tables + ink.joined()))
    }

    var first: [UInt8] {
        let style = Wire.message(22, Wire.message(1, Wire.floats(2, 1), Wire.message(3, []), Wire.floats(5, 1)))
        let spline = [(4, [1, 1, 1.5, 2.5, 2.5]), (5, [7, 7, 7, 7, 7]), (11, [2, 2, 2.25, 2.5, 2.5])].flatMap {
            Wire.message($0, .floats($1))
        }
        let stroke = Wire.message(1, spline, Wire.string(20, "s"), style)
        return file(minor: 0, ("DATA", Wire.message(1, input) + Wire.message(2, stroke, stroke)))
    }

    @Test func bothVersionsGiveTheSameInk() throws {
        let expected = Stroke(
            x: [1, 1.5, 2.5], y: [7, 7, 7], t: [1008, 1016, 1024], width: [2, 2.25, 2.5], pressure: [0.2, 0.3, 0.4],
            brush: Brush(color: InkColor(rgb: 0xff0000)), curve: .catmullRom)
        for bytes in [first, current(stroke(), stroke())] {
            #expect(format.match(bytes) == .certain)
            #expect(try format.onlyDrawing(bytes) == Drawing([expected, expected], unitsPerInch: 96))
        }
        #expect(try format.decode(current()).header.metadata == ["title": "Plan"])
    }

    @Test(arguments: [
        (Wire.message(16, [0, 0, 2]), [1000.0, 1016, 1016]), (Wire.integer(14, 1), [1016, 1024, 1024]),
        (Wire.integer(14, UInt32.max), [1024, 1024, 1024]),
    ])
    func sensorsAreJoinedByMappingOrOffset(field: [UInt8], times: [Double]) throws {
        #expect(try format.onlyDrawing(current(stroke(field))).strokes[0].samples.t == times)
    }

    @Test func endsAreTrimmedAndTheTransformApplies() throws {
        let matrix = Wire.floats(3, 2, 0, 0, 100, 0, 2, 0, 0)
        let samples = try format.onlyDrawing(current(stroke(Wire.float(3, 0.5) + Wire.float(4, 0.25)), matrix)).strokes[
            0
        ].samples
        #expect(samples.x == [102.5, 103, 103.5] && samples.width?[1] == 4.5)
    }

    @Test func renderModesEraseOrPaintBelow() throws {
        let modes = ["DestinationOut", "DestinationOver"].map {
            stroke(Wire.string(12, "will://rasterization/3.0/blend-mode/" + $0))
        }
        #expect(try format.onlyDrawing(current(modes[0], modes[1])).strokes.map(\.brush.tool) == [.pen, .eraser])
    }

    @Test func whatIsNotInkIsReported() throws {
        let decoded = try format.decode(file(minor: 1, ("INPT", input), ("KNWG", Wire.message(1, [])), ("NEWS", [1])))
        #expect(decoded.losses.count == 3)
        #expect(format.salvage(file(minor: 1, compression: 2, ("INKD", [1]))).error?.code == .unsupportedFeature)
    }

    @Test func aCutFileKeepsTheStrokesBeforeTheCut() {
        for bytes in [first, current(stroke(), stroke())] {
            let (drawings, error) = format.salvage(bytes.dropLast(9))
            #expect(drawings.map(\.strokes.count) == [1] && error?.code == .truncated)
        }
    }

    @Test func damageNeverTraps() {
        for bytes in [first, current(stroke(Wire.float(3, 0.5)))] {
            format.expectToSurviveDamage(to: bytes, rounds: 1000)
        }
    }
}
