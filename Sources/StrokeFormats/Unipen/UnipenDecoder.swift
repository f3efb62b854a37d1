/// Follows the statements of a UNIPEN file.
struct UnipenDecoder {
    private static let channelNames: [String: Channel] = ["X": .x, "Y": .y, "T": .t, "P": .pressure]

    private let reading: Reading
    private var channels: [Channel] = [.x, .y]
    private var pointsPerInch: (x: Double?, y: Double?)
    private var pointsPerSecond: Double?
    /// Milliseconds by the sampling rate, where there is no time channel.
    private var clock = 0.0
    private var levels: [String] = []
    private var comments: [String] = []
    /// What has been said since the ink began, such as a change of writer.
    private var changes = JSONObject()
    private var hasInk = false
    private var set = UnipenSet()
    private var values: [Double] = []

    init(reading: Reading) { self.reading = reading }

    mutating func read(_ keyword: String, arguments: TextScanner, line: Int) throws {
        if keyword == "PEN_DOWN" || keyword == "PEN_UP" {
            return try readComponent(arguments, isDown: keyword == "PEN_DOWN", line: line)
        }
        // The format is older than UTF-8, and its files are in ASCII or Latin-1.
        let whole =
            String(validating: arguments.bytes, as: UTF8.self)
            ?? String(arguments.bytes.map { Character(Unicode.Scalar($0)) })
        let text = whole.split(whereSeparator: \.isNewline).map(\.trimmed).joined(separator: "\n").trimmed
        let words = text.split(whereSeparator: \.isWhitespace).map(String.init)
        let number = words.first.flatMap { Double(text: $0) }.flatMap { $0 > 0 ? $0 : nil }
        switch keyword {
        case "COORD":
            channels = words.map { Self.channelNames[$0] ?? Channel($0.lowercased()) }
            guard channels.contains(.x), channels.contains(.y), channels.count <= 32 else {
                throw Diagnostic(.missingField, ".COORD must name X and Y, and at most 32 columns", at: .line(line))
            }
        case "X_POINTS_PER_INCH": pointsPerInch.x = number
        case "Y_POINTS_PER_INCH": pointsPerInch.y = number
        case "X_POINTS_PER_MM": pointsPerInch.x = number.map { ($0 * 25.4).tidied }
        case "Y_POINTS_PER_MM": pointsPerInch.y = number.map { ($0 * 25.4).tidied }
        case "POINTS_PER_SECOND": pointsPerSecond = number
        case "DT": clock += number ?? 0
        case "HIERARCHY": levels = Array(words.prefix(32))
        case "SEGMENT": set.segments.append(try UnipenSegment(text, position: set.components.count, line: line))
        case "START_SET" where !set.components.isEmpty: try emitSet()
        case "START_SET", "START_BOX", "VERSION": break
        case "INCLUDE": reading.leftOut("included files", at: .line(line))
        case "COMMENT": comments.append(text)
        case _ where text.allSatisfy { $0 == "?" }: changes[keyword.lowercased()] = nil
        default:
            guard reading.header.metadata.members.count + changes.members.count < 200 else {
                return reading.leftOut("keywords after the first 200")
            }
            if hasInk {
                changes[keyword.lowercased()] = .string(text)
            } else {
                reading.header.metadata[keyword.lowercased()] = .string(text)
            }
        }
    }

    private mutating func readComponent(_ arguments: TextScanner, isDown: Bool, line: Int) throws {
        var scanner = arguments
        func problem(_ code: Diagnostic.Code, _ message: String) -> Diagnostic {
            Diagnostic(
                code, message, at: .line(line + scanner.bytes[..<scanner.position].count { $0 == UInt8(ascii: "\n") }))
        }
        values.removeAll(keepingCapacity: true)
        scanner.skipWhitespace()
        while !scanner.isAtEnd {
            guard let value = scanner.number(), scanner.isAtEnd || scanner.next.isWhitespace else {
                throw problem(.invalidValue, "expected a number among the points")
            }
            values.append(value)
            scanner.skipWhitespace()
        }
        let count = values.count / channels.count
        guard count * channels.count == values.count else {
            throw Diagnostic(.raggedColumns, "the points do not each have \(channels.count) values", at: .line(line))
        }
        guard count > 0 else { return }
        hasInk = true
        var stroke = Stroke()
        let stretch = pointsPerInch.x.flatMap { across in pointsPerInch.y.map { across / $0 } } ?? 1
        for (index, channel) in channels.enumerated() where isDown {
            let column = values.column(index, of: channels.count, rows: count)
            // The y axis points up.
            stroke.samples[channel] = channel == .y ? column.scaled(by: -stretch) : column
        }
        if let rate = pointsPerSecond, !channels.contains(.t) {
            if isDown { stroke.samples.t = (0..<count).map { (clock + Double($0) * 1000 / rate).rounded(steps: 1000) } }
            stroke.timing = .synthesized
            clock += Double(count) * 1000 / rate
        }
        if !isDown { reading.leftOutHover(count: count) }
        set.components.append(.init(stroke: isDown ? stroke : nil, metadata: changes))
    }

    private mutating func emitSet() throws {
        defer { (set, clock) = (UnipenSet(), 0) }
        for var drawing in try set.drawings(levels: levels, for: reading) {
            drawing.unitsPerInch = pointsPerInch.x
            drawing.inferPressureRange()
            // Comments go with the next drawing, as the header has been handed over by then.
            if !comments.isEmpty { drawing.metadata["comment"] = .string(comments.joined(separator: "\n")) }
            comments = []
            try reading.emit(drawing)
        }
    }

    mutating func finish(isDamaged: Bool) throws {
        if !set.components.isEmpty || !hasInk && !isDamaged { try emitSet() }
    }
}
