extension Double {
    /// The short decimal that this result of a change of unit stands for: 70.00000000000001 becomes 70.
    var tidied: Double {
        for scale in [1, 1e3, 1e6, 1e9] as [Double] {
            let short = (self * scale).rounded() / scale
            if abs(short - self) <= 4 * ulp { return short + 0 }
        }
        return self
    }

    /// The nearest value with no more precision than a 32-bit source had.
    var singlePrecision: Double { Double(Float(self)) }

    /// Rounds to a multiple of 1 / `steps`, where `steps` is a power of ten.
    func rounded(steps: Double) -> Double {
        let scaled = (self * steps).rounded()
        return scaled.isFinite ? scaled / steps + 0 : self
    }
}

extension [Double] {
    /// The values in another unit, without the stray digits that multiplying leaves.
    func scaled(by factor: Double) -> [Double] {
        factor == 1 ? self : factor == -1 ? map { 0 - $0 } : map { ($0 * factor).tidied }
    }

    /// The one value that all elements have, if they do.
    var commonValue: Double? { first.flatMap { first in allSatisfy { $0 == first } ? first : nil } }

    /// One column of rows that lie end to end.
    func column(_ index: Int, of width: Int, rows: Int) -> [Double] {
        var column = [Double](repeating: 0, count: rows)
        for row in 0..<rows { column[row] = self[row &* width &+ index] }
        return column
    }
}
