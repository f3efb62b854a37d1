/// The annotations of a drawing or group, as metadata.
///
/// Plain text goes under its `type`, and the truth under `label`. All else, such as MathML, is kept as XML in a list.
struct InkMLAnnotations {
    static let listKey = "annotations"
    /// Holds the label's type, where that is not `truth`.
    static let labelTypeKey = "labelType"
    static let jsonEncoding = "application/json"
    static let labelTypes = ["truth", "label", "transcription"]

    var label: String?
    private var fields = JSONObject()
    private var fragments: [JSONValue] = []

    var isEmpty: Bool { label == nil && fields.isEmpty && fragments.isEmpty }

    /// Everything but the label.
    var metadata: JSONObject {
        guard !fragments.isEmpty else { return fields }
        var metadata = fields
        let earlier = fields[Self.listKey].map { $0.array ?? [$0] } ?? []
        metadata[Self.listKey] = .array(earlier.isEmpty ? fragments : earlier + fragments)
        return metadata
    }

    mutating func add(_ fragment: InkMLFragment, limits: Limits) {
        // The bound on fields keeps looking one up from taking quadratic time.
        guard let type = fragment.plainType, fields.members.count < 1000, fields[type] == nil else {
            return fragments.append(.string(fragment.xml))
        }
        // Text on a line of its own was indented by a formatter.
        let text = fragment.plainText.utf8.first == UInt8(ascii: "\n") ? fragment.plainText.trimmed : fragment.plainText
        if fragment.isJSON, let value = try? JSONReader.parse(Array(text.utf8)[...], limits: limits) {
            fields.append(type, value)
        } else if label == nil, !fragment.isJSON, Self.labelTypes.contains(type) {
            label = text
            if type != "truth" { fields[Self.labelTypeKey] = .string(type) }
        } else if fragment.isJSON || ["label", Self.listKey, Self.labelTypeKey].contains(type) {
            fragments.append(.string(fragment.xml))
        } else {
            fields.append(type, .string(text))
        }
    }
}
