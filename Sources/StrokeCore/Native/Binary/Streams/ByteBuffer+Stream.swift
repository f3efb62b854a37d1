extension ByteBuffer {
    /// Appends numbers whose count the reader knows, as varints or entropy-coded, whichever is shorter.
    mutating func append(stream values: [UInt64]) {
        let start = count
        if values.count > Symbol.bareCount {
            values.withUnsafeBufferPointer { append(entropyCoded: $0) }
            let coded = count - start
            guard coded > values.count, coded > values.reduce(0, { $0 + (70 - ($1 | 1).leadingZeroBitCount) / 7 })
            else { return }
            count = start
            append(byte: 0)
        }
        for value in values { append(varint: value) }
    }

    /// Table-based asymmetric numeral systems, with the table chosen by the symbols before.
    private mutating func append(entropyCoded values: UnsafeBufferPointer<UInt64>) {
        let laneCount = Symbol.laneCount(forStreamOf: values.count)
        let laneLength = (values.count + laneCount - 1) / laneCount
        let symbols = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: values.count)
        // Each holds a value's context at first, and later the bits that lead to the next state, times 16, and their count.
        let steps = UnsafeMutableBufferPointer<UInt16>.allocate(capacity: values.count)
        defer {
            symbols.deallocate()
            steps.deallocate()
        }
        for start in stride(from: 0, to: values.count, by: laneLength) {
            var context = 0
            for index in start..<min(start + laneLength, values.count) {
                let symbol = Symbol.of(values[index])
                (symbols[index], steps[index]) = (
                    UInt8(truncatingIfNeeded: symbol), UInt16(truncatingIfNeeded: context)
                )
                context = Symbol.context(after: context, symbol: symbol)
            }
        }
        let model = StreamModel(symbols: UnsafeBufferPointer(symbols), contexts: UnsafeBufferPointer(steps))
        let states = model.walkBackward(symbols: symbols, steps: steps, laneLength: laneLength)

        append(byte: UInt8(model.sizeBits))
        BitWriter.appending(
            to: &self,
            atMost: (10 + Symbol.extraBitCount(model.largestSymbol)) * values.count + 8192 * model.tables.count
        ) { writer in
            writer.write(golomb: model.tables.count - 1)
            for (index, table) in model.tables.enumerated() {
                table.write(to: &writer, after: index > 0 ? model.tables[index - 1] : nil)
            }
            for lane in 0..<laneCount { writer.write(UInt64(states[lane]), count: model.sizeBits) }
            var bits = writer
            for first in 0..<laneLength {
                var index = first
                repeat {
                    let (step, extra) = (Int(steps[index]), Symbol.extraBitCount(Int(symbols[index])))
                    let low = values[index] & ((1 &<< extra) &- 1)
                    let stateBits = UInt64(truncatingIfNeeded: step &>> 4)
                    if extra <= 40 {
                        bits.write(stateBits | low &<< (step & 15), count: step & 15 &+ extra)
                    } else {
                        bits.write(stateBits | (low & 0xffff_ffff) &<< (step & 15), count: step & 15 &+ 32)
                        bits.write(low &>> 32, count: extra &- 32)
                    }
                    index &+= laneLength
                } while index < values.count
            }
            writer = bits
        }
    }
}

extension StreamModel {
    /// Runs the decoder's states in reverse, replaces each context by its step, and returns each lane's first state.
    fileprivate func walkBackward(
        symbols: UnsafeMutableBufferPointer<UInt8>, steps: UnsafeMutableBufferPointer<UInt16>, laneLength: Int
    ) -> [Int] {
        let size = 1 << sizeBits
        // For each table and symbol: what gives the bit count when added to a state, and where its ranks start.
        var moves = [(bitCount: Int32, ranks: Int32)](repeating: (0, 0), count: tables.count * 256)
        var statesByRank = [UInt16](repeating: 0, count: tables.count * size)
        for (index, table) in tables.enumerated() {
            var start = index * size
            for (symbol, frequency) in zip(table.firstSymbol..., table.frequencies) {
                let most = sizeBits - frequency.floorLog2
                moves[index * 256 + symbol] = (Int32(most << 16 - frequency << most), Int32(start - frequency))
                start += frequency
            }
            table.forEachState(size: size) { state, symbol, rank in
                statesByRank[Int(moves[index &* 256 &+ symbol].ranks) &+ rank] = UInt16(
                    truncatingIfNeeded: size &+ state)
            }
        }

        return tables.offsetsByContext(stride: 256).withUnsafeBufferPointer { offsets in
            moves.withUnsafeBufferPointer { moves in
                statesByRank.withUnsafeBufferPointer { statesByRank in
                    @inline(__always) func step(_ state: inout Int, at index: Int) {
                        let move = moves[Int(offsets[Int(steps[index])]) &+ Int(symbols[index])]
                        let bitCount = (state &+ Int(move.bitCount)) &>> 16
                        let rank = state &>> bitCount
                        steps[index] = UInt16(truncatingIfNeeded: (state &- rank &<< bitCount) &<< 4 | bitCount)
                        state = Int(statesByRank[Int(move.ranks) &+ rank])
                    }
                    var (first, second, third, fourth) = (size, size, size, size)
                    for index in (0..<laneLength).reversed() {
                        step(&first, at: index)
                        guard laneLength < symbols.count else { continue }
                        step(&second, at: index &+ laneLength)
                        step(&third, at: index &+ 2 &* laneLength)
                        if index &+ 3 &* laneLength < symbols.count { step(&fourth, at: index &+ 3 &* laneLength) }
                    }
                    return [first - size, second - size, third - size, fourth - size]
                }
            }
        }
    }
}
