/// Packs numbers into bytes, lowest bit first.
struct BitWriter {
    private var cursor: UnsafeMutableRawPointer
    private var pending: UInt64 = 0
    private var pendingCount = 0

    /// Lends a writer for at most `bitCount` bits, and appends what it wrote, filled up to a whole byte.
    @inline(__always)
    static func appending(to buffer: inout ByteBuffer, atMost bitCount: Int, _ body: (inout BitWriter) -> Void) {
        let start = UnsafeMutableRawPointer(buffer.reserve(bitCount / 8 + 16))
        var writer = BitWriter(cursor: start)
        body(&writer)
        buffer.count += writer.cursor - start + (writer.pendingCount > 0 ? 1 : 0)
    }

    /// Writes `count` bits, at most 56. The higher bits of `value` must be 0.
    @inline(__always)
    mutating func write(_ value: UInt64, count: Int) {
        pending |= value &<< pendingCount
        pendingCount &+= count
        cursor.storeBytes(of: pending.littleEndian, as: UInt64.self)
        cursor += pendingCount &>> 3
        pending &>>= pendingCount & ~7
        pendingCount &= 7
    }

    /// Writes an exponential Golomb code, which is shortest for values near 2 to the power of `scale`.
    mutating func write(golomb value: Int, scale: Int = 0) {
        let shifted = UInt64(value + 1 << scale)
        let width = 63 - shifted.leadingZeroBitCount
        write(1 << (width - scale), count: width - scale + 1)
        write(shifted ^ 1 << width, count: width)
    }
}

extension BitWriter {
    /// Lends a writer that works from the last bit to the first, and then writes those bits in order.
    mutating func writeBackward(atMost bitCount: Int, _ body: (inout BackwardBitWriter) -> Void) {
        let size = bitCount / 8 + 16
        let scratch = UnsafeMutableRawPointer.allocate(byteCount: size + BitReader.padding, alignment: 8)
        defer { scratch.deallocate() }
        (scratch + size).initializeMemory(as: UInt8.self, repeating: 0, count: BitReader.padding)
        var backward = BackwardBitWriter(cursor: scratch + size)
        body(&backward)
        write(backward.pending & ((1 << backward.pendingCount) - 1), count: backward.pendingCount)
        var rest = 8 * (scratch + size - backward.cursor)
        var reader = BitReader(backward.cursor, byteCount: rest / 8)
        while rest > 0 {
            write(reader.read(count: min(rest, 56)), count: min(rest, 56))
            rest -= 56
        }
    }
}

/// Packs numbers from the end of its memory toward the start, as an entropy coder produces them.
struct BackwardBitWriter {
    fileprivate var cursor: UnsafeMutableRawPointer
    fileprivate var pending: UInt64 = 0
    fileprivate var pendingCount = 0

    /// Puts `count` bits before all earlier ones, and at most 56 between flushes. The higher bits must be 0.
    @inline(__always)
    mutating func prepend(_ value: UInt64, count: Int) {
        pending = pending &<< count | value
        pendingCount &+= count
    }

    @inline(__always)
    mutating func flush() {
        (cursor - 8).storeBytes(of: (pending &<< (64 &- pendingCount)).littleEndian, as: UInt64.self)
        cursor -= pendingCount &>> 3
        pendingCount &= 7
    }
}

/// Unpacks what `BitWriter` wrote. It checks no bounds: callers ask `isOverrun` at least every `padding` − 8 bytes.
struct BitReader {
    /// The number of readable bytes that must follow the data.
    static let padding = 64

    private let start: UnsafeRawPointer
    private let end: Int
    private var position = 0

    init(_ start: UnsafeRawPointer, byteCount: Int) {
        self.start = start
        self.end = byteCount * 8
    }

    var isOverrun: Bool { position > end }
    var byteCount: Int { (position + 7) / 8 }

    /// Reads `count` bits, at most 56.
    @inline(__always)
    mutating func read(count: Int) -> UInt64 { take(count: count) & ((1 &<< count) &- 1) }

    /// Moves past `count` bits and returns a word that starts with them.
    @inline(__always)
    mutating func take(count: Int) -> UInt64 {
        let word = UInt64(littleEndian: start.loadUnaligned(fromByteOffset: position &>> 3, as: UInt64.self))
        defer { position &+= count }
        return word &>> (position & 7)
    }

    mutating func readGolomb(scale: Int = 0) throws -> Int {
        var width = scale
        while !isOverrun && width <= 12 {
            if read(count: 1) == 1 { return Int(read(count: width)) + 1 << width - 1 << scale }
            width += 1
        }
        throw Diagnostic(.malformed, "a frequency table is damaged")
    }
}

extension Int {
    /// The position of the highest set bit, and 0 for 0.
    @inline(__always) var floorLog2: Int { Int.bitWidth &- 1 &- (self | 1).leadingZeroBitCount }
}
