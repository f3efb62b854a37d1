extension ByteBuffer {
    package mutating func append(json value: JSONValue) {
        switch value {
        case .null: append("null")
        case .bool(let flag): append(flag ? "true" : "false")
        case .number(let number): append(raw: number.digits)
        case .string(let text): append(jsonString: text)
        case .array(let elements):
            append("[")
            for (index, element) in elements.enumerated() {
                if index > 0 { append(",") }
                append(json: element)
            }
            append("]")
        case .object(let object):
            append("{")
            append(jsonMembers: object)
            append("}")
        }
    }

    /// Appends the members without braces, so that the caller can add more.
    package mutating func append(jsonMembers object: JSONObject) {
        for (index, member) in object.members.enumerated() {
            if index > 0 { append(",") }
            append(jsonString: member.key)
            append(":")
            append(json: member.value)
        }
    }

    /// Appends an array of finite numbers that read back exactly.
    package mutating func append(jsonNumbers values: [Double]) {
        append("[")
        for value in values {
            append(exactly: value)
            append(",")
        }
        if !values.isEmpty { count -= 1 }
        append("]")
    }

    package mutating func append(jsonString text: String) {
        append("\"")
        var text = text
        let isPlain = text.withUTF8 { bytes in
            let isPlain = bytes.allSatisfy {
                $0 >= 0x20 && $0 != 0x7f && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\")
            }
            if isPlain { append(bytes: bytes) }
            return isPlain
        }
        guard !isPlain else { return append("\"") }
        for byte in text.utf8 {
            switch byte {
            case UInt8(ascii: "\""): append("\\\"")
            case UInt8(ascii: "\\"): append("\\\\")
            case UInt8(ascii: "\n"): append("\\n")
            case 0..<0x20, 0x7f: append(raw: (byte < 16 ? "\\u000" : "\\u00") + String(byte, radix: 16))
            default: append(byte: byte)
            }
        }
        append("\"")
    }
}
