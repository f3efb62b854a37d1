import Foundation
import TestSupport
import Testing

private func parse(_ text: String) throws -> JSONValue { try JSONReader.parse(Array(text.utf8)[...], limits: Limits()) }

private func randomJSON(depth: Int, using random: inout SeededGenerator) -> String {
    let space = [" ", "", "\n", "\t", "\r\n", ""].randomElement(using: &random) ?? ""
    let count = Int(random.next() % 5)
    switch random.next() % (depth < 4 ? 8 : 5) {
    case 0: return ["true", "false", "null"][count % 3]
    case 1: return Double(bitPattern: random.next() & ~(1 << 52)).description
    case 2: return Double(Float.random(in: -999...999, using: &random)).description
    case 3: return "\(Int32(truncatingIfNeeded: random.next()))" + ["", ".25", "e-7", "E+2", ".000000001"][count]
    case 4:
        let parts = ["a", "é", "😀", #"\n"#, #"\""#, #"\\"#, #"\/"#, #"\u00e9"#, #"\ud83d\ude00"#, #"\u0001"#]
        return "\"" + (0..<count).map { _ in parts[Int(random.next() % 10)] }.joined() + "\""
    case 5, 6:
        return "["
            + (0..<count).map { _ in space + randomJSON(depth: depth + 1, using: &random) }.joined(separator: ",") + "]"
    default:
        return "{"
            + (0..<count).map { "\"k\($0)\"\(space):" + randomJSON(depth: depth + 1, using: &random) + space }.joined(
                separator: ",") + "}"
    }
}

/// What Foundation reads, with every number as a `Double`.
private enum Reference: Decodable {
    case value(JSONValue)
    case number(Double)
    case list([Reference])
    case members([String: Reference])

    init(from decoder: any Decoder) throws {
        let single = try decoder.singleValueContainer()
        self =
            try single.decodeNil()
            ? .value(.null)
            : (try? .value(.bool(single.decode(Bool.self)))) ?? (try? .number(single.decode(Double.self)))
                ?? (try? .value(.string(single.decode(String.self)))) ?? (try? .list(single.decode([Reference].self)))
                ?? .members(single.decode([String: Reference].self))
    }

    func agrees(with ours: JSONValue?) -> Bool {
        switch self {
        case .value(let value): ours == value
        case .number(let number): ours?.double?.bitPattern == number.bitPattern
        case .list(let list): ours?.array.map { list.elementsEqual($0) { $0.agrees(with: $1) } } == true
        case .members(let members):
            ours?.object?.members.count == members.count && members.allSatisfy { $1.agrees(with: ours?[$0]) }
        }
    }
}

@Test func readerAgreesWithFoundationToTheLastBit() throws {
    var random = SeededGenerator(seed: 7)
    for _ in 0..<1500 {
        let text = randomJSON(depth: 0, using: &random)
        let ours = try parse(text)
        #expect(try JSONDecoder().decode(Reference.self, from: Data(text.utf8)).agrees(with: ours), "\(text)")
        #expect(try parse(ours.description) == ours)
    }
}

@Test(arguments: [
    ("[1,]", Diagnostic.Code.malformed, 3), ("[01]", .malformed, 1), ("[1.]", .malformed, 1),
    ("{\"a\" 1}", .malformed, 5),
    ("[1", .truncated, 2), ("\"a", .truncated, 2), ("[tr", .truncated, 3), ("[] x", .malformed, 3),
    ("\"\\ud83d\"", .malformed, 7), ("[-Infinity]", .nonFinite, 1),
    (String(repeating: "[", count: 1001), .limitExceeded, 1000),
])
func brokenJSONIsPlaced(text: String, code: Diagnostic.Code, byte: Int) {
    let problem = failure { try parse(text) }
    #expect(problem?.code == code)
    #expect(problem?.place.byte == byte)
}

private func column(_ text: String) throws -> [Double] {
    try JSONReader.reading(Array(text.utf8)[...], limits: Limits()) { try $0.readDoubles() }
}

@Test func columnsWithRunsOfEqualLengthAgreeWithFoundation() throws {
    var random = SeededGenerator(seed: 8)
    for _ in 0..<200 {
        let runs = (0..<6).flatMap { _ in
            let (bound, ending) = (
                powerOfTen(Int(random.next() % 18)), ["", "", "", ".5", " "][Int(random.next() % 5)]
            )
            return (0...random.next() % 90).map { _ in "\(random.next() % bound)\(ending)" }
        }
        let text = "[" + runs.joined(separator: ",") + "]"
        #expect(try column(text) == JSONDecoder().decode([Double].self, from: Data(text.utf8)), "\(text)")
    }
}

@Test(arguments: ["012", "1a3", "12:", "1,,", "12\u{ff}"])
func aBadNumberInARunIsRefused(number: String) {
    #expect(failure { try column("[123,456,\(number),789,123,456]") }?.code == .malformed)
}
