import StrokeSystem

/// A format with one JSON value on each line. Lines decode on all cores, and a bad one costs only itself.
package protocol LineFormat: ReadableFormat {
    /// Returns what one line holds.
    func readLine(_ reader: inout JSONReader, for reading: Reading) throws -> [Drawing]
}

extension LineFormat {
    package func split(_ input: Input, options: ReadOptions, into receive: (@escaping FilePart) throws -> Void) throws {
        let partSize = 256 << 10
        var (line, carried) = (1, [UInt8]())
        while true {
            let more = try input.read(count: partSize)
            let lastBreak = more.lastIndex(of: UInt8(ascii: "\n"))
            if lastBreak == nil && !more.isEmpty {
                carried += more
                try options.limits.check(\.bytes, carried.count, at: .line(line))
                continue
            }
            let end = lastBreak.map { $0 + 1 } ?? 0
            let (bytes, firstLine) = (carried + more[..<end], line)
            carried = Array(more[end...])
            bytes.forEachLine { _ in line += 1 }
            if !bytes.isEmpty { try receive { try readLines(bytes, firstLine: firstLine, into: $0) } }
            if more.isEmpty { return }
        }
    }

    private func readLines(_ bytes: [UInt8], firstLine: Int, into reading: Reading) throws {
        var line = firstLine
        try bytes.forEachLine { text in
            defer { line += 1 }
            guard !text.allSatisfy(\.isWhitespace) else { return }
            reading.line = line
            var drawings: [Drawing]
            do {
                var reader = JSONReader(text, origin: .line(line), limits: reading.options.limits)
                // Files that were joined end to end keep their byte order marks.
                _ = reader.scanner.skip(literal: "\u{feff}")
                drawings = try readLine(&reader, for: reading)
                try reader.finish()
            } catch {
                reading.report(Diagnostic(error))
                return reading.skip(1)
            }
            drawings.reverse()
            while let drawing = drawings.popLast() { try reading.emit(drawing) }
        }
    }
}

extension [UInt8] {
    /// Lends each line without its line feed.
    package func forEachLine(_ body: (UnsafeBufferPointer<UInt8>) throws -> Void) rethrows {
        try withUnsafeBufferPointer { bytes in
            guard var start = bytes.baseAddress else { return }
            let end = start + bytes.count
            while start < end {
                let lineFeed = memchr(start, 0x0a, end - start)
                let count = lineFeed.map { UnsafeRawPointer($0) - UnsafeRawPointer(start) } ?? end - start
                try body(UnsafeBufferPointer(start: start, count: count))
                start += count + 1
            }
        }
    }
}
