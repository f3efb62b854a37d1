/// Reads the varints and streams of one block.
struct StreamReader {
    var bytes: ByteReader
    /// The block with room after it, so that the bit reader can load whole words anywhere.
    private let padded: [UInt8]
    private let start: Int

    init(_ block: ArraySlice<UInt8>) {
        bytes = ByteReader(block)
        start = block.startIndex
        padded = Array(unsafeUninitializedCapacity: block.count + BitReader.padding) { copy, count in
            copy[copy.initialize(fromContentsOf: block)...].initialize(repeating: 0)
            count = block.count + BitReader.padding
        }
    }

    /// Reads `count` numbers. The caller has made sure that the block may hold so many.
    mutating func readStream(count: Int) throws -> [UInt64] {
        let sizeBits = count > Symbol.bareCount ? Int(try bytes.readByte()) : 0
        guard sizeBits != 0 else { return try (0..<bytes.checkedCount(count)).map { _ in try bytes.readVarint() } }
        guard FrequencyTable.sizeBits.contains(sizeBits) else {
            throw bytes.error(.malformed, "a stream's coding is unknown")
        }
        let (offset, available) = (bytes.offset - start, bytes.remainingCount)
        let (values, byteCount) = try padded.withUnsafeBytes { padded in
            var bits = BitReader(padded.baseAddress.unsafelyUnwrapped + offset, byteCount: available)
            return (try Self.decode(count: count, sizeBits: sizeBits, from: &bits), bits.byteCount)
        }
        try bytes.skip(byteCount: byteCount)
        return values
    }

    /// What a state decodes to.
    private struct Entry {
        /// The next state, before the state's bits are added.
        var nextState: UInt16
        var stateMask: UInt16
        var symbol: UInt16
        var stateBitCount: UInt8
        /// The state's bits and the value's extra bits together.
        var bitCount: UInt8
    }

    /// The least number of each symbol, and after those a mask for each count of bits.
    private static let constants = (0..<256).map(Symbol.base) + (0..<64).map { (1 as UInt64) << $0 - 1 }

    private static func decode(count: Int, sizeBits: Int, from reader: inout BitReader) throws -> [UInt64] {
        let size = 1 << sizeBits
        var tables: [FrequencyTable] = []
        for _ in 0...(try reader.readGolomb()) {
            guard tables.count < FrequencyTable.maximumCount else {
                throw Diagnostic(.malformed, "a stream has too many tables")
            }
            tables.append(try FrequencyTable(reading: &reader, after: tables.last, size: size))
        }
        let entries = UnsafeMutablePointer<Entry>.allocate(capacity: tables.count * size)
        defer { entries.deallocate() }
        for (index, table) in tables.enumerated() {
            table.forEachState(size: size) { state, symbol, rank in
                let bitCount = sizeBits &- rank.floorLog2
                entries[index &* size &+ state] = Entry(
                    nextState: UInt16(truncatingIfNeeded: rank &<< bitCount &- size),
                    stateMask: UInt16(truncatingIfNeeded: 1 &<< bitCount &- 1),
                    symbol: UInt16(truncatingIfNeeded: symbol),
                    stateBitCount: UInt8(truncatingIfNeeded: bitCount),
                    bitCount: UInt8(truncatingIfNeeded: bitCount &+ Symbol.extraBitCount(symbol)))
            }
        }
        let isNarrow = tables.allSatisfy {
            sizeBits + Symbol.extraBitCount($0.firstSymbol + $0.frequencies.count - 1) <= 28
        }
        return tables.offsetsByContext(stride: size).withUnsafeBufferPointer { offsets in
            constants.withUnsafeBufferPointer { constants in
                Array(unsafeUninitializedCapacity: count) { values, filled in
                    let lanes = Lanes(
                        entries: entries, offsets: offsets, constants: constants, sizeBits: sizeBits, isNarrow: isNarrow
                    )
                    let values = UnsafeMutableBufferPointer(rebasing: values[..<count])
                    reader = lanes.decode(values, reader)
                    // After an overrun the values are incomplete, and moving past the bytes will fail.
                    filled = reader.isOverrun ? 0 : count
                }
            }
        }
    }

    /// The decoder's inner loop. States stay below the table size and contexts below their count, whatever the bits.
    private struct Lanes {
        typealias Lane = (state: Int, context: Int)

        let entries: UnsafePointer<Entry>
        let offsets: UnsafeBufferPointer<UInt16>
        let constants: UnsafeBufferPointer<UInt64>
        let sizeBits: Int
        /// Whether one word always holds the bits of two numbers.
        let isNarrow: Bool

        @inline(__always)
        private func entry(for lane: Lane) -> UnsafePointer<Entry> {
            entries + (Int(offsets[lane.context]) &+ lane.state)
        }

        /// Moves the lane on and returns its number, given a word that starts with `bitCount` of its bits.
        @inline(__always)
        private func advance(_ lane: inout Lane, by entry: UnsafePointer<Entry>, word: UInt64, bitCount: Int) -> UInt64
        {
            let symbol = Int(entry.pointee.symbol)
            lane.state = Int(entry.pointee.nextState) &+ Int(truncatingIfNeeded: word) & Int(entry.pointee.stateMask)
            lane.context = Symbol.context(after: lane.context, symbol: symbol)
            return constants[symbol] | (word & constants[256 &+ bitCount]) &>> Int(entry.pointee.stateBitCount)
        }

        @inline(__always)
        private func next(_ lane: inout Lane, from bits: inout BitReader) -> UInt64 {
            let entry = entry(for: lane)
            let bitCount = Int(entry.pointee.bitCount)
            guard bitCount > 56 else {
                return advance(&lane, by: entry, word: bits.take(count: bitCount), bitCount: bitCount)
            }
            let low = advance(&lane, by: entry, word: bits.take(count: 48), bitCount: 48)
            return low | bits.read(count: bitCount &- 48) &<< (48 &- Int(entry.pointee.stateBitCount))
        }

        @inline(__always)
        private func nextPair(_ first: inout Lane, _ second: inout Lane, from bits: inout BitReader) -> (UInt64, UInt64)
        {
            let word = bits.take(count: 0)
            let (one, other) = (entry(for: first), entry(for: second))
            let oneCount = Int(one.pointee.bitCount)
            let number = advance(&first, by: one, word: word, bitCount: oneCount)
            let otherCount = Int(other.pointee.bitCount)
            _ = bits.take(count: oneCount &+ otherCount)
            return (number, advance(&second, by: other, word: word &>> oneCount, bitCount: otherCount))
        }

        @inline(never)
        func decode(_ values: UnsafeMutableBufferPointer<UInt64>, _ reader: BitReader) -> BitReader {
            var bits = reader
            var first: Lane = (Int(bits.read(count: sizeBits)), 0)
            guard Symbol.laneCount(forStreamOf: values.count) == 4 else {
                for index in values.indices where !bits.isOverrun { values[index] = next(&first, from: &bits) }
                return bits
            }
            var second: Lane = (Int(bits.read(count: sizeBits)), 0)
            var third: Lane = (Int(bits.read(count: sizeBits)), 0)
            var fourth: Lane = (Int(bits.read(count: sizeBits)), 0)
            let length = (values.count + 3) / 4
            let fullRounds = values.count - 3 * length
            var index = 0
            if isNarrow {
                let lanes = self
                while index < fullRounds && !bits.isOverrun {
                    (values[index], values[index &+ length]) = lanes.nextPair(&first, &second, from: &bits)
                    (values[index &+ 2 &* length], values[index &+ 3 &* length]) = lanes.nextPair(
                        &third, &fourth, from: &bits)
                    index &+= 1
                }
            }
            while index < length && !bits.isOverrun {
                values[index] = next(&first, from: &bits)
                values[index &+ length] = next(&second, from: &bits)
                values[index &+ 2 &* length] = next(&third, from: &bits)
                if index < fullRounds { values[index &+ 3 &* length] = next(&fourth, from: &bits) }
                index &+= 1
            }
            return bits
        }
    }
}
