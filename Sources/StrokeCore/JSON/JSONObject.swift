/// Named values that keep their order.
public struct JSONObject: Sendable, ExpressibleByDictionaryLiteral {
    /// A key with its value.
    public typealias Member = (key: String, value: JSONValue)

    /// The members in order. If a key is repeated, the last one counts.
    public package(set) var members: [Member]

    /// Creates an object.
    public init(_ members: [Member] = []) { self.members = members }
    /// Creates an object.
    public init(dictionaryLiteral members: (String, JSONValue)...) {
        // Left to itself, the compiler would add the labels by a slow cast at run time.
        self.members = members.isEmpty ? [] : members.map { (key: $0, value: $1) }
    }

    /// Whether there are no members.
    @inlinable public var isEmpty: Bool { members.isEmpty }

    /// The value for `key`. Setting `nil` removes it. Both take time in proportion to the number of members.
    public subscript(key: String) -> JSONValue? {
        get { members.last { $0.key == key }?.value }
        set {
            guard let newValue else { return members.removeAll { $0.key == key } }
            guard let index = members.lastIndex(where: { $0.key == key }) else { return append(key, newValue) }
            members[index].value = newValue
        }
    }

    /// Adds a member in constant time, without looking for an earlier one of the same key.
    package mutating func append(_ key: String, _ value: JSONValue) { members.append((key, value)) }
}

extension JSONObject: Equatable {
    /// Compares the members in any order.
    public static func == (a: JSONObject, b: JSONObject) -> Bool {
        func haveSameKeys(_ a: [Member], _ b: [Member]) -> Bool {
            a.elementsEqual(b) { $0.key.isIdentical(inBytesTo: $1.key) }
        }
        guard a.members.count == b.members.count else { return false }
        guard !a.isEmpty else { return true }
        var (left, right) = (a.members, b.members)
        if !haveSameKeys(left, right) {
            left.sort { $0.key < $1.key }
            right.sort { $0.key < $1.key }
            guard haveSameKeys(left, right) else { return false }
        }
        return left.elementsEqual(right) { $0.value == $1.value }
    }
}
