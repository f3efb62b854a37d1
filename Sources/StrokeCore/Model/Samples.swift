/// The measurements along one stroke, stored as columns and walkable as rows.
///
/// A channel that was not measured is `nil`. Columns of different lengths, or with values that are not finite, are
/// refused when the stroke is written or drawn.
public struct Samples: Equatable, Sendable {
    /// Horizontal positions.
    public var x: [Double]
    /// Vertical positions, growing downward.
    public var y: [Double]
    /// Times in milliseconds.
    public var t: [Double]?
    /// Full visible widths.
    public var width: [Double]?
    /// The remaining columns, sorted by channel so that equal samples give equal files.
    @usableFromInline package var otherColumns: [Column] = []

    /// Creates samples from columns of equal length.
    @inlinable public init(
        x: [Double] = [], y: [Double] = [], t: [Double]? = nil, width: [Double]? = nil, pressure: [Double]? = nil
    ) {
        self.x = x
        self.y = y
        self.t = t
        self.width = width
        if let pressure { self[.pressure] = pressure }
    }

    /// Creates samples that have positions only.
    public init(_ points: [Point]) {
        self.init(x: points.map(\.x), y: points.map(\.y))
    }

    /// Creates samples from columns in any order. Of two columns for one channel, the later wins.
    package init(columns: [Column]) {
        self.init()
        // Sorting first keeps a stroke with very many channels from taking quadratic time.
        for column in columns.count <= 16 ? columns : columns.sorted(by: { $0.channel < $1.channel }) {
            self[column.channel] = column.values
        }
    }

    /// Forces on the tip.
    public var pressure: [Double]? {
        get { self[.pressure] }
        set { self[.pressure] = newValue }
    }

    /// The column of any channel. Setting `nil` removes it.
    public subscript(channel: Channel) -> [Double]? {
        get {
            switch channel {
            case .x: return x
            case .y: return y
            case .t: return t
            case .width: return width
            default:
                let (index, exists) = position(of: channel)
                return exists ? otherColumns[index].values : nil
            }
        }
        set {
            switch channel {
            case .x: x = newValue ?? []
            case .y: y = newValue ?? []
            case .t: t = newValue
            case .width: width = newValue
            default:
                let (index, exists) = position(of: channel)
                if exists { otherColumns.remove(at: index) }
                if let newValue { otherColumns.insert(Column(channel, newValue), at: index) }
            }
        }
    }

    private func position(of channel: Channel) -> (index: Int, exists: Bool) {
        var (low, high) = (0, otherColumns.count)
        while low < high {
            let middle = (low + high) / 2
            if otherColumns[middle].channel == channel { return (middle, true) }
            if otherColumns[middle].channel < channel { low = middle + 1 } else { high = middle }
        }
        return (low, false)
    }

    /// The channels that are present: x, y, t and width first, then the rest by name.
    public var channels: [Channel] {
        var channels: [Channel] = []
        forEachColumn { channel, _ in channels.append(channel) }
        return channels
    }

    /// The box around the positions, or `nil` if there are none.
    public var bounds: Rect? {
        guard let across = x.valueRange, let down = y.valueRange else { return nil }
        return Rect(
            x: across.lowerBound, y: down.lowerBound, width: across.upperBound - across.lowerBound,
            height: down.upperBound - down.lowerBound)
    }

    /// Visits the columns in the order of `channels`.
    @inlinable package func forEachColumn(_ body: (Channel, [Double]) throws -> Void) rethrows {
        try body(.x, x)
        try body(.y, y)
        if let t { try body(.t, t) }
        if let width { try body(.width, width) }
        for column in otherColumns { try body(column.channel, column.values) }
    }

    /// Returns samples with the same channels and each column replaced.
    package func mapColumns(_ transform: (Channel, [Double]) -> [Double]) -> Samples {
        var result = Samples(
            x: transform(.x, x), y: transform(.y, y), t: t.map { transform(.t, $0) },
            width: width.map { transform(.width, $0) })
        result.otherColumns = otherColumns.map { Column($0.channel, transform($0.channel, $0.values)) }
        return result
    }

    @inlinable package func point(at index: Int) -> Point { Point(x: x[index], y: y[index]) }
}

@usableFromInline package struct Column: Equatable, Sendable {
    @usableFromInline package var channel: Channel
    @usableFromInline package var values: [Double]

    package init(_ channel: Channel, _ values: [Double]) {
        self.channel = channel
        self.values = values
    }
}

extension Samples: RandomAccessCollection {
    /// Always 0.
    @inlinable public var startIndex: Int { 0 }
    /// The number of samples.
    @inlinable public var endIndex: Int { x.count }

    /// The row at `index`.
    @inlinable public subscript(index: Int) -> Sample { Sample(samples: self, index: index) }
}

/// One row of a stroke's samples.
public struct Sample: Sendable {
    @usableFromInline let samples: Samples
    @usableFromInline let index: Int

    @inlinable init(samples: Samples, index: Int) {
        self.samples = samples
        self.index = index
    }

    /// The position.
    @inlinable public var point: Point { samples.point(at: index) }
    /// The horizontal position.
    @inlinable public var x: Double { samples.x[index] }
    /// The vertical position.
    @inlinable public var y: Double { samples.y[index] }
    /// The time in milliseconds, if the stroke is timed.
    @inlinable public var t: Double? { samples.t?[index] }
    /// The visible width, if it varies along the stroke.
    @inlinable public var width: Double? { samples.width?[index] }
    /// The force on the tip, if it was measured.
    @inlinable public var pressure: Double? { self[.pressure] }

    /// The value of any channel, if it was measured.
    @inlinable public subscript(channel: Channel) -> Double? { samples[channel]?[index] }
}

extension [Double] {
    /// A copy of some values. Of the ways to make a small array, this one alone needs no type lookup at run time.
    @inline(__always) func column(in range: Range<Int>) -> [Double] {
        self[range].withUnsafeBufferPointer { Array($0) }
    }

    /// The least and greatest value, or `nil` if the array is empty or starts with NaN.
    package var valueRange: ClosedRange<Double>? {
        guard let first, let last else { return nil }
        // Two pairs halve the chain of comparisons that wait for each other.
        var (low, high, otherLow, otherHigh) = (first, first, last, last)
        withUnsafeBufferPointer { values in
            for pair in 0..<values.count / 2 {
                let (value, other) = (values[2 &* pair], values[2 &* pair &+ 1])
                (low, high) = (value < low ? value : low, value > high ? value : high)
                (otherLow, otherHigh) = (other < otherLow ? other : otherLow, other > otherHigh ? other : otherHigh)
            }
        }
        (low, high) = (otherLow < low ? otherLow : low, otherHigh > high ? otherHigh : high)
        return low <= high ? low...high : nil
    }
}
