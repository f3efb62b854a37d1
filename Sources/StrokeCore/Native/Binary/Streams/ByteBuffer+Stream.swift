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
        let cells = UnsafeMutableBufferPointer<UInt16>.allocate(capacity: values.count)
        defer { cells.deallocate() }
        let model = StreamModel(values, laneLength: laneLength, cells: cells)
        let mostBits = (model.sizeBits + Symbol.extraBitCount(model.width - 1)) * (values.count + laneCount)

        append(byte: UInt8(model.sizeBits))
        BitWriter.appending(to: &self, atMost: mostBits + 8192 * model.tables.count) { writer in
            writer.write(golomb: model.tables.count - 1)
            for (index, table) in model.tables.enumerated() {
                table.write(to: &writer, after: index > 0 ? model.tables[index - 1] : nil)
            }
            writer.writeBackward(atMost: mostBits) {
                $0 = model.encode(values, cells: cells, laneLength: laneLength, before: $0)
            }
        }
    }
}

extension StreamModel {
    /// How to code a symbol in some context.
    private struct Move {
        /// The least number that has the symbol.
        let base: UInt64
        /// Added to a state, it leaves the number of bits to write above the low 16.
        let bitCount: Int32
        /// Where the symbol's states are, less its least rank.
        let ranks: Int16
        let extraBitCount: UInt8
    }

    /// Fills in the moves of the cells that occur, and returns the states in the order of their ranks.
    private func prepare(_ moves: UnsafeMutableBufferPointer<Move>) -> [UInt16] {
        let size = 1 << sizeBits
        var states = [UInt16](repeating: 0, count: tables.count * size)
        for (index, table) in tables.enumerated() {
            let first = Self.bin(of: table.firstContext) * width
            let end = (index + 1 < tables.count ? Self.bin(of: tables[index + 1].firstContext) : binCount) * width
            var start = index * size
            for (symbol, frequency) in zip(table.firstSymbol..., table.frequencies) where frequency > 0 {
                let most = sizeBits - frequency.floorLog2
                let move = Move(
                    base: Symbol.base(symbol), bitCount: Int32(most << 16 - frequency << most),
                    ranks: Int16(start - frequency), extraBitCount: UInt8(Symbol.extraBitCount(symbol)))
                for cell in stride(from: first + symbol, to: end, by: width) { moves[cell] = move }
                start += frequency
            }
            table.forEachState(size: size) { state, symbol, rank in
                states[Int(moves[first &+ symbol].ranks) &+ rank] = UInt16(truncatingIfNeeded: size &+ state)
            }
        }
        return states
    }

    /// Runs the decoder in reverse, from the last number to the first states.
    fileprivate func encode(
        _ values: UnsafeBufferPointer<UInt64>, cells: UnsafeMutableBufferPointer<UInt16>, laneLength: Int,
        before writer: BackwardBitWriter
    ) -> BackwardBitWriter {
        withUnsafeTemporaryAllocation(of: Move.self, capacity: binCount * width) { moves in
            prepare(moves).withUnsafeBufferPointer { statesByRank in
                var bits = writer
                /// Leaves at most 26 bits in the writer, so that two steps can share a flush.
                @inline(__always) func step(_ state: inout Int, at index: Int) {
                    let move = moves[Int(cells[index])]
                    var (extra, extraCount) = (values[index] &- move.base, Int(move.extraBitCount))
                    if _slowPath(extraCount > 16) {
                        bits.flush()
                        bits.prepend(extra &>> 16, count: extraCount &- 16)
                        bits.flush()
                        (extra, extraCount) = (extra & 0xffff, 16)
                    }
                    let bitCount = (state &+ Int(move.bitCount)) &>> 16
                    let rank = state &>> bitCount
                    let word = state &+ (Int(truncatingIfNeeded: extra) &- rank) &<< bitCount
                    bits.prepend(UInt64(truncatingIfNeeded: word), count: bitCount &+ extraCount)
                    state = Int(statesByRank[Int(move.ranks) &+ rank])
                }
                let size = 1 << sizeBits
                var (first, second, third, fourth) = (size, size, size, size)
                let hasLanes = laneLength < values.count
                for index in (0..<laneLength).reversed() {
                    if hasLanes {
                        if index &+ 3 &* laneLength < values.count { step(&fourth, at: index &+ 3 &* laneLength) }
                        step(&third, at: index &+ 2 &* laneLength)
                        bits.flush()
                        step(&second, at: index &+ laneLength)
                    }
                    step(&first, at: index)
                    bits.flush()
                }
                for state in hasLanes ? [fourth, third, second, first] : [first] {
                    bits.prepend(UInt64(state - size), count: sizeBits)
                }
                bits.flush()
                return bits
            }
        }
    }
}
