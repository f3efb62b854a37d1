/// The tables that suit one stream. Neighbouring contexts share a table unless another would pay for itself.
struct StreamModel {
    let sizeBits: Int
    let largestSymbol: Int
    let tables: [FrequencyTable]

    /// Contexts are counted in bins, which are finest where the numbers are small.
    @inline(__always)
    private static func bin(of context: Int) -> Int { min(context &>> 1, 12 &+ context &>> 3, 16 &+ context &>> 4) }

    init(symbols: UnsafeBufferPointer<UInt8>, contexts: UnsafeBufferPointer<UInt16>) {
        largestSymbol = Int(symbols.reduce(0, max))
        let width = largestSymbol + 1
        let binCount = Self.bin(of: 4 * width) + 1
        var counts = [Int32](repeating: 0, count: binCount * width)
        let rows = (0...4 * width).map { Int32(Self.bin(of: $0) * width) }
        counts.withUnsafeMutableBufferPointer { counts in
            for index in symbols.indices { counts[Int(rows[Int(contexts[index])]) &+ Int(symbols[index])] &+= 1 }
        }

        var groups: [(firstContext: Int, counts: [Int32], cost: Double)] = []
        var (context, isCarrying) = (0, false)
        for bin in 0..<binCount {
            while !isCarrying && Self.bin(of: context) < bin { context += 1 }
            let row = bin * width..<(bin + 1) * width
            let total = counts[row].reduce(0, &+)
            // A few numbers cannot pay for a table, so they join the next bin without being weighed.
            isCarrying = total > 0 && total < 48 && bin + 1 < binCount
            if isCarrying { for index in row { counts[index + width] += counts[index] } }
            guard total > 0, !isCarrying else { continue }
            let own = counts[row]
            let cost = Self.cost(of: own)
            if let last = groups.last {
                let merged = zip(last.counts, own).map(+)
                let mergedCost = Self.cost(of: merged[...])
                // A table also takes time to build, so it must save a little more than its size.
                if mergedCost <= last.cost + cost + 64 || groups.count == FrequencyTable.maximumCount {
                    groups[groups.count - 1] = (last.firstContext, merged, mergedCost)
                    continue
                }
            }
            groups.append((groups.isEmpty ? 0 : context, Array(own), cost))
        }

        let variety = groups.map { $0.counts.count { $0 > 0 } }.max() ?? 1
        // Tables of up to 512 states stay in the processor's first cache, and larger ones gain under 1%.
        let wanted = max(min((symbols.count / groups.count).floorLog2 - 1, 9), variety.floorLog2 + 2)
        let bits = min(max(wanted, FrequencyTable.sizeBits.lowerBound), FrequencyTable.sizeBits.upperBound)
        sizeBits = bits
        tables = groups.map { FrequencyTable(firstContext: $0.firstContext, counts: $0.counts, size: 1 << bits) }
    }

    /// The bits that the symbols and their table would take.
    private static func cost(of counts: ArraySlice<Int32>) -> Double {
        var (total, bits) = (0.0, 16.0)
        for count in counts where count > 0 {
            total += Double(count)
            bits += 7 - Double(count) * Double(count).steadyLog2
        }
        return bits + total * total.steadyLog2
    }
}

extension Double {
    /// The binary logarithm of a number from 1, to six digits. Unlike `log2`, it is the same on every system.
    @inline(__always) var steadyLog2: Double {
        let fraction = Double(bitPattern: significandBitPattern | 1023 << 52)
        let ratio = (fraction - 1) / (fraction + 1)
        let square = ratio * ratio
        let series = ratio * (1 + square * (1 / 3 + square * (1 / 5 + square * (1 / 7 + square / 9))))
        return Double(Int(exponentBitPattern) - 1023) + 2.885_390_081_777_927 * series
    }
}
