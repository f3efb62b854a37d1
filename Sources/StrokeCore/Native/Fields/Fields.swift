/// A part of the model that is stored as a JSON object. Its one description serves JSON, binary and `Codable`.
protocol Record: FieldValue {
    /// The value whose fields are all at their defaults.
    static var blank: Self { get }
    var unknownFields: JSONObject { get set }

    /// Names each field once. Depending on `fields`, that reads it or writes it.
    mutating func describe(to fields: inout Fields)
}

extension Record {
    init(json: JSONValue) throws { try self.init(fields: JSONObject(json: json)) }

    init(fields object: JSONObject) throws {
        self = .blank
        var fields = Fields(mode: .reading, object: object)
        describe(to: &fields)
        if let problem = fields.problem { throw problem }
        if !fields.object.isEmpty { unknownFields = fields.object }
    }

    var json: JSONValue { .object(fields()) }

    /// With `spellingOut`, the fields that readers look at most are written even at their defaults.
    func fields(spellingOut: Bool = false) -> JSONObject {
        var (copy, fields) = (self, Fields(mode: spellingOut ? .spellingOut : .writing, kept: unknownFields))
        copy.describe(to: &fields)
        let written = fields.object
        for (key, value) in unknownFields.members where written[key] == nil && !fields.reserved.contains(key) {
            fields.object.append(key, value)
        }
        return fields.object
    }
}

/// Moves values between a record and a JSON object, in either direction.
struct Fields {
    enum Mode {
        case reading, writing, spellingOut
    }

    let mode: Mode
    /// While reading, the members that no field has taken yet. While writing, the members so far.
    var object = JSONObject()
    /// While writing, the record's unknown fields.
    var kept = JSONObject()
    /// Keys that are stored apart from the description, which an unknown field must not shadow.
    var reserved: [String] = []
    var problem: Diagnostic?

    /// Reading starts from the blank record, so a field that is absent is left alone.
    mutating func field<Value: FieldValue>(_ key: String, _ value: inout Value?) {
        if mode == .reading {
            if !object.isEmpty { value = take(key) }
        } else if let value {
            object.append(key, value.json)
        }
    }

    mutating func field<Value: FieldValue>(
        _ key: String, _ value: inout Value, default standard: @autoclosure () -> Value, isSpelledOut: Bool = false
    ) {
        if mode == .reading {
            if !object.isEmpty, let found: Value = take(key) { value = found }
        } else if value != standard() || isSpelledOut && mode == .spellingOut && kept[key] == nil {
            object.append(key, value.json)
        }
    }

    mutating func required<Value: FieldValue>(_ key: String, _ value: inout Value) {
        guard mode == .reading else { return object.append(key, value.json) }
        if let found: Value = take(key) {
            value = found
        } else {
            problem = problem ?? .missing(key)
        }
    }

    /// A record inside this one, which is spelled out whenever this one is.
    mutating func nested<Value: Record>(_ key: String, _ value: inout Value) {
        guard mode == .spellingOut else { return field(key, &value, default: .blank) }
        object.append(key, .object(value.fields(spellingOut: true)))
    }

    private mutating func take<Value: FieldValue>(_ key: String) -> Value? {
        guard let index = object.members.lastIndex(where: { $0.key == key }) else { return nil }
        do {
            let json = object.members[index].value
            let value: Value? = if case .null = json { nil } else { try Value(json: json) }
            // Members are mostly taken from the front, and then there can be no earlier one of the same key.
            if index == 0 { object.members.removeFirst() } else { object[key] = nil }
            return value
        } catch is UnknownName {
            // A name from a later version stays among the unknown fields, and the default is used meanwhile.
        } catch {
            problem = problem ?? Diagnostic(error).inside(key)
        }
        return nil
    }
}

extension Diagnostic {
    package static func missing(_ key: String, at place: Place = Place()) -> Diagnostic {
        Diagnostic(.missingField, "the key \(key.quoted) is missing", at: place)
    }
}
