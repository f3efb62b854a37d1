/// A value in metadata. Numbers keep their digits, so a 64-bit id survives.
public enum JSONValue: Sendable {
    /// The absence of a value.
    case null
    /// True or false.
    case bool(Bool)
    /// A number.
    case number(JSONNumber)
    /// Text.
    case string(String)
    /// A list.
    case array([JSONValue])
    /// Named values.
    case object(JSONObject)

    /// Creates a number, or null if `value` is not finite.
    public init(_ value: Double) { self = value.isFinite ? .number(JSONNumber(checked: value.digits)) : .null }
    /// Creates a number.
    public init(_ value: some BinaryInteger) { self = .number(JSONNumber(checked: String(value))) }

    /// The text, if this is a string.
    public var string: String? { if case .string(let value) = self { value } else { nil } }
    /// The truth value, if this is one.
    public var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
    /// The elements, if this is an array.
    public var array: [JSONValue]? { if case .array(let value) = self { value } else { nil } }
    /// The members, if this is an object.
    public var object: JSONObject? { if case .object(let value) = self { value } else { nil } }
    /// The nearest `Double`, if this is a number within its range.
    public var double: Double? { if case .number(let value) = self { Double(text: value.digits) } else { nil } }

    /// The exact integer, if this is a whole number that fits.
    public var int: Int? {
        guard case .number(let number) = self else { return nil }
        return Int(number.digits) ?? double.flatMap { Int(exactly: $0) }
    }

    /// The member for `key`, if this is an object that has it.
    public subscript(key: String) -> JSONValue? { object?[key] }
}

extension JSONValue: Equatable {
    /// Compares strings byte for byte, numbers by their digits, and objects in any order.
    public static func == (a: JSONValue, b: JSONValue) -> Bool {
        switch (a, b) {
        case (.null, .null): true
        case (.bool(let a), .bool(let b)): a == b
        case (.number(let a), .number(let b)): a == b
        case (.string(let a), .string(let b)): a.isIdentical(inBytesTo: b)
        case (.array(let a), .array(let b)): a == b
        case (.object(let a), .object(let b)): a == b
        default: false
        }
    }
}

extension JSONValue: CustomStringConvertible {
    /// The value as compact JSON.
    public var description: String {
        var buffer = ByteBuffer(capacity: 256)
        buffer.append(json: self)
        return buffer.text
    }

    /// A string as it is, and anything else as JSON.
    package var plainText: String { string ?? description }
}

extension JSONValue: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral,
    ExpressibleByStringInterpolation, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
    /// Creates a truth value.
    public init(booleanLiteral value: Bool) { self = .bool(value) }
    /// Creates a number.
    public init(integerLiteral value: Int) { self.init(value) }
    /// Creates a number.
    public init(floatLiteral value: Double) { self.init(value) }
    /// Creates a string.
    public init(stringLiteral value: String) { self = .string(value) }
    /// Creates an array.
    public init(arrayLiteral elements: JSONValue...) { self = .array(elements) }
    /// Creates an object.
    public init(dictionaryLiteral members: (String, JSONValue)...) { self = .object(JSONObject(members)) }
}

/// A number with the digits that it was written with.
public struct JSONNumber: Hashable, Sendable {
    /// The number in JSON's syntax.
    public let digits: String

    /// Creates a number, if `digits` is one in JSON's syntax.
    public init?(digits: String) {
        guard TextScanner.scanning(digits, { $0.skipJSONNumber() && $0.isAtEnd }) else { return nil }
        self.digits = digits
    }

    init(checked digits: String) { self.digits = digits }
}

extension String {
    /// Unlike `==`, this tells apart two spellings of one accented letter, which files must keep apart.
    package func isIdentical(inBytesTo other: String) -> Bool { self == other && utf8.elementsEqual(other.utf8) }
}
