import StrokeFormats
import TestSupport
import Testing

private let raw =
    #"{"word":"cat","countrycode":"NZ","timestamp":"2017-03-02 23:25:10.07453 UTC","recognized":true,"key_id":"18446744073709551615","drawing":[[[414.48199462890625,3],[5,6],[0,17]]]}"#
private let simplified =
    #"{"countrycode":"NZ","timestamp":"2017-03-02 23:25:10 UTC","recognized":true,"key_id":"5201","drawing":[[[0,255,9],[7,1,4]]]}"#

@Test(arguments: [raw, simplified, #"{"word":"a","key_id":9007199254740993,"extra":[1.50],"drawing":[]}"#])
func quickDrawRowsComeBackAsTheyWere(row: String) throws {
    let written = try QuickDrawFormat().encode(QuickDrawFormat().decode(row).drawings)
    #expect(written.text == row + "\n")
    #expect(written.diagnostics == [])
}

@Test func quickDrawRowsHaveLabelsIDsAndCurves() throws {
    let drawings = try QuickDrawFormat().decode("[\n \(raw),\n \(simplified)\n]").drawings
    #expect(drawings.map(\.id) == ["18446744073709551615", "5201"])
    #expect(drawings[0].metadata["label"] == "cat")
    #expect(drawings.map(\.strokes[0].curve) == [.midpoint, .linear])
}

@Test(arguments: [
    (#"{"word":"a"}"#, Diagnostic.Code.missingField), (#"{"drawing":[[[1]]]}"#, .invalidValue),
    (#"{"drawing":[[[1"#, .truncated),
])
func aBadQuickDrawRowIsNamed(row: String, code: Diagnostic.Code) throws {
    let decoded = try QuickDrawFormat().decode([raw, row, raw].joined(separator: "\n"))
    #expect(decoded.drawings.count == 2)
    #expect(decoded.diagnostics.map(\.code) == [code])
    #expect(decoded.diagnostics.first?.place.line == 2)
}

@Test func quickDrawRecordsHaveGooglesLayout() throws {
    let drawings = try QuickDrawFormat().decode(simplified).drawings
    let record: [UInt8] = [
        0x51, 0x14, 0, 0, 0, 0, 0, 0, 0x4e, 0x5a, 1, 0xd6, 0xa9, 0xb8, 0x58, 1, 0, 3, 0, 0, 255, 9, 7, 1, 4,
    ]
    let written = try QuickDrawBinaryFormat().encode(drawings)
    #expect(written.bytes == record)
    #expect(written.diagnostics == [])
    #expect(try QuickDrawBinaryFormat().decode(record).drawings == drawings)
    #expect(failure { try QuickDrawBinaryFormat().decode(record + record.dropLast()) }?.place.byte == record.count)
    #expect(
        failure { try QuickDrawBinaryFormat().encode(QuickDrawFormat().decode(raw).drawings) }?.code == .invalidValue)
}

@Test func aBinaryRecordLongerThanTheProbeIsRecognised() throws {
    let values = (0..<40_000).map { Double($0 % 256) }
    let record = try QuickDrawBinaryFormat().encode([Drawing([Stroke(x: values, y: values, curve: .linear)])]).bytes
    let head = Array(record.prefix(64 << 10))
    #expect(QuickDrawBinaryFormat().match(Probe(head: head, isWholeFile: false)) == .plausible)
    #expect(QuickDrawBinaryFormat().match(Probe(head: head, isWholeFile: true)) == .no)
}
