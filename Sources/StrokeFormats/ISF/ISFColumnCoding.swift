extension ByteReader {
    /// Reads ISF's signed number, whose lowest bit is the sign and whose other bits are the magnitude.
    mutating func readSignAndMagnitude() throws -> Int64 {
        let bits = try readVarint()
        return bits & 1 == 1 ? -Int64(bits >> 1) : Int64(bits >> 1)
    }

    /// Reads one channel of an ISF stroke, which is packed into bits or Huffman coded.
    mutating func readISFColumn(count: Int) throws -> [Double] {
        let method = try readByte()
        guard method & 0x40 == 0, method < 0x80 || method & 0x1f < ISFBits.huffmanTables.count else {
            throw error(.unsupportedFeature, "a stroke uses the unknown compression \(method)")
        }
        let isDifferenced = method >= 0x80 || method & 0x20 != 0
        var values: [Int64] = []
        if method < 0x80 && isDifferenced {
            for _ in 0..<min(count, 2) { values.append(try readSignAndMagnitude()) }
        }
        var bits = ISFBits(bytes: self)
        let index = Int(method & 0x1f)
        while values.count < count {
            values.append(
                method < 0x80 ? try bits.signed(width: index == 0 ? 32 : index) : try bits.huffman(table: index))
        }
        self = bits.bytes
        guard isDifferenced else { return values.map(Double.init) }
        var (value, step): (Int64, Int64) = (0, 0)
        return values.map { difference in
            step &+= difference
            value &+= step
            return Double(Int32(truncatingIfNeeded: value))
        }
    }
}

/// Reads bits, the most significant first.
private struct ISFBits {
    /// For each count of leading ones, how many bits of value follow.
    static let huffmanTables = [
        [0, 1, 2, 4, 6, 8, 12, 16, 24, 32], [0, 1, 1, 2, 4, 8, 12, 16, 24, 32], [0, 1, 1, 1, 2, 4, 8, 14, 22, 32],
        [0, 2, 2, 3, 5, 8, 12, 16, 24, 32], [0, 3, 4, 5, 8, 12, 16, 24, 32], [0, 4, 6, 8, 12, 16, 24, 32],
        [0, 6, 8, 12, 16, 24, 32], [0, 7, 8, 12, 16, 24, 32],
    ]

    var bytes: ByteReader
    private var pending: UInt64 = 0
    private var pendingCount = 0

    init(bytes: ByteReader) { self.bytes = bytes }

    private mutating func unsigned(width: Int) throws -> Int64 {
        while pendingCount < width {
            pending = pending << 8 | UInt64(try bytes.readByte())
            pendingCount += 8
        }
        pendingCount -= width
        return Int64(pending >> pendingCount & (1 << width - 1))
    }

    mutating func signed(width: Int) throws -> Int64 { (try unsigned(width: width) << (64 - width)) >> (64 - width) }

    mutating func huffman(table: Int, allowsEscape: Bool = true) throws -> Int64 {
        let widths = Self.huffmanTables[table]
        var (ones, base) = (0, Int64(1))
        while try unsigned(width: 1) == 1 {
            guard ones < widths.count - (allowsEscape ? 0 : 1) else {
                throw bytes.error(.malformed, "a Huffman code is too long")
            }
            if ones > 0 { base += 1 << (widths[ones] - 1) }
            ones += 1
        }
        guard ones < widths.count else {
            // The overflow beyond 32 bits comes first, and coordinates have no use for it.
            _ = try huffman(table: table, allowsEscape: false)
            return try huffman(table: table, allowsEscape: false)
        }
        guard ones > 0 else { return 0 }
        let bits = try unsigned(width: widths[ones])
        return bits & 1 == 1 ? -(base + bits >> 1) : base + bits >> 1
    }
}
