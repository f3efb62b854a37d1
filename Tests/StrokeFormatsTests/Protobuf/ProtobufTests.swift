import Testing

@testable import StrokeFormats

/// Encodes protobuf fields.
enum Wire {
    static func integer(_ number: Int, _ value: some BinaryInteger) -> [UInt8] { .varint(number << 3) + .varint(value) }
    static func float(_ number: Int, _ value: Float) -> [UInt8] { .varint(number << 3 | 5) + .floats([value]) }
    static func double(_ number: Int, _ value: Double) -> [UInt8] {
        .varint(number << 3 | 1) + .littleEndian(value.bitPattern)
    }
    static func string(_ number: Int, _ text: String) -> [UInt8] { message(number, Array(text.utf8)) }

    static func message(_ number: Int, _ parts: [UInt8]...) -> [UInt8] {
        .joined(.varint(number << 3 | 2), .varint(parts.joined().count), Array(parts.joined()))
    }

    /// A message of floats in the fields 1, 2, 3…
    static func floats(_ number: Int, _ values: Float...) -> [UInt8] {
        message(number, zip(1..., values).flatMap(float))
    }
    static func differences(_ number: Int, _ steps: Int64...) -> [UInt8] {
        message(number, steps.flatMap { [UInt8].varint($0.zigzag) })
    }
}

struct ProtobufTests {
    @Test func fieldsAreFoundByNumberAndTheLastCounts() throws {
        let bytes = [UInt8].joined(
            Wire.integer(1, 5), Wire.double(300, 1.5), Wire.integer(1, 3), Wire.message(2, Wire.string(1, "a")))
        let message = try ProtobufMessage(bytes[...])
        #expect(message.integer(1) == 3 && message.signed(1) == -2 && message.double(300) == 1.5)
        #expect(try message.message(2)?.string(1) == "a")
        #expect(message.integer(2) == nil && message.bytes(1) == nil)
    }

    @Test func listsMayBePackedOrNot() throws {
        let bytes = Wire.float(1, 1) + Wire.message(1, .floats([2, 3]))
        #expect(try ProtobufMessage(bytes[...]).floats(1) == [1, 2, 3])
    }

    @Test(arguments: [
        ([0x0a, 5, 1], Diagnostic.Code.truncated, 2), ([8, 1, 0x0b], .malformed, 2),
        ([0, 0] as [UInt8], .malformed, 0),
    ])
    func damageIsPlaced(bytes: [UInt8], code: Diagnostic.Code, offset: Int) {
        let error = #expect(throws: Diagnostic.self) { try ProtobufMessage(bytes[...]) }
        #expect(error?.code == code && error?.place == .byte(offset))
    }

    @Test func damageInsideAMessageIsThrownToo() throws {
        let message = try ProtobufMessage(Wire.message(1, [0x0a, 5])[...])
        #expect(throws: Diagnostic.self) { try message.message(1) }
        #expect(throws: Diagnostic.self) { try message.messages(1) }
    }

    @Test func aCutMessageKeepsItsStart() {
        let inner = ProtobufMessage(salvaging: Wire.message(1, Wire.integer(1, 7), Wire.double(2, 1)).dropLast())
            .salvaging(1)
        #expect(inner.integer(1) == 7 && inner.damage?.code == .truncated)
    }
}
