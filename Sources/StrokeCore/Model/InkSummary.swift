/// The size and extent of some drawings.
public struct InkSummary: Equatable, Sendable {
    /// The number of drawings.
    public package(set) var drawingCount = 0
    /// The number of strokes.
    public package(set) var strokeCount = 0
    /// The number of samples.
    public package(set) var sampleCount = 0
    /// The channels that any stroke has.
    public package(set) var channels: Set<Channel> = []
    /// The box around all sample positions.
    public package(set) var bounds: Rect?
    /// The length of the longest drawing in milliseconds, if any is timed.
    public package(set) var duration: Double?

    /// Made once, so that summaries share them and compare them without hashing.
    private static let usualChannels: [Set<Channel>] = [
        [.x, .y], [.x, .y, .t], [.x, .y, .width], [.x, .y, .t, .width],
    ]

    /// Creates the summary of no drawings.
    public init() {}

    /// Summarizes a drawing.
    public init(_ drawing: Drawing) {
        self.init(counting: drawing)
        var (hasTime, hasWidth) = (false, false)
        for index in drawing.strokes.indices {
            hasTime = hasTime || drawing.strokes[index].samples.t != nil
            hasWidth = hasWidth || drawing.strokes[index].samples.width != nil
            for column in drawing.strokes[index].samples.otherColumns { channels.insert(column.channel) }
        }
        if strokeCount > 0 {
            let usual = Self.usualChannels[(hasTime ? 1 : 0) + (hasWidth ? 2 : 0)]
            channels = channels.isEmpty ? usual : channels.union(usual)
        }
        bounds = drawing.bounds
        duration = drawing.timeRange.map { $0.upperBound - $0.lowerBound }
    }

    /// Takes the counts alone, without looking at any sample.
    package init(counting drawing: Drawing) {
        (drawingCount, strokeCount, sampleCount) = (1, drawing.strokes.count, drawing.sampleCount)
    }

    /// Adds more drawings.
    public mutating func add(_ other: InkSummary) {
        drawingCount += other.drawingCount
        strokeCount += other.strokeCount
        sampleCount += other.sampleCount
        if !other.channels.isEmpty && channels != other.channels {
            channels = channels.isEmpty ? other.channels : channels.union(other.channels)
        }
        if let box = other.bounds { bounds = bounds?.union(box) ?? box }
        if let length = other.duration { duration = max(duration ?? 0, length) }
    }
}
