/// Settings for readers.
public struct ReadOptions: Sendable {
    /// The name of the input's format. `nil` tells it from the content.
    public var format: String?
    /// The bounds on the input.
    public var limits = Limits()
    /// The drawings to read, or `nil` for all.
    public var selection: Selection?
    /// How far a flattened SVG curve may stray, in drawing units. `nil` suits it to the canvas.
    public var tolerance: Double?
    /// How imported SVG, which has no time of its own, is timed.
    public var timing = TimingOptions()
    /// The names of the columns of a table without a header.
    public var columns: [String]?
    /// Whether to keep what is intact in a damaged file instead of refusing the file.
    public var repairs = false
    /// Whether to drop drawings from which something was left out.
    package var refusesLoss = false
    /// What the caller wants of the ink.
    package var demand = Demand.drawings

    /// A reader may spare itself work that the demand does not need, or may always give drawings.
    package enum Demand: Sendable {
        case drawings
        /// The problems and the counts of each drawing.
        case verdicts
        /// Only the summary, which a file may have stored.
        case summary
    }

    /// Creates the default settings.
    public init() {}
}

/// Receives what a reader finds in one part of a file.
public final class Reading {
    /// The settings.
    public let options: ReadOptions
    /// The file's path, if it has one. It is for messages and labels, never for opening other files.
    public let fileName: String?
    /// The header of the drawings that are emitted from now on.
    public var header = Header()

    package private(set) var log = DiagnosticLog()
    /// The number of drawings emitted or skipped so far.
    package private(set) var position = 0
    /// The line that is being read, in a format with a drawing on each.
    package var line: Int?
    /// The file's stored summary, if it is given instead of the drawings.
    package var summary: InkSummary?
    /// Takes drawings that the reader has validated itself, if the demand is for verdicts.
    var deliverVerdict: ((Reading, _ id: String?, InkSummary, [Diagnostic]) -> Void)?
    private let deliver: (Reading, consuming Drawing) throws -> Void

    package init(
        options: ReadOptions, fileName: String?, deliver: @escaping (Reading, consuming Drawing) throws -> Void
    ) {
        self.options = options
        self.fileName = fileName
        self.deliver = deliver
    }

    /// Hands over the next drawing, which is then validated. A page without ink is still a drawing.
    public func emit(_ drawing: consuming Drawing) throws {
        defer { position += 1 }
        try deliver(self, drawing)
    }

    func emitVerdict(id: String?, summary: InkSummary, problems: [Diagnostic]) {
        deliverVerdict?(self, id, summary, problems)
        position += 1
    }

    /// Counts drawings that are passed over, so that later ones keep their numbers.
    package func skip(_ count: Int) { position += count }

    /// Reports something odd that loses nothing. Equal messages are counted, so keep counts and places out of them.
    public func warn(_ code: Diagnostic.Code, _ message: String, at place: Diagnostic.Place = .init()) {
        report(Diagnostic(code, message, at: place, severity: .warning))
    }

    /// Reports things that are in the file but not in the drawings, named in the plural: "text boxes".
    public func leftOut(_ things: String, count: Int = 1, at place: Diagnostic.Place = .init()) {
        guard count > 0 else { return }
        var loss = Diagnostic(.notImported, "\(things) are left out", at: place, severity: .loss)
        loss.count = count
        report(loss)
    }

    /// Records a diagnostic and carries on. An error here means that one record is bad and the rest is good.
    public func report(_ diagnostic: Diagnostic) {
        var diagnostic = diagnostic
        diagnostic.file = fileName
        diagnostic.place.line = diagnostic.place.line ?? line
        log.add(diagnostic)
    }
}
