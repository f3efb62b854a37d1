/// A spacing that steps are nearly multiples of, such as a digitizer's pitch after scaling and rounding.
struct Grid: Equatable {
    /// The spacing in 65,536ths.
    var spacing: Int64

    @inline(__always)
    func length(of multiple: Int64) -> Int64 { (multiple &* spacing &+ 0x8000) &>> 16 }

    /// Takes the nearest multiple out of each step and returns the multiples. Any result is exact, if not small.
    func takeMultiples(from steps: inout [Int64]) -> [Int64] {
        let inverse = 65536 / Double(spacing)
        let multiples = steps.map { abs(Double($0)) < 0x1p46 ? Int64((Double($0) * inverse).nearestWhole) : 0 }
        steps.withUnsafeMutableBufferPointer { steps in
            for index in steps.indices { steps[index] &-= length(of: multiples[index]) }
        }
        return multiples
    }

    /// Looks for a grid that makes `steps` cheaper to store, trying the spacings in `hints` too.
    static func fitting(_ steps: [Int64], hints: [Double]) -> Grid? {
        var sample: [Double] = []
        sample.reserveCapacity(128)
        for index in stride(from: 1, to: steps.count, by: 1 + steps.count / 48) where steps[index] != 0 {
            sample.append(abs(Double(steps[index])))
        }
        guard sample.count >= 8 else { return nil }
        sample.sort()
        guard sample[sample.count - 1] < 0x1p46 else { return nil }

        // Steps bunch around the multiples, so the first gap that dwarfs the smaller ones is likely one spacing.
        let gaps = zip([0] + sample, sample).map { $1 - $0 }.sorted()
        let jumps = zip([0] + gaps, gaps).filter { $1 >= 5 && $1 > 2.5 * $0 }.map(\.1)
        var best = (spacing: 0.0, gain: 0.6 + 56 / Double(steps.count))
        for guess in hints + jumps.prefix(3) where guess >= 5 {
            let spacing = refined(guess, on: sample)
            let gain = gain(of: spacing, on: sample)
            // A hint wins a tie, because an unchanged grid is not stored again.
            if gain > best.gain + 0.15 {
                best = (Self.gain(of: guess, on: sample) > gain - 0.1 ? guess : spacing, gain)
            }
        }
        return best.spacing >= 5 && best.spacing < 0x1p45
            ? Grid(spacing: Int64((best.spacing * 65536).nearestWhole)) : nil
    }

    /// Least squares from the smallest step upward, so that each larger one is counted in spacings correctly.
    private static func refined(_ guess: Double, on sample: [Double]) -> Double {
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
    private static func gain(of spacing: Double, on sample: [Double]) -> Double {
        let (inverse, whole) = (1 / spacing, spacing.roughLog2)
        var bits = 0.0
        for step in sample {
            let multiple = (step * inverse).nearestWhole
            if multiple > 0 { bits += whole - (2 * abs(step - multiple * spacing) + 1).roughLog2 - 1.6 }
        }
        return bits / Double(sample.count)
    }
}

extension Double {
    /// The binary logarithm of a number from 1, to within 0.09, straight from its bits.
    @inline(__always) var roughLog2: Double { Double(Int64(bitPattern: bitPattern) &- 1023 << 52) * 0x1p-52 }
}
