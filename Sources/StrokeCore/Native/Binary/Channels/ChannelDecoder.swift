/// Gives back the columns of one channel of a block, in order.
final class ChannelDecoder {
    /// A stream that is consumed from the front. The lengths of the columns have fixed its count.
    private struct Queue {
        var values: [UInt64] = []
        var position = 0

        @inline(__always)
        mutating func next() -> Int64 {
            defer { position &+= 1 }
            return Int64(zigzag: values[position])
        }
    }

    private let palette: [Double]?
    private var (modes, recipes) = ([ColumnMode](), [Recipe]())
    private var (starts, firstSteps, biases, residuals) = (Queue(), Queue(), Queue(), Queue())
    private var (fineMultiples, corrections) = (Queue(), Queue())
    private var (column, recipeCount) = (0, 0)
    private var (recipe, level, bias) = (Recipe(), Int64(0), Int64(0))

    /// Reads the channel's streams. `lengths` are those of its columns that are not empty.
    static func reading(_ reader: inout StreamReader, lengths: [Int]) throws -> ChannelDecoder {
        let paletteSize = lengths.isEmpty ? 0 : try reader.bytes.readVarint()
        guard paletteSize <= lengths.reduce(0, +) else { throw reader.bytes.error(.malformed, "a palette is too long") }
        let size = Int(paletteSize)
        let palette = size == 0 ? nil : try ChannelDecoder(&reader, lengths: [size], palette: nil).next(count: size)
        return try ChannelDecoder(&reader, lengths: lengths, palette: palette)
    }

    private init(_ reader: inout StreamReader, lengths: [Int], palette: [Double]?) throws {
        self.palette = palette
        var counts = (firstSteps: 0, biases: 0, residuals: 0, fineMultiples: 0, corrections: 0)
        var (hasGrid, hasFineGrid) = (false, false)
        modes.reserveCapacity(lengths.count)
        for (code, length) in zip(try reader.readStream(count: lengths.count), lengths) {
            guard let mode = ColumnMode(code: code) else {
                throw reader.bytes.error(.malformed, "a column's mode is unknown")
            }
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
        starts.values = try reader.readStream(count: lengths.count)
        firstSteps.values = try reader.readStream(count: counts.firstSteps)
        biases.values = try reader.readStream(count: counts.biases)
        residuals.values = try reader.readStream(count: counts.residuals)
        fineMultiples.values = try reader.readStream(count: counts.fineMultiples)
        corrections.values = try reader.readStream(count: counts.corrections)
    }

    /// Returns the next column, whose length must be the next of those that the decoder was made with, or 0.
    func next(count: Int) throws -> [Double] {
        guard count > 0 else { return [] }
        let mode = modes[column]
        column += 1
        if mode.start != .lastLevel { level = 0 }
        if mode.start == .newRecipe { (recipe, recipeCount) = (recipes[recipeCount], recipeCount + 1) }
        if mode.prediction == .bias { bias &+= biases.next() }

        let (quantizer, factor, offset) = (recipe.quantizer, recipe.factor, recipe.offset)
        let values: [Double]
        if let grid = recipe.grid {
            let fineGrid = recipe.fineGrid
            var (fineMultiples, corrections) = (fineMultiples, corrections)
            values = integrate(count: count, mode.prediction) {
                grid.length(of: $0) &+ (fineGrid?.length(of: fineMultiples.next()) ?? 0) &+ corrections.next()
            } value: {
                quantizer.value(of: offset &+ factor &* $0)
            }
            (self.fineMultiples.position, self.corrections.position) = (fineMultiples.position, corrections.position)
        } else if quantizer == Quantizer() {
            values = integrate(count: count, mode.prediction, step: { $0 }, value: { Double(offset &+ factor &* $0) })
        } else {
            values = integrate(count: count, mode.prediction, step: { $0 }) {
                quantizer.value(of: offset &+ factor &* $0)
            }
        }
        guard let palette else { return values }
        return try values.map { rank in
            guard rank >= 0, rank < Double(palette.count) else {
                throw Diagnostic(.malformed, "a rank is outside its palette")
            }
            return palette[Int(rank)]
        }
    }

    @inline(__always)
    private func integrate(
        count: Int, _ prediction: ColumnMode.Prediction, step: (Int64) -> Int64, value: (Int64) -> Double
    ) -> [Double] {
        let (mask, shift): (Int64, Int64) = (prediction == .lastStep ? -1 : 0, prediction == .bias ? bias : 0)
        let (first, second) = (starts.next(), count > 1 ? firstSteps.next() : 0)
        let span = residuals.position..<residuals.position + max(count - 2, 0)
        residuals.position = span.upperBound
        var level = level
        defer { self.level = level }
        return residuals.values[span].withUnsafeBufferPointer { residuals in
            Array(unsafeUninitializedCapacity: count) { values, filled in
                filled = count
                level &+= step(first)
                values[0] = value(level)
                guard count > 1 else { return }
                level &+= step(second)
                values[1] = value(level)
                var (multiple, current) = (second, level)
                for index in residuals.indices {
                    multiple = (multiple & mask) &+ shift &+ Int64(zigzag: residuals[index])
                    current &+= step(multiple)
                    values[index &+ 2] = value(current)
                }
                level = current
            }
        }
    }
}
