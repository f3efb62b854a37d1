// A block's JSON is stored as literal bytes and copies of earlier text, so that what repeats is stored once.

private let shortestCopy = 4

extension ByteBuffer {
    mutating func append(compressing text: [UInt8]) {
        var (literals, literalCounts, lengths, distances) = ([UInt64](), [UInt64](), [UInt64](), [UInt64]())
        let hashBits = min(max(text.count.floorLog2, 6), 15)
        var latest = [Int32](repeating: -1, count: 1 << hashBits)
        var (position, literalStart) = (0, 0)
        text.withUnsafeBytes { text in
            func word(at index: Int) -> UInt64 {
                UInt64(littleEndian: text.loadUnaligned(fromByteOffset: index, as: UInt64.self))
            }

            /// Returns the last place with the same six bytes, or a false friend, and remembers this place instead.
            func exchange(at index: Int) -> Int {
                let slot = Int(((word(at: index) &<< 16) &* 0x9e37_79b9_7f4a_7c15) &>> UInt64(64 - hashBits))
                defer { latest[slot] = Int32(clamping: index) }
                return Int(latest[slot])
            }

            while position + 8 <= text.count {
                var source = exchange(at: position)
                guard source >= 0, (word(at: source) ^ word(at: position)) &<< 16 == 0 else {
                    position += 1
                    continue
                }
                var end = position + 6
                while end < text.count && text[end] == text[end - position + source] { end += 1 }
                while position > literalStart && source > 0 && text[position - 1] == text[source - 1] {
                    (position, source) = (position - 1, source - 1)
                }
                literals += text[literalStart..<position].lazy.map { UInt64($0) }
                literalCounts.append(UInt64(position - literalStart))
                lengths.append(UInt64(end - position - shortestCopy))
                distances.append(UInt64(position - source - 1))
                for inside in max(position + 1, end - 4)..<end where inside + 8 <= text.count {
                    _ = exchange(at: inside)
                }
                (position, literalStart) = (end, end)
            }
        }
        literals += text[literalStart...].lazy.map { UInt64($0) }
        append(varint: UInt64(literals.count))
        append(varint: UInt64(lengths.count))
        for stream in [literals, literalCounts, lengths, distances] { append(stream: stream) }
    }
}

extension StreamReader {
    mutating func readText(within budget: inout BlockBudget) throws -> [UInt8] {
        let literalCount = try budget.spend(bytes.readVarint())
        let copyCount = try budget.spend(bytes.readVarint(), each: shortestCopy)
        let literals = try readStream(count: literalCount)
        let (literalCounts, lengths) = (try readStream(count: copyCount), try readStream(count: copyCount))
        let distances = try readStream(count: copyCount)
        let size = try lengths.reduce(literalCount + copyCount * shortestCopy) { $0 + (try budget.spend($1)) }
        guard literals.reduce(0, |) < 256 else { throw bytes.error(.malformed, "a literal is not a byte") }

        var text = [UInt8](repeating: 0, count: size)
        try text.withUnsafeMutableBufferPointer { text in
            var (end, used) = (0, 0)
            func takeLiterals(_ count: Int) {
                for index in 0..<count { text[end &+ index] = UInt8(truncatingIfNeeded: literals[used &+ index]) }
                (end, used) = (end + count, used + count)
            }
            for copy in 0..<copyCount {
                guard literalCounts[copy] <= literalCount - used, distances[copy] < UInt64(end) + literalCounts[copy]
                else { throw bytes.error(.malformed, "a copy reaches outside the block's text") }
                takeLiterals(Int(literalCounts[copy]))
                let (length, distance) = (Int(lengths[copy]) + shortestCopy, Int(distances[copy]) + 1)
                if distance >= length {
                    _ = text[end..<end + length].update(
                        fromContentsOf: UnsafeBufferPointer(rebasing: text[end - distance..<end - distance + length]))
                } else {
                    for index in end..<end + length { text[index] = text[index &- distance] }
                }
                end += length
            }
            takeLiterals(literalCount - used)
        }
        return text
    }
}
