extension Samples {
    /// Moves the positions by a transform that the source gives, and scales the widths with them.
    mutating func place(by transform: Transform, rounding: (Double) -> Double) {
        guard transform != .identity else { return }
        for index in indices {
            let moved = transform.apply(to: point(at: index))
            (x[index], y[index]) = (rounding(moved.x), rounding(moved.y))
        }
        let scale = transform.widthScale
        if scale != 1 { width = width?.map { rounding($0 * scale) } }
    }

    /// Adds rows that have the same channels.
    mutating func append(_ more: Samples) {
        x += more.x
        y += more.y
        t? += more.t ?? []
        width? += more.width ?? []
        for index in otherColumns.indices { otherColumns[index].values += more.otherColumns[index].values }
    }

    func rows(_ range: Range<Int>) -> Samples { mapColumns { Array($1[range]) } }
}

extension Range<Int> {
    /// The longest stretches in which every index passes the test.
    func runs(where isIncluded: (Int) -> Bool) -> [Range<Int>] {
        var runs: [Range<Int>] = []
        for index in self where isIncluded(index) {
            let start = runs.last?.upperBound == index ? runs.removeLast().lowerBound : index
            runs.append(start..<index + 1)
        }
        return runs
    }
}

extension Transform {
    /// Creates a transform from a, b, c, d, tx and ty.
    init(entries: [Double]) {
        self.init(a: entries[0], b: entries[1], c: entries[2], d: entries[3], tx: entries[4], ty: entries[5])
    }
}
