/// Where the drawings of a large JSON document lie, found by counting brackets, so that they can be parsed apart.
///
/// It checks nothing: every byte is still parsed later, either with the header or with a run of drawings.
struct DocumentOutline {
    /// Whole drawings with commas between them.
    struct Run: Sendable {
        var bytes: Range<Int>
        var firstIndex: Int
    }

    /// The bytes between the brackets of `drawings`. They reach the end of the file if it is cut there.
    private(set) var drawings: Range<Int>?
    private(set) var runs: [Run] = []
    /// Whether another document follows the first.
    private(set) var hasTextAfter = false

    private var (depth, isInString, isEscaped, isInDrawings, hasClosed) = (0, false, false, false, false)
    /// The start of the last string at the top level.
    private var key: [UInt8] = []
    private var (run, count, lastComma) = (Run(bytes: 0..<0, firstIndex: 0), 0, 0)

    init(_ store: ByteStore) throws {
        var offset = 0
        while offset < store.count && !hasTextAfter {
            let bytes = try store.read(at: offset, count: 256 << 10)
            guard !bytes.isEmpty else { break }
            bytes.withUnsafeBytes { scan($0, at: offset) }
            offset += bytes.count
        }
        guard isInDrawings, let start = drawings?.lowerBound else { return }
        drawings = start..<store.count
        if lastComma > run.bytes.lowerBound { endRun(at: lastComma) }
    }

    private mutating func scan(_ bytes: UnsafeRawBufferPointer, at offset: Int) {
        var index = 0
        while index < bytes.count {
            // Inside a drawing only quotes and brackets matter. Digits and commas lack the bit that brackets have.
            while depth > 2 && !isEscaped && index + 8 < bytes.count {
                let word = UInt64(littleEndian: bytes.loadUnaligned(fromByteOffset: index, as: UInt64.self))
                let quotes = word ^ 0x2222_2222_2222_2222
                let marks = ((quotes &- 0x0101_0101_0101_0101) & ~quotes | word &<< 1) & 0x8080_8080_8080_8080
                index &+= marks.trailingZeroBitCount &>> 3
                if marks != 0 { break }
            }
            take(bytes[index], at: offset + index)
            index += 1
        }
    }

    @inline(__always)
    private mutating func take(_ byte: UInt8, at offset: Int) {
        if isInString {
            isInString = isEscaped || byte != UInt8(ascii: "\"")
            isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
            if isInString && depth == 1 && key.count < 16 { key.append(byte) }
            return
        }
        switch Unicode.Scalar(byte) {
        case "\"":
            isInString = true
            if depth == 1 { key.removeAll(keepingCapacity: true) }
        case "{", "[":
            if hasClosed { hasTextAfter = true }
            if depth == 1 && byte == UInt8(ascii: "[") && drawings == nil && key.elementsEqual("drawings".utf8) {
                (isInDrawings, run.bytes) = (true, offset + 1..<offset + 1)
                drawings = run.bytes
            }
            depth += 1
        case "}", "]":
            depth -= 1
            hasClosed = hasClosed || depth == 0
            if depth == 1 && isInDrawings {
                (isInDrawings, drawings) = (false, drawings.map { $0.lowerBound..<offset })
                endRun(at: offset)
            }
        case "," where depth == 2 && isInDrawings:
            (count, lastComma) = (count + 1, offset)
            if offset - run.bytes.lowerBound >= 256 << 10 { endRun(at: offset) }
        default: break
        }
    }

    private mutating func endRun(at offset: Int) {
        runs.append(Run(bytes: run.bytes.lowerBound..<offset, firstIndex: run.firstIndex))
        run = Run(bytes: offset + 1..<offset + 1, firstIndex: count)
    }
}
