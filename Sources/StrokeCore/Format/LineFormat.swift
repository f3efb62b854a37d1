import StrokeSystem

/// A format with one JSON value on each line. Lines decode on all cores, and a bad one costs only itself.
package protocol LineFormat: ReadableFormat {
    /// Reads one value and emits what it holds.
    func readRecord(_ reader: inout JSONReader, into reading: Reading) throws
}

extension LineFormat {
    package func split(_ input: Input, options: ReadOptions, into receive: (@escaping FilePart) throws -> Void) throws {
        if try input.probe().hasJSONAcrossLines {
            let bytes = try input.readToEnd(within: options.limits)
            return try receive { reading in
                try bytes.withUnsafeBufferPointer {
                    try readRecords($0, origin: .init(byte: 0, line: 1), into: reading)
                }
            }
        }
        var (line, carried) = (1, [UInt8]())
        while true {
            let more = try input.read(count: 256 << 10)
            // Parts share no bytes: only the line that straddles two reads is copied.
            guard let firstBreak = more.firstIndex(of: 0x0a), let lastBreak = more.lastIndex(of: 0x0a) else {
                carried += more
                try options.limits.check(\.bytes, carried.count, at: .line(line))
                if try !input.peek(count: 1).isEmpty { continue }
                return try receive { [carried, line] in readLines(carried[...], firstLine: line, into: $0) }
            }
            let (first, rest) = (carried + more[...firstBreak], more[firstBreak + 1..<lastBreak + 1])
            try receive { [line] in
                readLines(first[...], firstLine: line, into: $0)
                readLines(rest, firstLine: line + 1, into: $0)
            }
            carried = Array(more[(lastBreak + 1)...])
            line += 1
            rest.forEachLine { _ in line += 1 }
        }
    }

    private func readLines(_ bytes: ArraySlice<UInt8>, firstLine: Int, into reading: Reading) {
        var line = firstLine
        bytes.forEachLine { text in
            reading.line = line
            let position = reading.position
            do {
                try readRecords(text, origin: .line(line), into: reading)
            } catch {
                reading.report(Diagnostic(error))
                if reading.position == position { reading.skip(1) }
            }
            line += 1
        }
    }

    private func readRecords(_ text: UnsafeBufferPointer<UInt8>, origin: Diagnostic.Place, into reading: Reading) throws
    {
        var reader = JSONReader(text, origin: origin, limits: reading.options.limits)
        while true {
            reader.scanner.skipWhitespace()
            // Files that were joined end to end keep their byte order marks.
            if reader.scanner.skip(literal: "\u{feff}") { continue }
            if reader.scanner.isAtEnd { return }
            // People often turn the lines into one JSON array.
            if try reader.peek() == .array {
                try reader.readArray { try readRecord(&$0, into: reading) }
            } else {
                try readRecord(&reader, into: reading)
            }
        }
    }
}

extension ArraySlice<UInt8> {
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

extension [UInt8] {
    /// Lends each line without its line feed.
    package func forEachLine(_ body: (UnsafeBufferPointer<UInt8>) throws -> Void) rethrows {
        try self[...].forEachLine(body)
    }
}
