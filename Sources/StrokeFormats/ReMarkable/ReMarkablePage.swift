/// One page, with what its notebook says about it.
struct ReMarkablePage: Sendable {
    static let magic = "reMarkable .lines file, version="
    private static let headerSize = 43
    private static let screen = (width: 1404.0, height: 1872.0)

    var id: String?
    var metadata = JSONObject()
    var isLandscape = false
    /// Before version 6, the names of layers are stored beside the page.
    var layerNames: [String?] = []

    /// The page without ink, for which a notebook has no file.
    func blank(isCentered: Bool, paper: (width: Double, height: Double)? = nil) -> Drawing {
        var (width, height) = paper ?? Self.screen
        if isLandscape && width < height { swap(&width, &height) }
        let canvas = Rect(x: isCentered ? -width / 2 : 0, width: width, height: height)
        return Drawing(id: id, canvas: canvas, unitsPerInch: 226, metadata: metadata)
    }

    func read(_ bytes: [UInt8], into reading: Reading) throws {
        var reader = ByteReader(bytes)
        let header = String(decoding: try reader.take(byteCount: Self.headerSize), as: UTF8.self)
        guard header.hasPrefix("reMarkable") else {
            throw Diagnostic(.malformed, "the page does not start with \(Self.magic.quoted)", at: .byte(0))
        }
        switch Int(header.dropFirst(Self.magic.count).trimmed) {
        case 3: try readLayers(&reader, paddingCount: 0, into: reading)
        case 5: try readLayers(&reader, paddingCount: 4, into: reading)
        case 6: try readScene(&reader, into: reading)
        default:
            throw Diagnostic(
                .unsupportedVersion, "only reMarkable versions 3, 5 and 6 are known: \(header.trimmed.quoted)")
        }
    }

    private func readLayers(_ reader: inout ByteReader, paddingCount: Int, into reading: Reading) throws {
        var drawing = blank(isCentered: false)
        // These versions store a landscape page in the portrait axes of the screen.
        let turn = isLandscape ? Transform(a: 0, b: 1, c: -1, d: 0, tx: Self.screen.height, ty: 0) : .identity
        try reading.salvaging {
            for layer in 0..<Int(try reader.read(UInt32.self)) {
                let strokeCount = try reader.read(UInt32.self)
                drawing.layers.append(Layer(name: layer < layerNames.count ? layerNames[layer] : nil))
                for _ in 0..<strokeCount {
                    var line = ReMarkableLine(tool: try reader.read(UInt32.self), color: try reader.read(UInt32.self))
                    try reader.skip(byteCount: 4)
                    line.size = Double(try reader.readFloat())
                    try reader.skip(byteCount: paddingCount)
                    let count = try reader.read(UInt32.self)
                    line.points = try reader.take(byteCount: Int(count) * line.pointSize)
                    var stroke = try line.stroke(for: reading)
                    stroke.samples.place(by: turn, rounding: \.singlePrecision)
                    stroke.layer = layer
                    drawing.strokes.append(stroke)
                }
            }
            if !reader.isAtEnd { reading.warn(.irregular, "bytes follow the last layer", at: .byte(reader.offset)) }
        } then: {
            try emit(drawing, isDamaged: $0, into: reading)
        }
    }

    private func readScene(_ reader: inout ByteReader, into reading: Reading) throws {
        var scene = ReMarkableScene()
        try reading.salvaging {
            while !reader.isAtEnd { try scene.readBlock(&reader, for: reading) }
        } then: { isDamaged in
            var drawing = blank(isCentered: true, paper: scene.paper)
            try scene.paint(into: &drawing, isDamaged: isDamaged, for: reading)
            try emit(drawing, isDamaged: isDamaged, into: reading)
        }
    }

    /// Pages grow as the writer scrolls, and the file does not say how far, so the canvas grows to hold the ink.
    private func emit(_ drawing: consuming Drawing, isDamaged: Bool, into reading: Reading) throws {
        if let canvas = drawing.canvas, let ink = drawing.bounds, ink.isFinite, !canvas.contains(ink) {
            let margin = 32.0
            let left = ink.x < canvas.x ? (ink.x - margin).rounded(.down) : canvas.x
            let top = ink.y < canvas.y ? (ink.y - margin).rounded(.down) : canvas.y
            let right = ink.maxX > canvas.maxX ? (ink.maxX + margin).rounded(.up) : canvas.maxX
            let bottom = ink.maxY > canvas.maxY ? (ink.maxY + margin).rounded(.up) : canvas.maxY
            drawing.canvas = Rect(x: left, y: top, width: right - left, height: bottom - top)
        }
        try reading.emit(drawing, isDamaged: isDamaged)
    }
}
