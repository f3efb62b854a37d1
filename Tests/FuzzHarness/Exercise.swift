import CZlib
import StrokeKit
import StrokeSystem

/// Reads any bytes, then validates, edits, draws and writes what they held. It must never trap, hang or blow up.
///
/// - Parameter format: The reader to use, or `nil` to tell it from the content.
/// - Returns: The number of drawings that were read.
@discardableResult
package func exercise(_ bytes: [UInt8], format: String?) -> Int {
    // The input itself picks the options, so that a finding can be repeated from the file alone.
    var dice = Int(crc32_z(0, bytes, bytes.count))
    func pick<Value>(_ choices: [Value]) -> Value {
        defer { dice /= choices.count }
        return choices[dice % choices.count]
    }

    var options = ReadOptions()
    options.limits = .uploads
    (options.limits.bytes, options.limits.inflatedBytes) = (4 << 20, 4 << 20)
    (options.limits.samples, options.limits.pixels) = (20_000, 1 << 16)
    options.format = pick([format, format, format, nil])
    options.repairs = pick([false, true])
    options.selection = pick([nil, nil, nil, Selection(numbers: [2...3], ids: ["a"])])
    let input = format == "stroke" && pick([true, true, true, false]) ? resealed(bytes) : bytes
    guard var document = try? Document(bytes: input, options: options) else { return 0 }
    let count = document.drawings.count
    document.drawings = Array(document.drawings.prefix(3))

    var output = WriteOptions()
    output.limits = options.limits
    let writer = pick(FormatRegistry.standard.writers)
    if writer.holds == .all, let data = try? document.data(as: writer.name, options: output) {
        let back = try? Document(bytes: data)
        precondition(back == document, "\(writer.name) changed a value")
        return count
    }
    output.picture = PictureOptions(style: pick([nil, .segments, .outline, .centerline]), width: pick([nil, 64]))
    (output.picture.animates, output.picture.isSheet) = pick([
        (false, false), (false, false), (true, false), (false, true),
    ])
    if !writer.takesManyDrawings(with: output) { document.drawings = document.drawings.suffix(1) }
    _ = try? document.data(as: writer.name, options: output) { _ in }
    if var drawing = document.drawings.last {
        drawing.synthesizeTiming()
        try? drawing.apply(SpeedBrush())
        drawing.simplify(tolerance: 1)
        try? drawing.resample(rate: 60, limits: options.limits)
    }
    return count
}

/// Gives a changed binary file correct checksums and commits again, so that the change reaches the decoder.
package func resealed(_ file: [UInt8]) -> [UInt8] {
    var (bytes, offset) = (file, 8)
    func store(_ value: some BinaryInteger, at start: Int, size: Int = 4) {
        for index in 0..<size { bytes[start + index] = UInt8(truncatingIfNeeded: value >> (8 * index)) }
    }
    while offset + 16 <= bytes.count {
        let stated = bytes[offset + 4..<offset + 8].reversed().reduce(0) { $0 << 8 | Int($1) }
        let (length, payload) = (min(stated, bytes.count - offset - 16), offset + 12)
        store(length, at: offset + 4)
        if bytes[offset...].starts(with: "DONE".utf8) && length == 8 { store(offset, at: payload, size: 8) }
        store(crc32_z(0, Array(bytes[offset..<offset + 8]), 8), at: offset + 8)
        store(crc32_z(0, Array(bytes[payload..<payload + length]), length), at: payload + length)
        offset += 16 + length
    }
    return bytes
}
