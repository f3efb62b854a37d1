// The model in the shape of the native JSON. The keys come from the same description that the JSON reader uses.

extension Document: Codable {
    /// Decodes a native JSON document.
    public init(from decoder: any Decoder) throws {
        let (fields, drawings) = try decoder.fields(beside: "drawings", as: [Drawing].self)
        self.init(drawings)
        header = try decoder.checking { try Header(documentFields: fields) }
    }

    /// Encodes a native JSON document.
    public func encode(to encoder: any Encoder) throws {
        try encoder.encode(header.documentFields, beside: "drawings", drawings)
    }
}

extension Drawing: Codable {
    /// Decodes a drawing as it stands in native JSON.
    public init(from decoder: any Decoder) throws {
        let (fields, strokes) = try decoder.fields(beside: "strokes", as: [Stroke].self)
        self = try decoder.checking {
            let page = try Drawing(fields: fields)
            try page.validate()
            return page
        }
        self.strokes = strokes
    }

    /// Encodes the drawing as it stands in native JSON.
    public func encode(to encoder: any Encoder) throws {
        try validate()
        try encoder.encode(fields(spellingOut: true), beside: "strokes", strokes)
    }
}

extension Stroke: Codable {
    /// Decodes a stroke as it stands in native JSON.
    public init(from decoder: any Decoder) throws {
        let (fields, columns) = try decoder.fields(beside: "samples", as: [String: [Double]?].self)
        self = try decoder.checking {
            for key in ["x", "y"] where columns[key] ?? nil == nil { throw Diagnostic.missing(key).inside("samples") }
            var stroke = try Stroke(fields: fields)
            stroke.samples = Samples(
                columns: columns.compactMap { key, values in values.map { Column(Channel(key), $0) } })
            try Drawing([stroke]).validate()
            return stroke
        }
    }

    /// Encodes the stroke as it stands in native JSON.
    public func encode(to encoder: any Encoder) throws {
        try Drawing([self]).validate()
        var columns: [String: [Double]] = [:]
        samples.forEachColumn { columns[$0.name] = $1 }
        try encoder.encode(fields(spellingOut: true), beside: "samples", columns)
    }
}

extension JSONValue: Codable {
    /// Decodes any value. Keys are sorted, and numbers pass through a 64-bit integer or a `Double`.
    public init(from decoder: any Decoder) throws {
        if let members = try? decoder.container(keyedBy: AnyKey.self) {
            self = .object(try members.fields(except: nil))
        } else if (try? decoder.unkeyedContainer()) != nil {
            self = .array(try [JSONValue](from: decoder))
        } else {
            let value = try decoder.singleValueContainer()
            func decoded<Value: Decodable>(_ make: (Value) -> JSONValue) -> JSONValue? {
                (try? value.decode(Value.self)).map(make)
            }
            let exact = decoded(JSONValue.bool) ?? decoded(JSONValue.string) ?? decoded { JSONValue($0 as Int64) }
            self =
                try value.decodeNil()
                ? .null : exact ?? decoded { JSONValue($0 as UInt64) } ?? JSONValue(value.decode(Double.self))
        }
    }

    /// Encodes any value. Numbers pass through a 64-bit integer or a `Double`.
    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .null: try Bool?.none.encode(to: encoder)
        case .bool(let flag): try flag.encode(to: encoder)
        case .string(let text): try text.encode(to: encoder)
        case .array(let elements): try elements.encode(to: encoder)
        case .object(let object):
            var container = encoder.container(keyedBy: AnyKey.self)
            for (key, value) in object.members { try container.encode(value, forKey: AnyKey(key)) }
        case .number(let number):
            let value: any Encodable = Int64(number.digits) ?? UInt64(number.digits) ?? double ?? .infinity
            try value.encode(to: encoder)
        }
    }
}

private struct AnyKey: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(_ key: String) { stringValue = key }
    init(stringValue: String) { self.init(stringValue) }
    init(intValue: Int) { self.init(String(intValue)) }
}

extension KeyedDecodingContainer<AnyKey> {
    fileprivate func fields(except skipped: String?) throws -> JSONObject {
        let keys = allKeys.map(\.stringValue).filter { $0 != skipped }.sorted()
        return JSONObject(try keys.map { ($0, try decode(JSONValue.self, forKey: AnyKey($0))) })
    }
}

extension Decoder {
    fileprivate func fields<Content: Decodable>(beside key: String, as _: Content.Type) throws -> (JSONObject, Content)
    {
        let container = try container(keyedBy: AnyKey.self)
        return (try container.fields(except: key), try container.decode(Content.self, forKey: AnyKey(key)))
    }

    fileprivate func checking<Value>(_ make: () throws -> Value) throws -> Value {
        do { return try make() } catch {
            let context = DecodingError.Context(
                codingPath: codingPath, debugDescription: "\(error)", underlyingError: error)
            throw DecodingError.dataCorrupted(context)
        }
    }
}

extension Encoder {
    fileprivate func encode(_ fields: JSONObject, beside key: String, _ content: some Encodable) throws {
        var container = container(keyedBy: AnyKey.self)
        for (key, value) in fields.members { try container.encode(value, forKey: AnyKey(key)) }
        try container.encode(content, forKey: AnyKey(key))
    }
}
