/// The `points` of polylines and polygons. They depend on no style, so they go straight into their strokes' columns,
/// on other cores while the XML is still being read.
final class SVGPointLists {
    struct List: Sendable {
        let x: [Double]
        let y: [Double]
        /// Whether all the text made sense.
        let isWhole: Bool
    }

    /// Text waits until there is enough for another core, and no longer, so that it stays in the caches.
    private static let batchSize = 256 << 10

    /// Complete after `finish()`.
    @exclusivity(unchecked) private(set) var lists: [List] = []
    @exclusivity(unchecked) private var text: [UInt8] = []
    @exclusivity(unchecked) private var ranges: [Range<Int>] = []
    @exclusivity(unchecked) private var count = 0
    private lazy var queue = OrderedQueue(jobs: OrderedQueue.coreAllowance)

    /// Returns the index that the list will have.
    func add(_ points: XMLText) throws -> Int {
        if text.count >= Self.batchSize {
            try submit(isLast: false)
            text.reserveCapacity(Self.batchSize + Self.batchSize / 8)
        }
        let start = text.count
        text += points.trimmed.bytes
        ranges.append(start..<text.count)
        count += 1
        return count - 1
    }

    func finish() throws {
        guard count > 0 else { return }
        try submit(isLast: true)
        try queue.drain()
    }

    private func submit(isLast: Bool) throws {
        try queue.submit(isLast: isLast) { [text, ranges] in
            var points: [Point] = []
            return text.withUnsafeBufferPointer { text in
                ranges.map { Self.parse(UnsafeBufferPointer(rebasing: text[$0]), using: &points) }
            }
        } then: { [unowned self] in
            lists += $0
        }
        (text, ranges) = ([], [])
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
