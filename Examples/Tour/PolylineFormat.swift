import StrokeKit

struct PolylineFormat: WholeFileFormat, SingleDrawingFormat {
    let name = "polylines"
    let summary = "A line of coordinates for each stroke"
    let fileExtensions = ["poly"]
    let holds: Features = []  // positions alone

    func match(_ probe: Probe) -> FormatMatch { probe.starts(with: "POLY") ? .certain : .no }

    func read(_ bytes: [UInt8], into reading: Reading) throws {
        let lines = String(decoding: bytes, as: UTF8.self).split(whereSeparator: \.isNewline)
        let strokes = try lines.dropFirst().map { line in
            let points = try line.split(separator: " ").map { pair in
                let parts = pair.split(separator: ",")
                guard parts.count == 2, let x = Double(parts[0]), let y = Double(parts[1]) else {
                    throw Diagnostic(.malformed, "a point must be x,y")
                }
                return Point(x: x, y: y)
            }
            return Stroke(Samples(points))
        }
        try reading.emit(Drawing(strokes))
    }

    func encode(_ drawing: Drawing, for writing: Writing) -> [UInt8] {
        let lines = drawing.strokes.map { $0.map { "\($0.x),\($0.y)" }.joined(separator: " ") }
        return Array((["POLY"] + lines).joined(separator: "\n").utf8)
    }
}
