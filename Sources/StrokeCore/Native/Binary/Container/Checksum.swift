/// The CRC-32 of PNG and zlib, which the core computes itself so that it needs no library.
enum Checksum {
    /// Sixteen tables in a row. Each gives the effect of a byte that one more zero byte follows.
    private static let tables: [UInt32] = {
        var tables = (0..<256).map { byte in
            (0..<8).reduce(UInt32(byte)) { sum, _ in sum >> 1 ^ (sum & 1 == 1 ? 0xedb8_8320 : 0) }
        }
        for index in 0..<15 * 256 { tables.append(tables[index] >> 8 ^ tables[Int(tables[index] & 255)]) }
        return tables
    }()

    static func of(_ bytes: ArraySlice<UInt8>) -> UInt32 {
        tables.withUnsafeBufferPointer { tables in
            bytes.withUnsafeBytes { bytes in
                @inline(__always) func effect(of word: UInt64, firstTable: Int) -> UInt32 {
                    (0..<8).reduce(0) { $0 ^ tables[(firstTable &- $1) &* 256 &+ Int(word &>> (8 &* $1) & 255)] }
                }
                var sum = UInt32.max
                let whole = bytes.count & ~15
                for offset in stride(from: 0, to: whole, by: 16) {
                    let first = UInt64(littleEndian: bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self))
                    let second = UInt64(littleEndian: bytes.loadUnaligned(fromByteOffset: offset &+ 8, as: UInt64.self))
                    sum = effect(of: second, firstTable: 7) ^ effect(of: first ^ UInt64(sum), firstTable: 15)
                }
                return ~bytes[whole...].reduce(sum) { $0 >> 8 ^ tables[Int(UInt8(truncatingIfNeeded: $0) ^ $1)] }
            }
        }
    }
}
