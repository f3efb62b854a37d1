/// The typed text of a page, read only as far as is needed to place the ink that is anchored to it.
struct ReMarkableText {
    /// For each character, whether it ends a paragraph.
    private var characters = ReMarkableSequence<Bool>()
    /// The style of each paragraph, by the line break before it.
    private var styles: [ReMarkableID: UInt8] = [:]
    private var top = 0.0
    private(set) var isBlank = true

    init() {}

    init(_ fields: inout ReMarkableFields) throws {
        // Deleted runs state a length that no bytes vouch for.
        var deletedBudget = 4096 + 16 * fields.bytes.remainingCount
        _ = try fields.id(1)
        var content = try fields.block(2)
        var wrapper = try content.block(1)
        var runs = try wrapper.block(1)
        for _ in 0..<(try runs.bytes.readVarint()) {
            var run = try runs.block(0)
            let (id, left, right) = (try run.id(2), try run.id(3), try run.id(4))
            let deletedCount = min(Int(try run.integer(5)), max(deletedBudget, 1))
            deletedBudget -= deletedCount
            let text = try run.seek(6) ? try run.string(6) : ""
            isBlank = isBlank && text.allSatisfy(\.isWhitespace)
            let breaks: [Bool?] =
                text.isEmpty
                ? Array(repeating: nil, count: max(deletedCount, 1)) : text.unicodeScalars.map { $0 == "\n" }
            for (index, value) in breaks.enumerated() {
                characters.items.append(
                    .init(
                        id: id.advanced(by: index), left: index == 0 ? left : id.advanced(by: index - 1),
                        right: index == breaks.count - 1 ? right : id.advanced(by: index + 1), value: value))
            }
        }
        wrapper = try content.block(2)
        var formats = try wrapper.block(1)
        for _ in 0..<(try formats.bytes.readVarint()) {
            let character = try formats.untaggedID()
            _ = try formats.id(1)
            styles[character] = try formats.block(2).bytes.rest.dropFirst().first
        }
        var position = try fields.block(3).bytes
        try position.skip(byteCount: 8)
        top = try position.readDouble()
    }

    /// Estimates the height of each character's line on the page. The file does not store it, nor where lines wrap.
    var lineTops: [ReMarkableID: Double] {
        var tops: [ReMarkableID: Double] = [:]
        var (y, style) = (top - 88, styles[.none])
        for character in characters.ordered {
            if character.value == true {
                y += style == 2 ? 150 : (4...7).contains(style ?? 1) ? 35 : 70
                style = styles[character.id]
            }
            tops[character.id] = y
        }
        return tops
    }
}
