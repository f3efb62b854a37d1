/// Gathers the points of one stroke, each written as `[x, y]` or as an object, into columns.
struct JSONPoints {
    private var x: [Double] = []
    private var y: [Double] = []
    private var others: [(key: String, values: [Double])] = []
    private var hasUnreadKeys = false
    /// The colour that the first point names.
    private(set) var color: String?

    init(_ reader: inout JSONReader, limits: Limits) throws {
        try reader.readArray { reader in
            let count = x.count
            try readPoint(&reader, isNested: false)
            guard x.count == count + 1, y.count == x.count else {
                throw reader.error(.missingField, "a point needs one x and one y")
            }
            if count >= limits.samples { throw limits.exceeded(\.samples) }
        }
    }

    private mutating func readPoint(_ reader: inout JSONReader, isNested: Bool) throws {
        guard try reader.peek() == .object else {
            var index = 0
            return try reader.readArray { reader in
                let value = try reader.readDouble()
                if index == 0 { x.append(value) } else if index == 1 { y.append(value) } else { hasUnreadKeys = true }
                index += 1
            }
        }
        try reader.readObject { reader, key in
            switch (key, try reader.peek()) {
            case ("x", _): x.append(try reader.readNumberOrItsText())
            case ("y", _): y.append(try reader.readNumberOrItsText())
            case ("location", _) where !isNested, ("point", _) where !isNested, ("position", _) where !isNested:
                try readPoint(&reader, isNested: true)
            case ("color", .string):
                let name = try reader.readString()
                hasUnreadKeys = hasUnreadKeys || color ?? name != name
                color = color ?? name
            case (_, .null): try reader.skipValue()
            case (_, .number) where others.count < 32, ("time", .string), ("pressure", .string):
                let index = others.firstIndex { $0.key == key } ?? others.count
                if index == others.count { others.append((key, [])) }
                others[index].values.append(try reader.readNumberOrItsText())
            default:
                hasUnreadKeys = true
                try reader.skipValue()
            }
        }
    }

    /// Every number that all points have becomes a channel, named by its key unless `channels` renames it.
    func samples(channels: [String: Channel], for reading: Reading) -> Samples {
        var samples = Samples(x: x, y: y)
        if hasUnreadKeys { reading.leftOut("values on points that have no channel") }
        for (key, values) in others {
            if values.count == x.count {
                samples[channels[key] ?? Channel(key)] = values
            } else {
                reading.leftOut("\(key.quoted) values that only some points of a stroke have")
            }
        }
        return samples
    }
}

// A web form that posts the points as fields turns every number into text.
extension JSONReader {
    fileprivate mutating func readNumberOrItsText() throws -> Double {
        guard try peek() == .string else { return try readDouble() }
        let text = try readString()
        guard let number = Double(text: text) else {
            throw error(.invalidValue, "expected a number, found \(text.quoted)")
        }
        return number
    }
}

extension JSONValue {
    var numberOrItsText: Double? { double ?? string.flatMap { Double(text: $0) } }
}
