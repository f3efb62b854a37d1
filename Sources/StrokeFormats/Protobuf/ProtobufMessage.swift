/// One message in the Protocol Buffers wire format, split into its fields. Fields that nobody asks for are skipped.
struct ProtobufMessage {
    private struct Field {
        var number: UInt64
        /// The value of a varint, or the bits of a fixed-size number.
        var bits: UInt64 = 0
        /// The content of a length-delimited field.
        var content: ArraySlice<UInt8>?
    }

    private static let fieldLimit = 1 << 22

    private var fields: [Field] = []
    /// The field in which the data ends, as far as it goes.
    private var cutField: Field?
    /// What ended the fields early. Only ``init(salvaging:)`` leaves it for the caller to throw.
    private(set) var damage: Diagnostic?

    /// A message without fields, which is what an absent one means.
    init() {}

    init(_ bytes: ArraySlice<UInt8>) throws {
        self.init(salvaging: bytes)
        if let damage { throw damage }
    }

    /// Keeps the fields that come before any damage.
    init(salvaging bytes: ArraySlice<UInt8>) {
        var reader = ByteReader(bytes)
        do {
            while !reader.isAtEnd { try readField(&reader) }
        } catch {
            damage = Diagnostic(error)
        }
    }

    private mutating func readField(_ reader: inout ByteReader) throws {
        guard fields.count < Self.fieldLimit else {
            throw reader.error(.limitExceeded, "a message has more than \(Self.fieldLimit) fields")
        }
        let start = reader
        let key = try reader.readVarint()
        var field = Field(number: key >> 3)
        switch key & 7 {
        case _ where field.number == 0: throw start.error(.malformed, "a field has the number 0")
        case 0: field.bits = try reader.readVarint()
        case 1: field.bits = try reader.read(UInt64.self)
        case 2:
            let length = try reader.readVarint()
            if length > reader.remainingCount { cutField = Field(number: field.number, content: reader.rest) }
            field.content = try reader.take(byteCount: length)
        case 5: field.bits = UInt64(try reader.read(UInt32.self))
        default: throw start.error(.malformed, "a field has the unknown wire type \(key & 7)")
        }
        fields.append(field)
    }

    func has(_ number: UInt64) -> Bool { fields.contains { $0.number == number } }
    func integer(_ number: UInt64) -> UInt64? { fields.last { $0.number == number && $0.content == nil }?.bits }
    func signed(_ number: UInt64) -> Int64? { integer(number).map(Int64.init(zigzag:)) }
    func float(_ number: UInt64) -> Double? { integer(number).map(Self.float) }
    func double(_ number: UInt64) -> Double? { integer(number).map(Double.init(bitPattern:)) }
    func bytes(_ number: UInt64) -> ArraySlice<UInt8>? { fields.last { $0.number == number }?.content }
    func string(_ number: UInt64) -> String? { bytes(number).map { String(decoding: $0, as: UTF8.self) } }
    func message(_ number: UInt64) throws -> ProtobufMessage? { try bytes(number).map { try ProtobufMessage($0) } }

    /// The contents of a repeated field, left undecoded so that damage in one does not cost those before it.
    func repeated(_ number: UInt64) -> [ArraySlice<UInt8>] {
        fields.compactMap { $0.number == number ? $0.content : nil }
    }
    func messages(_ number: UInt64) throws -> [ProtobufMessage] { try repeated(number).map { try ProtobufMessage($0) } }

    /// Opens a message that the file may end in.
    func salvaging(_ number: UInt64) -> ProtobufMessage {
        ProtobufMessage(salvaging: bytes(number) ?? (cutField?.number == number ? cutField?.content : nil) ?? [])
    }

    /// Repeated 32-bit floats, packed or not.
    func floats(_ number: UInt64) throws -> [Double] {
        try numbers(number, convert: Self.float) { UInt64(try $0.read(UInt32.self)) }
    }

    /// Repeated varints, packed or not.
    func integers(_ number: UInt64) throws -> [UInt64] { try numbers(number, convert: { $0 }) { try $0.readVarint() } }

    private func numbers<Number>(
        _ number: UInt64, convert: (UInt64) -> Number, read: (inout ByteReader) throws -> UInt64
    ) throws -> [Number] {
        var numbers: [Number] = []
        for field in fields where field.number == number {
            guard var reader = field.content.map(ByteReader.init) else {
                numbers.append(convert(field.bits))
                continue
            }
            while !reader.isAtEnd { numbers.append(convert(try read(&reader))) }
        }
        return numbers
    }

    private static func float(_ bits: UInt64) -> Double { Double(Float(bitPattern: UInt32(truncatingIfNeeded: bits))) }
}
