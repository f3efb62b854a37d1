/// How the values of some neighbouring columns come from small steps.
///
/// The steps add up to a level, and a value is what the quantizer makes of `offset + factor × level`.
struct Recipe: Equatable {
    var quantizer = Quantizer()
    var factor: Int64 = 1
    var offset: Int64 = 0
    /// With a grid, a step is stored as a multiple of it and a correction.
    var grid: Grid?
    /// With a fine grid too, the correction is split in the same way again.
    var fineGrid: Grid?

    private enum Flag {
        static let kind: UInt8 = 3
        static let negativeZero: UInt8 = 4
        static let divisor: UInt8 = 8
        static let factor: UInt8 = 16
        static let grid: UInt8 = 32
        static let fineGrid: UInt8 = 64
    }

    func write(to buffer: inout ByteBuffer) {
        let divisor = quantizer.divisor
        var flags = quantizer.kind.rawValue | (quantizer.hasNegativeZero ? Flag.negativeZero : 0)
        flags |= (divisor != 1 ? Flag.divisor : 0) | (factor != 1 ? Flag.factor : 0)
        flags |= (grid != nil ? Flag.grid : 0) | (fineGrid != nil ? Flag.fineGrid : 0)
        buffer.append(byte: flags)
        if divisor != 1 {
            // A power of ten has as many factors of two as it has zeros.
            let zeros = UInt64(divisor.trailingZeroBitCount)
            let isDecimal = divisor == powerOfTen(Int(zeros))
            buffer.append(
                varint: isDecimal ? 3 * zeros : divisor.nonzeroBitCount == 1 ? 3 * zeros + 1 : 3 * divisor + 2)
        }
        if factor != 1 {
            buffer.append(varint: UInt64(factor))
            buffer.append(varint: UInt64(offset))
        }
        if let grid { buffer.append(varint: UInt64(grid.spacing)) }
        if let fineGrid { buffer.append(varint: UInt64(fineGrid.spacing)) }
    }
}

extension Recipe {
    init(reading bytes: inout ByteReader) throws {
        let flags = try bytes.readByte()
        guard flags < 128, flags & (Flag.grid | Flag.fineGrid) != Flag.fineGrid,
            let kind = Quantizer.Kind(rawValue: flags & Flag.kind)
        else { throw bytes.error(.malformed, "a recipe has unknown flags") }
        self.init(quantizer: Quantizer(kind: kind, hasNegativeZero: flags & Flag.negativeZero != 0))
        if flags & Flag.divisor != 0 {
            switch try bytes.readVarint().quotientAndRemainder(dividingBy: 3) {
            case (let zeros, 0) where zeros <= 19: quantizer.divisor = powerOfTen(Int(zeros))
            case (let zeros, 1) where zeros <= 63: quantizer.divisor = 1 << zeros
            case (let divisor, 2) where divisor > 0: quantizer.divisor = divisor
            default: throw bytes.error(.malformed, "a recipe's divisor is out of range")
            }
        }
        func readNumber() throws -> Int64 { Int64(bitPattern: try bytes.readVarint()) }
        if flags & Flag.factor != 0 { (factor, offset) = (try readNumber(), try readNumber()) }
        if flags & Flag.grid != 0 { grid = Grid(spacing: try readNumber()) }
        if flags & Flag.fineGrid != 0 { fineGrid = Grid(spacing: try readNumber()) }
    }
}

/// How one column is coded, stored as `3 × start + prediction`.
struct ColumnMode {
    /// What each step from the third is expected to be.
    enum Prediction: UInt64 {
        case lastStep, zero, bias
    }

    /// Where the first step starts from.
    enum Start: UInt64 {
        case lastLevel, zero, newRecipe
    }

    var start: Start
    var prediction: Prediction
    var code: UInt64 { 3 * start.rawValue + prediction.rawValue }
}

extension ColumnMode {
    @inline(__always)
    init?(code: UInt64) {
        guard let start = Start(rawValue: code / 3), let prediction = Prediction(rawValue: code % 3) else { return nil }
        self.init(start: start, prediction: prediction)
    }
}
