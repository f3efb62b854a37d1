/// A spacing that steps are nearly multiples of, such as a digitizer's pitch after scaling and rounding.
struct Grid: Equatable {
    /// The spacing in 65,536ths.
    var spacing: Int64

    /// The most steps that a search looks at.
    private static let sampleSize = 48

    @inline(__always)
    func length(of multiple: Int64) -> Int64 {
        Int64(truncatingIfNeeded: (Int128(multiple) &* Int128(spacing) &+ 0x8000) &>> 16)
    }

    /// Takes the nearest multiple out of each step and returns the multiples. Any result is exact, if not small.
    func takeMultiples(from steps: inout [Int64]) -> [Int64] {
        let inverse = 65536 / Double(spacing)
        var multiples = steps
        multiples.withUnsafeMutableBufferPointer { multiples in
            steps.withUnsafeMutableBufferPointer { steps in
                for index in steps.indices {
                    // Adding this leaves the nearest integer in the low bits.
                    let (step, shift) = (steps[index], 0x1.8p52)
                    let quotient = Double(step) * inverse
                    let nearest = Int64(bitPattern: (quotient + shift).bitPattern &- shift.bitPattern)
                    let multiple = abs(quotient) < 0x1p51 ? nearest : 0
                    (multiples[index], steps[index]) = (multiple, step &- length(of: multiple))
                }
            }
        }
        return multiples
    }

    /// Looks for a grid that makes `steps` cheaper to store, trying the spacings in `hints` too.
    static func fitting(_ steps: [Int64], hints: [Double]) -> Grid? {
        withUnsafeTemporaryAllocation(of: Double.self, capacity: 2 * sampleSize) { scratch in
            var count = 0
            for index in stride(from: 1, to: steps.count, by: 1 + steps.count / sampleSize) where steps[index] != 0 {
                scratch.insertInOrder(abs(Double(steps[index])), after: count)
                count += 1
            }
            guard count >= 8 else { return nil }
            let sample = UnsafeBufferPointer(rebasing: scratch[..<count])
            var best = (spacing: 0.0, gain: 0.6 + 56 / Double(steps.count))
            func consider(_ guess: Double) {
                let spacing = refined(guess, on: sample)
                guard max(guess, spacing) < 0x1p46 else { return }
                let gain = gain(of: spacing, on: sample)
                // A hint wins a tie, because an unchanged grid is not stored again.
                if gain > best.gain + 0.15 {
                    best = (Self.gain(of: guess, on: sample) > gain - 0.1 ? guess : spacing, gain)
                }
            }
            for hint in hints where hint >= 5 { consider(hint) }

            // Steps bunch around the multiples, so the first gap that dwarfs the smaller ones is likely one spacing.
            let gaps = UnsafeMutableBufferPointer(rebasing: scratch[count..<2 * count])
            for index in gaps.indices {
                gaps.insertInOrder(sample[index] - (index > 0 ? sample[index - 1] : 0), after: index)
            }
            var (smaller, triesLeft) = (0.0, 3)
            for gap in gaps where triesLeft > 0 {
                if gap >= 5 && gap > 2.5 * smaller {
                    consider(gap)
                    triesLeft -= 1
                }
                smaller = gap
            }
            return best.spacing >= 5 ? Grid(spacing: Int64((best.spacing * 65536).nearestWhole)) : nil
        }
    }

    /// Least squares from the smallest step upward, so that each larger one is counted in spacings correctly.
    private static func refined(_ guess: Double, on sample: UnsafeBufferPointer<Double>) -> Double {
        var (spacing, inverse, products, squares, settled) = (guess, 1 / guess, 0.0, 0.0, 0.0)
        for step in sample {
            let multiple = (step * inverse).nearestWhole
            guard multiple > 0, abs(step - multiple * spacing) < spacing / 4 else { continue }
            (products, squares) = (products + step * multiple, squares + multiple * multiple)
            // Dividing is slow, so it waits until the evidence has doubled.
            if squares > 2 * settled { (spacing, inverse, settled) = (products / squares, squares / products, squares) }
        }
        return squares > 0 ? products / squares : guess
    }

    /// The bits saved on each step, beyond what a spacing that fits only by chance would seem to save.
    private static func gain(of spacing: Double, on sample: UnsafeBufferPointer<Double>) -> Double {
        let (inverse, whole) = (1 / spacing, spacing.roughLog2)
        var bits = 0.0
        for step in sample {
            let multiple = (step * inverse).nearestWhole
            if multiple > 0 { bits += whole - (2 * abs(step - multiple * spacing) + 1).roughLog2 - 1.6 }
        }
        return bits / Double(sample.count)
    }
}

extension UnsafeMutableBufferPointer<Double> {
    /// Adds to the `count` sorted values at the start. For a few dozen, having no branch to guess beats `sort()`.
    @inline(__always)
    fileprivate func insertInOrder(_ value: Double, after count: Int) {
        var before = -Double.infinity
        for index in 0..<count {
            let here = self[index]
            let lesser = here < value ? here : value
            (self[index], before) = (before > lesser ? before : lesser, here)
        }
        self[count] = before > value ? before : value
    }
}

extension Double {
    /// The binary logarithm of a number from 1, to within 0.09, straight from its bits.
    @inline(__always) var roughLog2: Double { Double(Int64(bitPattern: bitPattern) &- 1023 << 52) * 0x1p-52 }
}
