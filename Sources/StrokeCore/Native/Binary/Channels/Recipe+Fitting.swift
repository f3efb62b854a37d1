extension Recipe {
    /// Turns integers into levels, dividing out any factor that all their differences share.
    mutating func takeCommonFactor(from integers: inout [Int64], after last: Recipe) {
        var common: UInt64 = 0
        for integer in integers {
            var rest = (integer &- integers[0]).magnitude
            // Most differences are multiples of what was found already, which for a power of two takes no division.
            if common.nonzeroBitCount == 1 && rest & (common - 1) == 0 { continue }
            while rest != 0 { (common, rest) = (rest, common % rest) }
            if common == 1 { return }
        }
        guard common > 1, common < 1 << 62 else { return }
        let found = Int64(common)
        // In a few values a factor is mostly chance, and would cost more to state than it saves.
        guard found == last.factor || integers.count * Int(found).floorLog2 > 32 else { return }
        (factor, offset) = (found, (integers[0] % found + found) % found)
        let (shift, odd) = (found.trailingZeroBitCount, found >> found.trailingZeroBitCount)
        for index in integers.indices {
            let multiple = (integers[index] &- offset) &>> shift
            integers[index] = odd == 1 ? multiple : multiple / odd
        }
    }

    mutating func findGrids(in levels: [Int64], after last: Recipe) {
        var steps = levels
        steps.replaceByDifferences(after: 0)
        func hints(_ grid: Grid?) -> [Double] { grid.map { [Double($0.spacing) / 65536] } ?? [] }
        // Decimals that went through binary floats lie near a decimal grid.
        let unit = Double(quantizer.divisor) / Double(factor)
        let decimals = quantizer.divisor.nonzeroBitCount == 1 ? [unit / 100, unit / 1000] : []
        grid = Grid.fitting(steps, hints: hints(last.grid) + decimals)
        guard let grid, grid.spacing > 64 << 16 else { return }
        _ = grid.takeMultiples(from: &steps)
        fineGrid = Grid.fitting(steps, hints: hints(last.fineGrid))
    }
}

extension Int64 {
    static let costOfBit: Int64 = 256

    /// About the bits that this residual takes, in units of `costOfBit`.
    @inline(__always) var cost: Int64 {
        Int64(bitPattern: (2 * abs(Double(self)) + 1).bitPattern &>> 44) &- 1023 &* Self.costOfBit
    }
}

extension [Int64] {
    mutating func replaceByDifferences(after start: Int64) {
        withUnsafeMutableBufferPointer { numbers in
            var last = start
            for index in numbers.indices { (numbers[index], last) = (numbers[index] &- last, numbers[index]) }
        }
    }

    /// The mean bits of a second difference, judged from up to about 16 of them.
    var bendCost: Double {
        var (total, samples): (Int64, Int64) = (0, 0)
        for index in stride(from: 2, to: count, by: count / 16 + 1) {
            total += (self[index] &- 2 &* self[index - 1] &+ self[index - 2]).cost
            samples += 1
        }
        return Double(total) / Double(Swift.max(samples, 1) * Int64.costOfBit)
    }
}

extension ChannelValues {
    /// The distinct values in order, and the channel as ranks among them, if values repeat enough.
    func splitIntoPalette() -> (palette: ChannelValues, ranks: ChannelValues)? {
        guard values.count >= 32 else { return nil }
        // A plain open table, which is several times as fast as `Set`. Its long runs are cut off below.
        let bits = values.count.floorLog2 + 1
        var slots = [Int32](repeating: -1, count: 1 << bits)
        var (distinct, firsts, probes) = ([Double](), [Int32](), 0)
        firsts.reserveCapacity(values.count)
        for value in values {
            let hash = (value.bitPattern ^ value.bitPattern &>> 29) &* 0x9e37_79b9_7f4a_7c15
            var slot = Int(hash &>> UInt64(64 - bits))
            while slots[slot] >= 0 && distinct[Int(slots[slot])].bitPattern != value.bitPattern {
                (slot, probes) = ((slot + 1) & (slots.count - 1), probes + 1)
            }
            if slots[slot] < 0 {
                slots[slot] = Int32(distinct.count)
                distinct.append(value)
            }
            let isNearlyAllNew = firsts.count == 8192 && distinct.count > 7000
            guard distinct.count <= values.count / 3, !isNearlyAllNew, probes < 8 * values.count else { return nil }
            firsts.append(slots[slot])
        }
        let order = distinct.indices.sorted { distinct[$0] < distinct[$1] }
        var ranks = distinct
        for (rank, index) in order.enumerated() { ranks[index] = Double(rank) }
        return (
            ChannelValues(values: order.map { distinct[$0] }, columns: [(distinct.count, 0)]),
            ChannelValues(values: firsts.map { ranks[Int($0)] }, columns: columns)
        )
    }
}
