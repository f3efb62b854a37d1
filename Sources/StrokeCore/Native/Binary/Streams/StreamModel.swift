/// The tables that suit one stream. Neighbouring contexts share a table unless another would pay for itself.
struct StreamModel {
    let sizeBits: Int
    let tables: [FrequencyTable]
    /// More than any symbol of the stream.
    let width: Int
    let binCount: Int

    /// Contexts are counted in bins, which are finest where the numbers are small.
    @inline(__always)
    static func bin(of context: Int) -> Int { min(context &>> 1, 12 &+ context &>> 3, 16 &+ context &>> 4) }

    /// Gives each value its cell, which is `bin × width + symbol`, and counts the values in each cell.
    private static func tally(
        _ values: UnsafeBufferPointer<UInt64>, laneLength: Int, width: Int, cells: UnsafeMutableBufferPointer<UInt16>
    ) -> [Int32] {
        let rows = (0...4 * width).map { UInt16(truncatingIfNeeded: bin(of: $0) &* width) }
        rows.withUnsafeBufferPointer { rows in
            Symbol.ofSmallNumbers.withUnsafeBufferPointer { small in
                for start in stride(from: 0, to: values.count, by: laneLength) {
                    var context = 0
                    for index in start..<min(start + laneLength, values.count) {
                        let value = values[index]
                        let isSmall = value < Symbol.smallLimit
                        let symbol = _fastPath(isSmall) ? Int(small[Int(truncatingIfNeeded: value)]) : Symbol.of(value)
                        cells[index] = rows[context] &+ UInt16(truncatingIfNeeded: symbol)
                        context = Symbol.context(after: context, symbol: symbol)
                    }
                }
            }
        }
        var counts = [Int32](repeating: 0, count: Int(rows[4 * width]) + width)
        counts.withUnsafeMutableBufferPointer { counts in
            // Loading four cells before any count is stored keeps the loads from waiting on the stores.
            let whole = cells.count & ~3
            for index in stride(from: 0, to: whole, by: 4) {
                let four = (cells[index], cells[index &+ 1], cells[index &+ 2], cells[index &+ 3])
                counts[Int(four.0)] &+= 1
                counts[Int(four.1)] &+= 1
                counts[Int(four.2)] &+= 1
                counts[Int(four.3)] &+= 1
            }
            for cell in cells[whole...] { counts[Int(cell)] &+= 1 }
        }
        return counts
    }

    /// Fits tables to the values, and fills `cells` with each one's context and symbol.
    init(_ values: UnsafeBufferPointer<UInt64>, laneLength: Int, cells: UnsafeMutableBufferPointer<UInt16>) {
        width = Symbol.of(values.reduce(0, |)) + 1
        var counts = Self.tally(values, laneLength: laneLength, width: width, cells: cells)
        binCount = counts.count / width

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
        let wanted = max(min((values.count / groups.count).floorLog2 - 1, 9), variety.floorLog2 + 2)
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
