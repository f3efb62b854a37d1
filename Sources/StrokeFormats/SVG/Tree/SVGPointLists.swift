/// The `points` of polylines and polygons. They depend on no style, so they go straight into their strokes' columns.
struct SVGPointLists: ~Copyable {
    struct List: Sendable {
        let x: [Double]
        let y: [Double]
        /// Whether all the text made sense.
        let isWhole: Bool
    }

    /// Text waits until there is enough to share between cores, and no longer, so that it stays in their caches.
    private static let batchSize = 1 << 20

    /// Complete after `flush()`.
    private(set) var lists: [List] = []
    private var text: [UInt8] = []
    private var ranges: [Range<Int>] = []

    /// Returns the index that the list will have.
    mutating func add(_ points: XMLText) -> Int {
        if text.count >= Self.batchSize { flush() }
        text += points.trimmed.bytes
        ranges.append((ranges.last?.upperBound ?? 0)..<text.count)
        return lists.count + ranges.count - 1
    }

    mutating func flush() {
        let runLength = ranges.count / (1 + 16 * text.count / Self.batchSize)
        lists += ranges.indices.concurrentFlatMap(inRunsOf: runLength) { [text, ranges] run in
            var points: [Point] = []
            return text.withUnsafeBufferPointer { text in
                run.map { Self.parse(UnsafeBufferPointer(rebasing: text[ranges[$0]]), using: &points) }
            }
        }
        text.removeAll(keepingCapacity: true)
        ranges.removeAll(keepingCapacity: true)
    }

    private static func parse(_ text: UnsafeBufferPointer<UInt8>, using points: inout [Point]) -> List {
        var (scanner, isWhole) = (TextScanner(text), true)
        points.removeAll(keepingCapacity: true)
        while !scanner.isAtEnd && isWhole {
            if let point = scanner.point() { points.append(point) } else { isWhole = false }
        }
        func column(_ axis: (Point) -> Double) -> [Double] {
            Array(unsafeUninitializedCapacity: points.count) { [points] column, count in
                for index in points.indices { column[index] = axis(points[index]) }
                count = points.count
            }
        }
        return List(x: column { $0.x }, y: column { $0.y }, isWhole: isWhole)
    }
}
