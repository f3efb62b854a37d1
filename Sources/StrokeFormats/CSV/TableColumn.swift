/// What one column of a table means, as told by its name.
struct TableColumn: Sendable {
    enum Role: Equatable {
        case channel(Channel)
        /// A new drawing or stroke starts where the cell changes.
        case drawing, drawingID, stroke, strokeID
        /// Numbers either rows or strokes.
        case counter
        case penDown, penUp, strokeEnd
        case color, tool, brushWidth, timing
        case text(key: String)
        /// A channel if it holds numbers, and otherwise text.
        case unknown
        case ignored
    }

    /// Put before the name of a channel that would be taken for another column.
    static let escape = "channel:"

    private static let units: Set<String> = [
        "s", "sec", "seconds", "ms", "millis", "milliseconds", "us", "µs", "ns", "mm", "cm", "in", "pt", "px", "deg",
        "degrees", "°", "rad",
    ]

    private static let roles: [String: Role] = {
        func axis(_ name: String) -> [String] {
            ["pos", "position", "coord", "coordinate", "location", "point", "spline", "pen"]
                .flatMap { [$0 + name, name + $0] } + [name]
        }
        func numbered(_ names: String...) -> [String] {
            names.flatMap { name in ["", "index", "idx", "no", "nr", "num", "number"].map { name + $0 } }
        }
        let names: [(Role, [String])] = [
            (.channel(.x), axis("x")), (.channel(.y), axis("y")),
            (.channel(.t), ["t", "time", "timestamp", "elapsed", "elapsedtime", "timeoffset"]),
            (.channel(.pressure), ["pressure", "p", "force", "penpressure"]), (.channel(.width), ["width"]),
            (.channel(.opacity), ["opacity"]), (.channel(.tiltX), ["tiltx", "xtilt"]),
            (.channel(.tiltY), ["tilty", "ytilt"]), (.channel(.azimuth), ["azimuth", "azimuthangle"]),
            (.channel(.altitude), ["altitude", "altitudeangle"]), (.channel(.twist), ["twist"]),
            (.drawing, numbered("drawing", "page", "signature")),
            (.drawingID, ["drawingid", "pageid", "signatureid", "keyid", "file", "filename"]),
            (.stroke, numbered("stroke", "trace")), (.strokeID, ["strokeid", "traceid"]),
            (.counter, ["id", "idx", "index"]),
            (
                .penDown,
                [
                    "pen", "pendown", "down", "isdown", "penstate", "penstatus", "button", "buttonstatus", "contact",
                    "touch", "onsurface",
                ]
            ),
            (.penUp, ["penup"]), (.strokeEnd, ["eos", "endofstroke", "strokeend", "penlift"]),
            (.color, ["color", "colour"]), (.tool, ["tool"]), (.timing, ["timing"]),
            (.brushWidth, ["brushwidth", "linewidth", "strokewidth"]),
            (.text(key: "label"), ["label", "word", "truth"]), (.ignored, ["", "unnamed0"]),
        ]
        return Dictionary(uniqueKeysWithValues: names.flatMap { role, names in names.map { ($0, role) } })
    }()

    let name: String
    var role: Role
    var unit: String?

    init(name: String) {
        self.name = name
        if name.hasPrefix(Self.escape) {
            role = .channel(Channel(String(name.dropFirst(Self.escape.count))))
            return
        }
        var words = name.prefix(64).lowercased().split { !$0.isLetter && !$0.isNumber && $0 != "°" }.map(String.init)
        if words.count > 1, words.last.map(Self.units.contains) == true { unit = words.popLast() }
        if words.count > 1, words.first == "sensor" { words.removeFirst() }
        role = Self.roles[words.joined()] ?? .unknown
    }

    /// The unit that a cell such as "[ms]" names.
    static func unit(named text: String) -> String? { TableColumn(name: "value " + text).unit }

    /// The header under which a channel reads back as itself.
    static func name(of channel: Channel) -> String {
        if channel == .t { return "t_ms" }
        let column = TableColumn(name: channel.name)
        let isPlain =
            column.role == .channel(channel) || column.role == .unknown && channel.name.first?.isLetter == true
        return isPlain ? channel.name : escape + channel.name
    }

    /// Milliseconds in the column's unit, if it names one.
    var milliseconds: Double? {
        switch unit {
        case "s", "sec", "seconds": 1000
        case "ms", "millis", "milliseconds": 1
        case "us", "µs": 1e-3
        case "ns": 1e-6
        default: nil
        }
    }

    var isInDegrees: Bool { unit == "deg" || unit == "degrees" || unit == "°" }
}

extension String {
    /// Whether a spreadsheet would run the text as a formula, were it not for any apostrophes before it.
    var looksLikeFormula: Bool {
        utf8.first { $0 != UInt8(ascii: "'") && $0 != UInt8(ascii: " ") }.map("=+-@\t\r".utf8.contains) == true
    }
}
