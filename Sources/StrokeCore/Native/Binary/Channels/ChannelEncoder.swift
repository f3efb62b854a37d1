/// All columns of one channel in a block, end to end.
struct ChannelValues {
    var values: [Double] = []
    /// Where each column ends, and its drawing. Different drawings are fitted apart.
    var columns: [(end: Int, drawing: Int)] = []

    @inline(__always)
    mutating func append(_ column: borrowing [Double], ofDrawing drawing: Int) {
        guard !column.isEmpty else { return }
        column.withUnsafeBufferPointer { values += $0 }
        columns.append((values.count, drawing))
    }
}

/// Turns columns into streams of small numbers, choosing a recipe for each group and a prediction for each column.
struct ChannelEncoder {
    private let channel: ChannelValues
    private var recipes: [Recipe] = []
    private var (modes, starts, firstSteps, biases) = ([UInt64](), [UInt64](), [UInt64](), [UInt64]())
    private var (residuals, fineMultiples, corrections) = ([UInt64](), [UInt64](), [UInt64]())
    private var (recipe, level, bias) = (Recipe(), Int64(0), Int64(0))
    /// The last short decimal that fitted, which is tried before any search.
    private var decimalDivisor: UInt64 = 10
    /// The integers of the current group, and later its steps.
    private var numbers: [Int64] = []

    /// Appends a channel that has at least one value, with a palette if that is smaller.
    static func append(_ channel: ChannelValues, to buffer: inout ByteBuffer) {
        let start = buffer.count
        buffer.append(varint: 0)
        ChannelEncoder(channel).write(to: &buffer)
        guard buffer.count - start > channel.values.count, let (palette, ranks) = channel.splitIntoPalette() else {
            return
        }
        var other = ByteBuffer()
        other.append(varint: UInt64(palette.values.count))
        ChannelEncoder(palette).write(to: &other)
        ChannelEncoder(ranks).write(to: &other)
        guard other.count < buffer.count - start else { return }
        buffer.count = start
        buffer.append(bytes: other.bytes)
    }

    private init(_ channel: ChannelValues) {
        self.channel = channel
        residuals.reserveCapacity(channel.values.count)
        var first = 0
        for index in channel.columns.indices.dropFirst()
        where channel.columns[index].drawing != channel.columns[first].drawing || range(of: first..<index).count >= 1024
        {
            encode(group: first..<index)
            first = index
        }
        encode(group: first..<channel.columns.count)
    }

    private func write(to buffer: inout ByteBuffer) {
        buffer.append(stream: modes)
        for recipe in recipes { recipe.write(to: &buffer) }
        for stream in [starts, firstSteps, biases, residuals, fineMultiples, corrections] {
            buffer.append(stream: stream)
        }
    }

    private func range(of columns: Range<Int>) -> Range<Int> {
        (columns.lowerBound == 0 ? 0 : channel.columns[columns.lowerBound - 1].end)..<channel.columns[
            columns.upperBound - 1
        ].end
    }

    private mutating func encode(group: Range<Int>) {
        let values = channel.values[range(of: group)]
        guard let next = fit(values, isDivisible: group.count > 1) else {
            // Floats are fitted one column at a time, and so one odd value costs only its own column.
            for column in group { encode(group: column..<column + 1) }
            return
        }
        let isFarFromLast = (numbers[0] &- level).magnitude / 4 > numbers[0].magnitude
        let start: ColumnMode.Start = next != recipe ? .newRecipe : isFarFromLast ? .zero : .lastLevel
        if start == .newRecipe { recipes.append(next) }
        let lastLevel = numbers[numbers.count - 1]
        numbers.replaceByDifferences(after: start == .lastLevel ? level : 0)
        (recipe, level) = (next, lastLevel)
        if let grid = recipe.grid {
            var rest = numbers
            numbers = grid.takeMultiples(from: &rest)
            if let fineGrid = recipe.fineGrid {
                fineMultiples += fineGrid.takeMultiples(from: &rest).map(\.zigzag)
            }
            corrections += rest.map(\.zigzag)
        }
        encode(columns: group, from: start)
    }

    /// Finds a recipe and leaves the levels in `numbers`. Returns `nil` if the columns would do better apart.
    private mutating func fit(_ values: ArraySlice<Double>, isDivisible: Bool) -> Recipe? {
        var next = Recipe()
        if Quantizer.quantize(values, over: 1, into: &numbers) {
            next.quantizer = Quantizer()
        } else if Quantizer.quantize(values, over: Double(decimalDivisor), into: &numbers)
            && numbers.contains(where: { $0 % 10 != 0 })
        {
            next.quantizer = Quantizer(divisor: decimalDivisor)
        } else {
            guard let quotient = Quantizer.quotient(fitting: values), quotient.quantize(values, into: &numbers) else {
                return isDivisible ? nil : fitBits(values, unlessAbove: .infinity)
            }
            next.quantizer = quotient
            let isDecimal = quotient.divisor == powerOfTen(quotient.divisor.trailingZeroBitCount)
            if isDecimal && quotient.kind == .quotient && quotient.divisor <= 1000 { decimalDivisor = quotient.divisor }
        }
        next.takeCommonFactor(from: &numbers, after: recipe)
        guard numbers.bendCost > (next.quantizer.divisor == 1 ? 5.5 : 4.5) else { return next }
        next.findGrids(in: numbers, after: recipe)
        guard next.grid == nil, next.quantizer.divisor > 1 << 8, next.quantizer.divisor.nonzeroBitCount == 1 else {
            return next
        }
        return isDivisible ? nil : fitBits(values, unlessAbove: numbers.bendCost) ?? next
    }

    private mutating func fitBits(_ values: ArraySlice<Double>, unlessAbove cost: Double) -> Recipe? {
        var (quantizer, bits) = (Quantizer(kind: .singleBits), [Int64]())
        if !quantizer.quantize(values, into: &bits) {
            quantizer.kind = .doubleBits
            _ = quantizer.quantize(values, into: &bits)
        }
        guard bits.bendCost <= cost else { return nil }
        numbers = bits
        return Recipe(quantizer: quantizer)
    }

    /// Takes each column's steps from `numbers`.
    private mutating func encode(columns: Range<Int>, from firstStart: ColumnMode.Start) {
        var (steps, residuals) = ([Int64](), [UInt64]())
        swap(&steps, &numbers)
        swap(&residuals, &self.residuals)
        var (start, offset, end) = (firstStart, 0, residuals.count)
        residuals += repeatElement(0, count: steps.count)
        residuals.withUnsafeMutableBufferPointer { residuals in
            steps.withUnsafeBufferPointer { steps in
                for column in columns {
                    let count = range(of: column..<column + 1).count
                    let prediction = encode(
                        steps: UnsafeBufferPointer(rebasing: steps[offset..<offset + count]),
                        residuals: UnsafeMutableBufferPointer(rebasing: residuals[end...]))
                    modes.append(ColumnMode(start: start, prediction: prediction).code)
                    (start, offset, end) = (.lastLevel, offset + count, end + max(count - 2, 0))
                }
            }
        }
        residuals.removeLast(residuals.count - end)
        swap(&steps, &numbers)
        swap(&residuals, &self.residuals)
    }

    private mutating func encode(
        steps: UnsafeBufferPointer<Int64>, residuals: UnsafeMutableBufferPointer<UInt64>
    ) -> ColumnMode.Prediction {
        starts.append(steps[0].zigzag)
        if steps.count > 1 { firstSteps.append(steps[1].zigzag) }
        guard steps.count > 2 else { return .lastStep }

        let typical = steps.typicalStep
        // Changing the prediction or the bias costs a few bits too.
        var costs = (lastStep: Int64(0), zero: Int64.costOfBit, bias: Int64.costOfBit &+ (typical &- bias).cost)
        // A long column is judged by a few dozen of its steps.
        var index = 2
        while index < steps.count {
            costs.lastStep &+= (steps[index] &- steps[index &- 1]).cost
            costs.zero &+= steps[index].cost
            costs.bias &+= (steps[index] &- typical).cost
            index &+= 1 &+ steps.count / 32 &* 2
        }
        let prediction: ColumnMode.Prediction =
            costs.lastStep <= min(costs.zero, costs.bias) ? .lastStep : costs.zero <= costs.bias ? .zero : .bias
        if prediction == .bias {
            biases.append((typical &- bias).zigzag)
            bias = typical
        }
        let (mask, shift): (Int64, Int64) = (prediction == .lastStep ? -1 : 0, prediction == .bias ? typical : 0)
        for index in 2..<steps.count {
            residuals[index &- 2] = (steps[index] &- (steps[index &- 1] & mask) &- shift).zigzag
        }
        return prediction
    }
}

extension UnsafeBufferPointer<Int64> {
    /// The median of five steps, spread evenly from the third on.
    fileprivate var typicalStep: Int64 {
        func step(_ fifth: Int) -> Int64 { self[2 + (count - 2) * (2 * fifth + 1) / 10] }
        let low = Swift.max(Swift.min(step(0), step(1)), Swift.min(step(2), step(3)))
        let high = Swift.min(Swift.max(step(0), step(1)), Swift.max(step(2), step(3)))
        return Swift.max(Swift.min(low, high), Swift.min(Swift.max(low, high), step(4)))
    }
}
