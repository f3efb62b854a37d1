/// A choice of drawings from a file, by number or by id.
public struct Selection: Equatable, Sendable {
    /// Positions in the file, counted from 1 as pages are.
    public var numbers: [ClosedRange<Int>]
    /// Drawing ids.
    public var ids: Set<String>

    /// Creates a selection of every drawing that has one of the numbers or one of the ids.
    public init(numbers: [ClosedRange<Int>] = [], ids: Set<String> = []) {
        self.numbers = numbers
        self.ids = ids
    }

    package func contains(index: Int, id: String?) -> Bool {
        overlaps(index..<index + 1) || id.map(ids.contains) == true
    }

    /// Whether any of the numbers falls among `indices`, which count from 0.
    package func overlaps(_ indices: Range<Int>) -> Bool {
        numbers.contains { $0.lowerBound <= indices.upperBound && $0.upperBound > indices.lowerBound }
    }
}
