extension StreamReader {
    /// Reads one channel of a block and returns its columns end to end. `lengths` leaves out empty columns.
    mutating func readChannel(lengths: [Int]) throws -> (values: [Double], isKnownFinite: Bool) {
        let paletteSize = lengths.isEmpty ? 0 : try bytes.readVarint()
        guard paletteSize > 0 else {
            let decoder = try ChannelDecoder(&self, lengths: lengths)
            return (decoder.values(), decoder.isKnownFinite)
        }
        guard paletteSize <= lengths.reduce(0, +) else { throw bytes.error(.malformed, "a palette is too long") }
        let palette = try ChannelDecoder(&self, lengths: [Int(paletteSize)]).values()
        let values = try ChannelDecoder(&self, lengths: lengths).values().map { rank in
            guard let index = Int(exactly: rank), palette.indices.contains(index) else {
                throw Diagnostic(.malformed, "a rank is outside its palette")
            }
            return palette[index]
        }
        return (values, palette.allSatisfy(\.isFinite))
    }
}

/// The streams of some columns. Each has exactly as many numbers as the lengths and modes call for.
private struct ChannelDecoder {
    private let lengths: [Int]
    private var (modes, recipes) = ([ColumnMode](), [Recipe]())
    private let starts, firstSteps, biases, residuals, fineMultiples, corrections: [UInt64]

    init(_ reader: inout StreamReader, lengths: [Int]) throws {
        self.lengths = lengths
        var counts = (firstSteps: 0, biases: 0, residuals: 0, fineMultiples: 0, corrections: 0)
        var (hasGrid, hasFineGrid) = (false, false)
        modes.reserveCapacity(lengths.count)
        for (code, length) in zip(try reader.readStream(count: lengths.count), lengths) {
            guard let mode = ColumnMode(code: code) else { throw Diagnostic(.malformed, "a column's mode is unknown") }
            modes.append(mode)
            if mode.start == .newRecipe {
                let recipe = try Recipe(reading: &reader.bytes)
                recipes.append(recipe)
                (hasGrid, hasFineGrid) = (recipe.grid != nil, recipe.fineGrid != nil)
            }
            counts.firstSteps += length > 1 ? 1 : 0
            counts.biases += mode.prediction == .bias ? 1 : 0
            counts.residuals += max(length - 2, 0)
            counts.fineMultiples += hasFineGrid ? length : 0
            counts.corrections += hasGrid ? length : 0
        }
        starts = try reader.readStream(count: lengths.count)
        firstSteps = try reader.readStream(count: counts.firstSteps)
        biases = try reader.readStream(count: counts.biases)
        residuals = try reader.readStream(count: counts.residuals)
        fineMultiples = try reader.readStream(count: counts.fineMultiples)
        corrections = try reader.readStream(count: counts.corrections)
    }

    /// A quotient of two 64-bit integers is always finite.
    var isKnownFinite: Bool {
        recipes.allSatisfy { $0.quantizer.kind == .quotient || $0.quantizer.kind == .singleQuotient }
    }

    func values() -> [Double] {
        let total = lengths.reduce(0, +)
        return Array(unsafeUninitializedCapacity: total) { values, filled in
            residuals.withUnsafeBufferPointer { integrate($0, into: values) }
            filled = total
        }
    }

    private func integrate(_ residuals: UnsafeBufferPointer<UInt64>, into values: UnsafeMutableBufferPointer<Double>) {
        var used = (recipes: 0, firstSteps: 0, biases: 0, residuals: 0, fineMultiples: 0, corrections: 0, values: 0)
        var (isWhole, hasGrid, recipeStart, level, bias) = (true, false, 0, Int64(0), Int64(0))
        @inline(__always) func next(_ stream: [UInt64], _ position: inout Int) -> Int64 {
            position &+= 1
            return Int64(zigzag: stream[position &- 1])
        }

        for column in lengths.indices {
            let (mode, length) = (modes[column], lengths[column])
            if mode.start != .lastLevel { level = 0 }
            if mode.start == .newRecipe {
                if !isWhole { recipes[used.recipes - 1].turnLevelsIntoValues(values[recipeStart..<used.values]) }
                (isWhole, hasGrid) = (recipes[used.recipes] == Recipe(), recipes[used.recipes].grid != nil)
                (recipeStart, used.recipes) = (used.values, used.recipes + 1)
            }
            if mode.prediction == .bias { bias &+= next(biases, &used.biases) }
            let expected = mode.prediction == .bias ? bias : 0
            let (first, second) = (Int64(zigzag: starts[column]), length > 1 ? next(firstSteps, &used.firstSteps) : 0)
            let (output, input) = (used.values, used.residuals &- 2)

            @inline(__always) func fill(step: (Int64) -> Int64, value: (Int64) -> Double) {
                var (multiple, current) = (second, level &+ step(first))
                defer { level = current }
                values[output] = value(current)
                guard length > 1 else { return }
                current &+= step(second)
                values[output &+ 1] = value(current)
                if mode.prediction == .lastStep {
                    for index in 2..<length {
                        multiple &+= Int64(zigzag: residuals[input &+ index])
                        current &+= step(multiple)
                        values[output &+ index] = value(current)
                    }
                } else {
                    for index in 2..<length {
                        current &+= step(expected &+ Int64(zigzag: residuals[input &+ index]))
                        values[output &+ index] = value(current)
                    }
                }
            }

            // Other levels go in as bits, and become values in one long loop when their recipe ends.
            @inline(__always) func bits(_ level: Int64) -> Double { Double(bitPattern: UInt64(bitPattern: level)) }
            if isWhole {
                fill(step: { $0 }, value: { Double($0) })
            } else if hasGrid, let grid = recipes[used.recipes - 1].grid {
                var (fine, corrected) = (used.fineMultiples, used.corrections)
                if let fineGrid = recipes[used.recipes - 1].fineGrid {
                    fill(
                        step: {
                            grid.length(of: $0) &+ fineGrid.length(of: next(fineMultiples, &fine))
                                &+ next(corrections, &corrected)
                        }, value: bits)
                } else {
                    fill(step: { grid.length(of: $0) &+ next(corrections, &corrected) }, value: bits)
                }
                (used.fineMultiples, used.corrections) = (fine, corrected)
            } else {
                fill(step: { $0 }, value: bits)
            }
            (used.values, used.residuals) = (output + length, used.residuals + max(length - 2, 0))
        }
        if !isWhole { recipes[used.recipes - 1].turnLevelsIntoValues(values[recipeStart..<used.values]) }
    }
}

extension Recipe {
    fileprivate func turnLevelsIntoValues(_ slice: Slice<UnsafeMutableBufferPointer<Double>>) {
        let values = UnsafeMutableBufferPointer(rebasing: slice)
        @inline(__always) func convert(with quantizer: Quantizer) {
            for index in values.indices {
                values[index] = quantizer.value(of: offset &+ factor &* Int64(bitPattern: values[index].bitPattern))
            }
        }
        // Each call has constants that leave its loop without a branch.
        switch (quantizer.kind, quantizer.hasNegativeZero) {
        case (.quotient, false): convert(with: Quantizer(kind: .quotient, divisor: quantizer.divisor))
        case (.singleQuotient, false): convert(with: Quantizer(kind: .singleQuotient, divisor: quantizer.divisor))
        default: convert(with: quantizer)
        }
    }
}
