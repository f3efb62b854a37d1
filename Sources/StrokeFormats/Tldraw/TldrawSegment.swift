import StrokeSystem

/// Part of a shape's line. Only the file's schema, which may come later, says how an encoded one is read.
struct TldrawSegment {
    private static let newestDrawVersion = 6

    private(set) var isStraight = false
    /// x, y and pressure.
    private var listed: [SIMD3<Double>] = []
    private var encoded: (text: String, isPath: Bool)?
    private var dimensions = 3

    init(_ reader: inout JSONReader) throws {
        try reader.readObject { reader, key in
            switch (key, try reader.peek()) {
            case ("type", _): isStraight = try reader.readValue() == "straight"
            case ("dim", .number): dimensions = try reader.readDouble() == 2 ? 2 : 3
            case ("path", _), ("points", .string): encoded = (try reader.readString(), key == "path")
            case ("points", _): try reader.readArray { listed.append(try Self.readPoint(&$0)) }
            default: try reader.skipValue()
            }
        }
    }

    private static func readPoint(_ reader: inout JSONReader) throws -> SIMD3<Double> {
        var point = SIMD3<Double>(.nan, .nan, 0.5)
        try reader.readObject { reader, key in
            switch key {
            case "x": point.x = try reader.readDouble()
            case "y": point.y = try reader.readDouble()
            case "z": if try !reader.skipNull() { point.z = try reader.readDouble() }
            default: try reader.skipValue()
            }
        }
        guard !point.sum().isNaN else { throw reader.error(.missingField, "a point needs \"x\" and \"y\"") }
        return point
    }

    func points(drawVersion: Int) throws -> [SIMD3<Double>] {
        guard let (text, isPath) = encoded else { return listed }
        guard drawVersion <= Self.newestDrawVersion else {
            throw Diagnostic(
                .unsupportedVersion,
                "draw shapes of version \(drawVersion) cannot be read; the newest known is \(Self.newestDrawVersion)")
        }
        if isPath && drawVersion == 6 { return try predicted(from: text) }
        guard let data = Data(base64Encoded: text) else { throw Diagnostic(.invalidValue, "a segment is not Base64") }
        var (reader, points) = (ByteReader(Array(data)), [SIMD3<Double>]())
        do {
            // A path starts with 32-bit floats and goes on in 16-bit steps. The older form is all 16-bit positions.
            while !reader.isAtEnd {
                var point = SIMD3<Double>(0, 0, 0.5)
                for axis in 0..<dimensions {
                    if isPath && points.isEmpty {
                        point[axis] = Double(try reader.readFloat())
                    } else {
                        point[axis] =
                            Self.half(try reader.read(UInt16.self)) + (isPath ? points[points.count - 1][axis] : 0)
                    }
                }
                points.append(point)
            }
        } catch {
            throw Self.cutPoint
        }
        return points
    }

    private static var cutPoint: Diagnostic { Diagnostic(.invalidValue, "a segment ends inside a point") }

    /// Each Base64 digit holds five bits of a zigzag integer: a change of velocity, in hundredths.
    private func predicted(from text: String) throws -> [SIMD3<Double>] {
        var (points, position, velocity) = (
            [SIMD3<Double>](), SIMD3<Double>(0, 0, dimensions == 2 ? 50 : 0), SIMD3<Double>.zero
        )
        var (axis, value, shift) = (0, UInt64(0), UInt64(0))
        for character in text.utf8 {
            guard let digit = Self.digits[Int(character)], shift < 60 else {
                throw Diagnostic(.invalidValue, "a segment holds something other than packed numbers")
            }
            value |= UInt64(digit & 31) << shift
            shift += 5
            guard digit < 32 else { continue }
            velocity[axis] += Double(Int64(zigzag: value))
            position[axis] += velocity[axis]
            (axis, value, shift) = ((axis + 1) % dimensions, 0, 0)
            if axis == 0 { points.append(position / 100) }
        }
        guard axis == 0 && shift == 0 else { throw Self.cutPoint }
        return points
    }

    private static let digits: [UInt8?] = {
        let alphabet = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
        return (UInt8.min...UInt8.max).map { alphabet.firstIndex(of: $0).map(UInt8.init) }
    }()

    /// `Float16` is missing on Intel Macs.
    private static func half(_ bits: UInt16) -> Double {
        let (exponent, fraction) = (Int(bits >> 10 & 31), Double(bits & 1023))
        let magnitude =
            exponent == 31
            ? .infinity : exponent == 0 ? fraction * 0x1p-24 : (1024 + fraction) * Double(1 << exponent) * 0x1p-25
        return bits >> 15 == 1 ? -magnitude : magnitude
    }
}
