/// Bounds what a block may decode to by its size, so that a small file cannot demand much time or memory.
struct BlockBudget {
    /// The decoded bytes that one stored byte may stand for. Writers pad a block that would exceed it.
    static let expansion = 1024
    static let valueCost = 8
    static let drawingCost = 256

    /// What a stroke costs apart from its values.
    static func strokeCost(textLength: Int, channelCount: Int) -> Int { 256 + textLength + 32 * channelCount }

    private(set) var spent = 0
    private let allowance: Int
    private let limits: Limits
    /// What the blocks that are held along with this one have spent.
    private let held: Int

    init(blockSize: Int, held: Int, limits: Limits) {
        allowance = blockSize * Self.expansion
        (self.held, self.limits) = (held, limits)
    }

    /// Returns `count` once it is paid for, and so safe to allocate.
    @inline(__always) @discardableResult
    mutating func spend(_ count: UInt64, each cost: Int = 1) throws -> Int {
        let (total, overflows) = count.multipliedReportingOverflow(by: UInt64(cost))
        guard !overflows, total <= allowance - spent else {
            throw Diagnostic(.malformed, "a block claims to hold more than its size allows")
        }
        spent += Int(total)
        // Samples take about twice their text once they are decoded.
        guard (held + spent) / 2 <= limits.bytes else { throw limits.exceeded(\.bytes) }
        return Int(count)
    }
}
