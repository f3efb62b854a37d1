/// What became of one input of a batch.
public struct FileReport: Sendable {
    /// The result in one word.
    public enum Status: String, Sendable {
        /// There were no errors.
        case ok
        /// The file, a record in it, or one of its outputs failed.
        case failed
        /// The file was found in a folder and is not ink, or its outputs were up to date.
        case skipped
    }

    /// The input's path.
    public internal(set) var file = ""
    /// The name of its format, if that was found.
    public internal(set) var format: String?
    /// Its size, unless it is a pipe.
    public internal(set) var byteCount: Int?
    /// The drawings that were read from it.
    public internal(set) var summary = InkSummary()
    /// The number of files that were written for it alone.
    public internal(set) var outputCount = 0

    var isSkipped = false
    var log = DiagnosticLog()

    /// Its errors, and its losses and warnings with repeats counted.
    public var diagnostics: [Diagnostic] { log.entries.map { Diagnostic($0, file: file) } }
    /// The result in one word.
    public var status: Status { log.hasErrors ? .failed : isSkipped ? .skipped : .ok }

    mutating func add(_ diagnostic: Diagnostic) { log.add(diagnostic) }

    /// Fills in what is known once the input has been read.
    mutating func complete(for input: InputFile, outcome: Source.Outcome?, isStrict: Bool = false) {
        (file, byteCount, format, isSkipped) = (input.path, input.size, outcome?.format, outcome == nil)
        summary = outcome?.summary ?? summary
        let entries = (outcome?.log.entries ?? []) + log.entries
        log = DiagnosticLog()
        for entry in entries { add(isStrict ? entry.refusingLoss : entry) }
    }
}
