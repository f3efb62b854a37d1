/// A value of the model with one JSON form.
protocol FieldValue: Equatable {
    init(json: JSONValue) throws
    var json: JSONValue { get }
}

/// A string that names none of an enumeration's cases.
struct UnknownName: Error {}

extension JSONValue {
    func mismatch(_ expected: String) -> Diagnostic {
        Diagnostic(.invalidValue, "expected \(expected), found \(plainText.quoted)")
    }

    fileprivate func require<Value>(_ value: Value?, as expected: String) throws -> Value {
        guard let value else { throw mismatch(expected) }
        return value
    }
}

extension FieldValue where Self: RawRepresentable<String> {
    init(json: JSONValue) throws {
        guard let value = Self(rawValue: try String(json: json)) else { throw UnknownName() }
        self = value
    }

    var json: JSONValue { .string(rawValue) }
}

extension Stroke.Curve: FieldValue {}
extension Stroke.Timing: FieldValue {}
extension Brush.Cap: FieldValue {}
extension Brush.Join: FieldValue {}
extension Blend: FieldValue {}
extension Fill.Rule: FieldValue {}

extension String: FieldValue {
    init(json: JSONValue) throws { self = try json.require(json.string, as: "a string") }
    var json: JSONValue { .string(self) }
}

extension Bool: FieldValue {
    init(json: JSONValue) throws { self = try json.require(json.bool, as: "true or false") }
    var json: JSONValue { .bool(self) }
}

extension Double: FieldValue {
    init(json: JSONValue) throws { self = try json.require(json.double, as: "a finite number") }
    var json: JSONValue { JSONValue(self) }
}

extension Int: FieldValue {
    init(json: JSONValue) throws { self = try json.require(json.int, as: "an integer") }
    var json: JSONValue { JSONValue(self) }
}

extension UInt32: FieldValue {
    init(json: JSONValue) throws {
        self = try json.require(json.int.flatMap { UInt32(exactly: $0) }, as: "an integer from 0 to \(UInt32.max)")
    }

    var json: JSONValue { JSONValue(self) }
}

extension JSONObject: FieldValue {
    init(json: JSONValue) throws { self = try json.require(json.object, as: "an object") }
    var json: JSONValue { .object(self) }
}

extension InkColor: FieldValue {
    init(json: JSONValue) throws {
        self = try json.require(json.string.flatMap { InkColor(css: $0) }, as: "a colour such as #4b0082")
    }

    var json: JSONValue { .string(description) }
}

extension Brush.Tool: FieldValue {
    init(json: JSONValue) throws { self.init(try String(json: json)) }
    var json: JSONValue { .string(name) }
}

extension Point: FieldValue {
    init(json: JSONValue) throws {
        let pair = try [Double](json: json)
        guard pair.count == 2 else { throw json.mismatch("[x, y]") }
        self.init(x: pair[0], y: pair[1])
    }

    var json: JSONValue { [x.json, y.json] }
}

extension Array: FieldValue where Element: FieldValue {
    init(json: JSONValue) throws {
        self = try json.require(json.array, as: "an array").enumerated().map { index, element in
            do { return try Element(json: element) } catch { throw Diagnostic(error).inside("[\(index)]") }
        }
    }

    var json: JSONValue { .array(map(\.json)) }
}

extension [Channel: ChannelRange]: FieldValue {
    init(json: JSONValue) throws {
        self.init()
        for (key, range) in try JSONObject(json: json).members {
            do { self[Channel(key)] = try ChannelRange(json: range) } catch { throw Diagnostic(error).inside(key) }
        }
    }

    var json: JSONValue { .object(JSONObject(sorted { $0.key < $1.key }.map { ($0.key.name, $0.value.json) })) }
}
