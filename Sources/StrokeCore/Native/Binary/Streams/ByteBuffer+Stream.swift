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
        let contexts = UnsafeMutableBufferPointer<UInt16>.allocate(capacity: values.count)
        defer {
            symbols.deallocate()
            contexts.deallocate()
        }
        Symbol.ofSmallNumbers.withUnsafeBufferPointer { small in
            for start in stride(from: 0, to: values.count, by: laneLength) {
                var context = 0
                for index in start..<min(start + laneLength, values.count) {
                    let value = values[index]
                    let symbol = value < small.count ? Int(small[Int(truncatingIfNeeded: value)]) : Symbol.of(value)
                    (symbols[index], contexts[index]) = (
                        UInt8(truncatingIfNeeded: symbol), UInt16(truncatingIfNeeded: context)
                    )
                    context = Symbol.context(after: context, symbol: symbol)
                }
            }
        }
        let model = StreamModel(symbols: UnsafeBufferPointer(symbols), contexts: UnsafeBufferPointer(contexts))
        let mostBits = (model.sizeBits + Symbol.extraBitCount(model.largestSymbol)) * (values.count + laneCount)

        append(byte: UInt8(model.sizeBits))
        BitWriter.appending(to: &self, atMost: mostBits + 8192 * model.tables.count) { writer in
            writer.write(golomb: model.tables.count - 1)
            for (index, table) in model.tables.enumerated() {
                table.write(to: &writer, after: index > 0 ? model.tables[index - 1] : nil)
            }
            writer.writeBackward(atMost: mostBits) {
                $0 = model.encode(values, symbols: symbols, contexts: contexts, laneLength: laneLength, before: $0)
            }
        }
    }
}

extension StreamModel {
    /// Runs the decoder in reverse, from the last number to the first states.
    fileprivate func encode(
        _ values: UnsafeBufferPointer<UInt64>, symbols: UnsafeMutableBufferPointer<UInt8>,
        contexts: UnsafeMutableBufferPointer<UInt16>, laneLength: Int, before writer: BackwardBitWriter
    ) -> BackwardBitWriter {
        let size = 1 << sizeBits
        // For each table and symbol: what gives the bit count when added to a state, and where its ranks start.
        var moves = [(bitCount: Int32, ranks: Int16, extra: UInt8)](repeating: (0, 0, 0), count: tables.count * 256)
        var statesByRank = [UInt16](repeating: 0, count: tables.count * size)
        for (index, table) in tables.enumerated() {
            var start = index * size
            for (symbol, frequency) in zip(table.firstSymbol..., table.frequencies) {
                let most = sizeBits - frequency.floorLog2
                moves[index * 256 + symbol] = (
                    Int32(most << 16 - frequency << most), Int16(start - frequency), UInt8(Symbol.extraBitCount(symbol))
                )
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
                    var bits = writer
                    @inline(__always) func step(_ state: inout Int, at index: Int) {
                        let move = moves[Int(offsets[Int(contexts[index])]) &+ Int(symbols[index])]
                        let bitCount = (state &+ Int(move.bitCount)) &>> 16
                        let rank = state &>> bitCount
                        var extra = Int(move.extra)
                        if extra > 40 {
                            bits.prepend(values[index] &>> 32, count: extra &- 32)
                            extra = 32
                        }
                        let stateBits = UInt64(truncatingIfNeeded: state &- rank &<< bitCount)
                        bits.prepend(stateBits | values[index] &<< bitCount, count: bitCount &+ extra)
                        state = Int(statesByRank[Int(move.ranks) &+ rank])
                    }
                    var (first, second, third, fourth) = (size, size, size, size)
                    let hasLanes = laneLength < values.count
                    for index in (0..<laneLength).reversed() {
                        if hasLanes {
                            if index &+ 3 &* laneLength < values.count { step(&fourth, at: index &+ 3 &* laneLength) }
                            step(&third, at: index &+ 2 &* laneLength)
                            step(&second, at: index &+ laneLength)
                        }
                        step(&first, at: index)
                    }
                    for state in hasLanes ? [fourth, third, second, first] : [first] {
                        bits.prepend(UInt64(state), count: sizeBits)
                    }
                    return bits
                }
            }
        }
    }
}
