import CLibXML2
import StrokeSystem

/// Keeps the work that an XML file can cause in proportion to its size.
struct XMLGuard: ~Copyable {
    /// libxml2 takes quadratic time in the attributes of an element and in the namespaces in scope.
    static let attributeLimit = 1000
    static let defaultLimit = 200

    private let limits: Limits
    /// The bytes that entities and default attributes may still add.
    private var budget: Int
    private var defaultCount = 0
    /// For each open element, the namespace declarations in scope.
    private var namespaceCounts: [Int] = []
    /// Holds the internal entities. The others are known only by name, so that nothing can load them.
    private var entities: xmlDocPtr?
    private var externalNames: Set<String> = []

    init(byteCount: Int, limits: Limits) {
        self.limits = limits
        budget = min(1 << 20 + 10 * byteCount, limits.bytes)
    }

    deinit { xmlFreeDoc(entities) }

    var depth: Int { namespaceCounts.count }

    mutating func enter(_ tag: XMLTag, namespaceCount: Int, defaultedCount: Int) throws {
        guard depth < limits.nesting else { throw limits.exceeded(\.nesting) }
        let inScope = (namespaceCounts.last ?? 0) + namespaceCount
        guard inScope <= Self.attributeLimit else { throw Self.excess("namespace declarations in scope") }
        namespaceCounts.append(inScope)
        if defaultCount > 0 {
            try charge(tag.suffix(defaultedCount).reduce(8 * namespaceCount) { $0 + 8 + $1.value.bytes.count })
        }
    }

    mutating func leave() { _ = namespaceCounts.popLast() }

    mutating func declareDefault() throws {
        defaultCount += 1
        if defaultCount > Self.defaultLimit { throw Self.excess("default attributes", limit: Self.defaultLimit) }
    }

    mutating func declareEntity(_ name: UnsafePointer<xmlChar>?, type: Int32, content: UnsafePointer<xmlChar>?) throws {
        guard type == XML_INTERNAL_GENERAL_ENTITY.rawValue else {
            if type == XML_EXTERNAL_GENERAL_PARSED_ENTITY.rawValue {
                externalNames.insert(XMLText(terminated: name).string)
            }
            return
        }
        if Self.crowdedTag(in: XMLText(terminated: content).bytes) != nil { throw Self.crowded }
        if entities == nil {
            entities = xmlNewDoc(nil)
            xmlCreateIntSubset(entities, "entities", nil, nil)
        }
        if xmlGetDocEntity(entities, name) == nil { xmlAddDocEntity(entities, name, type, nil, nil, content) }
    }

    mutating func entity(_ name: UnsafePointer<xmlChar>?) throws -> xmlEntityPtr? {
        if let entity = xmlGetDocEntity(entities, name) {
            // The fixed part pays for the parser that libxml2 sets up for each reference.
            try charge(20 + Int(entity.pointee.length))
            return entity
        }
        let name = XMLText(terminated: name).string
        guard externalNames.contains(name) else { return nil }
        throw Diagnostic(.unsupportedFeature, "the entity \(name.quoted) names another file, which is never opened")
    }

    private mutating func charge(_ byteCount: Int) throws {
        budget -= byteCount
        guard budget < 0 else { return }
        throw Diagnostic(.limitExceeded, "entities and default attributes expand to over ten times the file's size")
    }

    static var crowded: Diagnostic { excess("attributes on one element") }

    private static func excess(_ things: String, limit: Int = attributeLimit) -> Diagnostic {
        Diagnostic(.limitExceeded, "more than \(limit) \(things)")
    }

    /// Returns the offset of a tag with too many attributes, which libxml2 would report only after the slow part.
    static func crowdedTag(in bytes: UnsafeBufferPointer<UInt8>) -> Int? {
        func offset(of byte: UInt8, in range: Range<Int>) -> Int {
            guard let base = bytes.baseAddress, let found = memchr(base + range.lowerBound, Int32(byte), range.count)
            else { return range.upperBound }
            return UnsafeRawPointer(found) - UnsafeRawPointer(base)
        }
        var start = 0
        while bytes.count - start > 4 * attributeLimit {
            // No tag holds a second "<", so only long runs between two of them need a closer look.
            let end = offset(of: UInt8(ascii: "<"), in: start + 1..<bytes.count)
            defer { start = end }
            guard end - start > 4 * attributeLimit, !"!?".utf8.contains(bytes[start + 1]) else { continue }
            var (index, count) = (start, 0)
            while index < end && bytes[index] != UInt8(ascii: ">") {
                if bytes[index] == UInt8(ascii: "\"") || bytes[index] == UInt8(ascii: "'") {
                    index = offset(of: bytes[index], in: index + 1..<end)
                    count += 1
                }
                index += 1
            }
            if count > attributeLimit { return start }
        }
        return nil
    }
}
