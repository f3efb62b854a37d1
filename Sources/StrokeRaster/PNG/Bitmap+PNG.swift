import CZlib

extension Bitmap {
    /// Encodes the pixels. cairo's own encoder takes several times as long as the drawing.
    func png(hasAlpha: Bool) throws -> [UInt8] {
        var file: [UInt8] = [0x89] + "PNG\r\n\u{1a}\n".utf8
        file.appendChunk("IHDR", bigEndian(width) + bigEndian(height) + [8, hasAlpha ? 6 : 2, 0, 0, 0])
        let deflater = try Deflater { file.appendChunk("IDAT", $0) }
        withPixels { pixels in
            let channels = hasAlpha ? 4 : 3
            // Each row is stored as its difference from the row above, which is nearly all zeros for ink on paper.
            let (rowSize, filterUp) = (1 + width * channels, 2 as UInt8)
            let bandHeight = min(max(65536 / rowSize, 1), height)
            var band = [UInt8](repeating: 0, count: bandHeight * rowSize + 1)
            for top in stride(from: 0, to: height, by: bandHeight) {
                let rows = min(bandHeight, height - top)
                band.withUnsafeMutableBytes { bytes in
                    bytes.initializeMemory(as: UInt8.self, repeating: 0)
                    for row in 0..<rows {
                        let start = (top + row) * width
                        bytes[row * rowSize] = filterUp
                        for column in 0..<width {
                            let (pixel, above) = (
                                pixels[start &+ column], start > 0 ? pixels[start &+ column &- width] : .zero
                            )
                            guard unsafeBitCast(pixel, to: UInt32.self) != unsafeBitCast(above, to: UInt32.self) else {
                                continue
                            }
                            let change = Self.straightRGBA(pixel) &- Self.straightRGBA(above)
                            for channel in 0..<channels {
                                bytes[row * rowSize + 1 + column * channels + channel] = change[channel]
                            }
                        }
                    }
                }
                deflater.add(band.prefix(rows * rowSize), isLast: top + rows == height)
            }
        }
        file.appendChunk("IEND", [])
        return file
    }

    private static func straightRGBA(_ pixel: Pixel) -> SIMD4<UInt8> {
        let alpha = UInt32(pixel.w)
        func straight(_ value: UInt8) -> UInt8 {
            alpha == 255 || value == 0 ? value : UInt8(clamping: (UInt32(value) * 255 + alpha / 2) / max(alpha, 1))
        }
        return SIMD4(straight(pixel.z), straight(pixel.y), straight(pixel.x), pixel.w)
    }
}

/// A zlib stream that looks only for runs, which is its quickest way and suits filtered rows.
private final class Deflater {
    /// zlib keeps the stream's address, so it must not move.
    private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    private let emit: ([UInt8]) -> Void

    init(emit: @escaping ([UInt8]) -> Void) throws {
        self.emit = emit
        stream.initialize(to: z_stream())
        let status = deflateInit2_(
            stream, 1, Z_DEFLATED, 14, 6, Z_RLE, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
        guard status == Z_OK else { throw Diagnostic(.writeFailed, "zlib could not start") }
    }

    deinit {
        deflateEnd(stream)
        stream.deallocate()
    }

    func add(_ bytes: ArraySlice<UInt8>, isLast: Bool) {
        bytes.withUnsafeBufferPointer { input in
            stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
            stream.pointee.avail_in = uInt(input.count)
            repeat {
                let output = [UInt8](unsafeUninitializedCapacity: 32768) { buffer, count in
                    (stream.pointee.next_out, stream.pointee.avail_out) = (buffer.baseAddress, uInt(buffer.count))
                    deflate(stream, isLast ? Z_FINISH : Z_NO_FLUSH)
                    count = buffer.count - Int(stream.pointee.avail_out)
                }
                if !output.isEmpty { emit(output) }
            } while stream.pointee.avail_out == 0
        }
    }
}

private func bigEndian(_ value: Int) -> [UInt8] { [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: value >> $0) } }

extension [UInt8] {
    fileprivate mutating func appendChunk(_ type: String, _ payload: [UInt8]) {
        let checked = type.utf8 + payload
        self += bigEndian(payload.count)
        self += checked
        self += bigEndian(Int(crc32(0, checked, uInt(checked.count))))
    }
}
