/// How often each symbol occurs in a range of contexts, as shares of a power of two.
struct FrequencyTable {
    static let sizeBits = 5...10
    static let maximumCount = 32

    var firstContext: Int
    var firstSymbol = 0
    var frequencies: [Int] = []

    /// Scales counts so that they add up to `size`, and none that is above 0 becomes 0.
    init(firstContext: Int, counts: [Int32], size: Int) {
        self.firstContext = firstContext
        firstSymbol = counts.firstIndex { $0 > 0 } ?? 0
        let used = counts[firstSymbol...(counts.lastIndex { $0 > 0 } ?? 0)].map { Int($0) }
        let total = used.reduce(0, +)
        frequencies = used.map { $0 == 0 ? 0 : max(1, ($0 * size + total / 2) / total) }
        var excess = frequencies.reduce(0, +) - size
        while excess != 0 {
            // Changes the frequency where that costs least or gains most.
            let change = -excess.signum()
            var best = (index: 0, gain: -Double.infinity)
            for index in used.indices where used[index] > 0 && frequencies[index] + change > 0 {
                let gain = Double(change * used[index]) / Double(2 * frequencies[index] + change)
                if gain > best.gain { best = (index, gain) }
            }
            frequencies[best.index] += change
            excess += change
        }
    }

    init(reading bits: inout BitReader, after previous: FrequencyTable?, size: Int) throws {
        firstContext = try previous.map { $0.firstContext + 1 + (try bits.readGolomb(scale: 2)) } ?? 0
        firstSymbol = try bits.readGolomb()
        var rest = size
        frequencies.reserveCapacity(32)
        while rest > 0 && firstSymbol + frequencies.count < 256 {
            frequencies.append(try bits.readGolomb(scale: frequencies.last?.floorLog2 ?? 2))
            rest -= frequencies[frequencies.count - 1]
        }
        guard rest == 0, firstContext < Symbol.contextCount else {
            throw Diagnostic(.malformed, "a frequency table does not add up")
        }
    }

    func write(to bits: inout BitWriter, after previous: FrequencyTable?) {
        if let previous { bits.write(golomb: firstContext - previous.firstContext - 1, scale: 2) }
        bits.write(golomb: firstSymbol)
        var scale = 2
        for frequency in frequencies {
            bits.write(golomb: frequency, scale: scale)
            scale = frequency.floorLog2
        }
    }

    /// Visits the states in rising order with each one's symbol and its rank, which counts up from the frequency.
    @inline(__always)
    func forEachState(size: Int, _ visit: (_ state: Int, _ symbol: Int, _ rank: Int) -> Void) {
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 1 << Self.sizeBits.upperBound) { symbols in
            withUnsafeTemporaryAllocation(of: UInt16.self, capacity: 256) { ranks in
                // The stride is odd, so it reaches every state once.
                let stride = size / 2 + size / 8 + 3
                var state = 0
                for (symbol, frequency) in zip(firstSymbol..., frequencies) {
                    ranks[symbol] = UInt16(frequency)
                    for _ in 0..<frequency {
                        symbols[state] = UInt8(truncatingIfNeeded: symbol)
                        state = (state &+ stride) & (size &- 1)
                    }
                }
                for state in 0..<size {
                    let symbol = Int(symbols[state])
                    visit(state, symbol, Int(ranks[symbol]))
                    ranks[symbol] &+= 1
                }
            }
        }
    }
}

extension [FrequencyTable] {
    /// For each context, the index of its table times `stride`.
    func offsetsByContext(stride: Int) -> [UInt16] {
        var offsets: [UInt16] = []
        offsets.reserveCapacity(Symbol.contextCount)
        for index in indices {
            let end = index + 1 < count ? self[index + 1].firstContext : Symbol.contextCount
            offsets += repeatElement(UInt16(index * stride), count: end - offsets.count)
        }
        return offsets
    }
}
