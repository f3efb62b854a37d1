import StrokeSystem

/// Quick, Draw!'s packed records of simplified drawings, which have no header and keep the word in the file's name.
package struct QuickDrawBinaryFormat: ReadableFormat, WritableFormat {
    package let name = "quickdraw-bin"
    package let summary = "Quick, Draw! binary records"
    package let fileExtensions = ["bin"]
    package let holds: Features = [.curves, .drawingIDs, .drawingMetadata]
    package let holdsManyDrawings = true
    package let isBinary = true

    /// The user-assigned code that stands for an unknown country.
    private static let unknownCountry = "ZZ"

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch {
        var (reader, count) = (ByteReader(probe.head), 0)
        while count < 4 && reader.remainingCount >= 17 {
            let record = reader.rest.dropFirst(8)
            guard record.prefix(2).allSatisfy({ (0x41...0x5a).contains($0) }), record.dropFirst(2).first ?? 2 < 2 else {
                return .no
            }
            // A record may be longer than the probe.
            let isWhole = (try? Self.skipRecord(&reader)) != nil
            if isWhole || !probe.isWholeFile { count += 1 }
            guard isWhole else { break }
        }
        return count > 0 ? .plausible : .no
    }

    package func split(_ input: Input, options: ReadOptions, into receive: (@escaping FilePart) throws -> Void) throws {
        let word = input.name.flatMap { $0.hasExtension("bin") ? Self.word(inFileName: $0) : nil }
        var size = 64 << 10
        while case let bytes = try input.peek(count: size), !bytes.isEmpty {
            var (reader, end) = (ByteReader(bytes), 0)
            while !reader.isAtEnd, (try? Self.skipRecord(&reader)) != nil { end = reader.offset }
            guard end > 0 else {
                guard bytes.count == size else {
                    throw Diagnostic(.truncated, "the last record ends early", at: .byte(input.offset))
                }
                size *= 2
                try options.limits.check(\.bytes, size, at: .byte(input.offset))
                continue
            }
            let records = try input.read(count: end)
            try receive { reading in
                var reader = ByteReader(records)
                while !reader.isAtEnd { try reading.emit(Self.readRecord(&reader, word: word)) }
            }
        }
    }

    private static func word(inFileName path: String) -> String {
        let prefix = "full_binary_"
        return path.stem.hasPrefix(prefix) ? String(path.stem.dropFirst(prefix.count)) : path.stem
    }

    private static func skipRecord(_ reader: inout ByteReader) throws {
        try reader.skip(byteCount: 15)
        for _ in 0..<(try reader.read(UInt16.self)) { try reader.skip(byteCount: 2 * Int(reader.read(UInt16.self))) }
    }

    private static func readRecord(_ reader: inout ByteReader, word: String?) throws -> Drawing {
        var drawing = Drawing(id: String(try reader.read(UInt64.self)))
        if let word { drawing.metadata.append("label", .string(word)) }
        drawing.metadata.append("countrycode", .string(String(decoding: try reader.take(byteCount: 2), as: UTF8.self)))
        let isRecognized = try reader.readByte() != 0
        drawing.metadata.append("timestamp", .string(timestamp(seconds: try reader.read(UInt32.self))))
        drawing.metadata.append("recognized", .bool(isRecognized))
        drawing.strokes = try (0..<reader.read(UInt16.self)).map { _ in
            let count = try reader.read(UInt16.self)
            let (x, y) = (try reader.take(byteCount: count), try reader.take(byteCount: count))
            return Stroke(x: x.map { Double($0) }, y: y.map { Double($0) }, curve: .linear)
        }
        return drawing
    }

    /// Spells a time as the ndjson files do.
    private static func timestamp(seconds: UInt32) -> String {
        var (time, parts) = (time_t(seconds), tm())
        gmtime_r(&time, &parts)
        return String(unsafeUninitializedCapacity: 32) { text in
            text.withMemoryRebound(to: CChar.self) {
                $0.baseAddress.map { strftime($0, 32, "%Y-%m-%d %H:%M:%S UTC", &parts) } ?? 0
            }
        }
    }

    private static func seconds(inTimestamp text: String) -> UInt32? {
        let numbers = text.utf8.split { !$0.isDigit }.prefix(6).compactMap { String($0).flatMap { Int16($0) } }
        guard numbers.count == 6 else { return nil }
        var parts = tm()
        (parts.tm_year, parts.tm_mon, parts.tm_mday) = (
            Int32(numbers[0]) - 1900, Int32(numbers[1]) - 1, Int32(numbers[2])
        )
        (parts.tm_hour, parts.tm_min, parts.tm_sec) = (Int32(numbers[3]), Int32(numbers[4]), Int32(numbers[5]))
        return UInt32(exactly: timegm(&parts))
    }

    package func makeWriter(for writing: Writing) -> any DrawingWriter { Writer(writing: writing) }

    private struct Writer: DrawingWriter {
        let writing: Writing

        func write(_ drawings: [Drawing]) throws {
            var buffer = ByteBuffer()
            for drawing in drawings {
                appendFields(of: drawing, to: &buffer)
                buffer.append(littleEndian: try count(drawing.strokes.count))
                for stroke in drawing.strokes { try append(stroke, to: &buffer) }
            }
            try writing.write(buffer.bytes)
        }

        func finish() {}

        private func appendFields(of drawing: Drawing, to buffer: inout ByteBuffer) {
            let id = drawing.id.flatMap { UInt64($0) } ?? 0
            let country = drawing.metadata["countrycode"]?.string.flatMap {
                $0.utf8.count == 2 && $0.utf8.allSatisfy({ $0 >= 0x41 && $0 <= 0x5a }) ? $0 : nil
            }
            let isRecognized = drawing.metadata["recognized"]?.bool ?? false
            let time = drawing.metadata["timestamp"]?.string.flatMap(seconds) ?? 0
            buffer.append(littleEndian: id)
            buffer.append(raw: country ?? unknownCountry)
            buffer.append(byte: isRecognized ? 1 : 0)
            buffer.append(littleEndian: time)

            if drawing.id ?? String(id) != String(id) { writing.reportLoss("quickdraw-bin holds only numbers as ids") }
            let kept: JSONObject = [
                "countrycode": .string(country ?? unknownCountry), "recognized": .bool(isRecognized),
                "timestamp": .string(timestamp(seconds: time)),
            ]
            if drawing.metadata.members.contains(where: { kept[$0.key] != $0.value }) {
                writing.reportLoss("quickdraw-bin holds no metadata but country, recognized and whole seconds")
            }
        }

        private func append(_ stroke: Stroke, to buffer: inout ByteBuffer) throws {
            buffer.append(littleEndian: try count(stroke.count))
            var isRounded = false
            for value in stroke.samples.x + stroke.samples.y {
                guard let byte = UInt8(exactly: value.rounded()) else {
                    throw Diagnostic(.invalidValue, "quickdraw-bin holds coordinates from 0 to 255; add --fit 255x255")
                }
                isRounded = isRounded || Double(byte) != value
                buffer.append(byte: byte)
            }
            if isRounded { writing.reportLoss("quickdraw-bin rounds coordinates to whole numbers") }
            if stroke.curve != .linear && stroke.count > 2 {
                writing.reportLoss("quickdraw-bin holds only straight lines")
            }
        }

        private func count(_ count: Int) throws -> UInt16 {
            guard let count = UInt16(exactly: count) else {
                throw Diagnostic(.invalidValue, "quickdraw-bin holds at most 65,535 strokes or samples; add --simplify")
            }
            return count
        }
    }
}
