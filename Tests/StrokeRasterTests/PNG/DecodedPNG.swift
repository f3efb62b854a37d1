import CZlib
import Testing

/// The pixels of a PNG file of 8-bit RGB or RGBA whose rows are filtered against the row above.
struct DecodedPNG {
    let width: Int
    let height: Int
    let channels: Int
    private var rows: [UInt8]

    init(_ file: [UInt8]) throws {
        func number(at offset: Int) -> Int { file[offset..<offset + 4].reduce(0) { $0 << 8 | Int($1) } }
        try #require(file.starts(with: [137, 80, 78, 71, 13, 10, 26, 10]))
        (width, height, channels) = (number(at: 16), number(at: 20), file[25] == 6 ? 4 : 3)
        var (offset, packed) = (8, [UInt8]())
        while offset < file.count {
            let chunk = Array(file[offset + 4..<offset + 8 + number(at: offset)])
            try #require(crc32(0, chunk, uInt(chunk.count)) == number(at: offset + 4 + chunk.count))
            if chunk.starts(with: "IDAT".utf8) { packed += chunk[4...] }
            offset += chunk.count + 8
        }
        let rowSize = 1 + width * channels
        var (bytes, size) = ([UInt8](repeating: 0, count: rowSize * height), uLong(rowSize * height))
        try #require(uncompress(&bytes, &size, packed, uLong(packed.count)) == Z_OK && size == bytes.count)
        try #require((0..<height).allSatisfy { bytes[$0 * rowSize] == 2 })
        for index in rowSize..<bytes.count { bytes[index] &+= bytes[index - rowSize] }
        rows = bytes
    }

    subscript(x: Int, y: Int) -> [Int] {
        rows[(y * (1 + width * channels) + 1 + x * channels)...].prefix(channels).map(Int.init)
    }
}
