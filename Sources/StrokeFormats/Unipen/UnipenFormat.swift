/// UNIPEN 1.0: statements that start with a keyword such as `.PEN_DOWN` and run up to the next one.
package struct UnipenFormat: WholeFileFormat {
    package let name = "unipen"
    package let summary = "UNIPEN 1.0"
    package let fileExtensions = ["unp", "dat"]

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch { Self.fits(probe) ? .certain : .no }

    static func fits(_ probe: Probe) -> Bool {
        guard probe.head.first(where: { !$0.isWhitespace }) == UInt8(ascii: ".") else { return false }
        return [".COORD", ".PEN_DOWN", ".DATA_SOURCE", ".HIERARCHY"].contains(where: probe.contains)
    }

    package func read(_ bytes: [UInt8], into reading: Reading) throws {
        var decoder = UnipenDecoder(reading: reading)
        try reading.salvaging {
            try bytes.withUnsafeBufferPointer { bytes in
                try forEachStatement(in: bytes) { try decoder.read($0, arguments: $1, line: $2) }
            }
        } then: {
            try decoder.finish(isDamaged: $0)
        }
    }

    private func forEachStatement(
        in bytes: UnsafeBufferPointer<UInt8>, _ body: (_ keyword: String, TextScanner, _ line: Int) throws -> Void
    ) throws {
        var (scanner, line) = (TextScanner(bytes), 1)
        var open: (keyword: String, start: Int, line: Int)?
        func close(at end: Int) throws {
            guard let open else { return }
            try body(open.keyword, TextScanner(UnsafeBufferPointer(rebasing: bytes[open.start..<end])), open.line)
        }
        while !scanner.isAtEnd {
            if open == nil { scanner.take { $0 == UInt8(ascii: " ") } }
            if scanner.next == UInt8(ascii: "."), scanner.byte(at: scanner.position + 1) &- UInt8(ascii: "A") < 26 {
                try close(at: scanner.position)
                let keyword = String(decoding: scanner.take { !$0.isWhitespace }.dropFirst(), as: UTF8.self)
                open = (keyword, scanner.position, line)
            }
            let rest = scanner.take { $0 != UInt8(ascii: "\n") && $0 != UInt8(ascii: "\r") }
            guard open != nil || rest.allSatisfy(\.isWhitespace) else {
                throw Diagnostic(.malformed, "expected a keyword such as .VERSION", at: .line(line))
            }
            scanner.skip("\r")
            scanner.skip("\n")
            line += 1
        }
        try close(at: bytes.count)
    }
}
