/// A file format. Detection, help, the loss report and the shared tests all come from what it declares.
public protocol InkFormat: Sendable {
    /// The name for `--from` and `--to`. A reader and a writer may share one.
    var name: String { get }
    /// A few words for lists of formats.
    var summary: String { get }
    /// Endings without the first dot, in lower case. New files get the first.
    var fileExtensions: [String] { get }
}

/// How well the start of a file fits a format.
public enum FormatMatch: Comparable, Sendable {
    /// The file is something else.
    case no
    /// The file fits, but the format has no mark of its own.
    case plausible
    /// The file has the format's magic number, root element or keys.
    case certain
}

/// A piece of a file that can be decoded on any thread, independently of the others.
public typealias FilePart = @Sendable (Reading) throws -> Void

/// A format that can be read. Most conform through ``WholeFileFormat``.
public protocol ReadableFormat: InkFormat {
    /// Judges a file by its first bytes.
    func match(_ probe: Probe) -> FormatMatch

    /// Whether a file's parts gain from other threads. They do not if there is only one, or if splitting decodes them.
    var decodesPartsInParallel: Bool { get }

    /// Cuts the input into parts and hands them over in order, doing as little decoding as it can.
    func split(_ input: Input, options: ReadOptions, into receive: (@escaping FilePart) throws -> Void) throws
}

extension ReadableFormat {
    /// True unless the format says otherwise.
    public var decodesPartsInParallel: Bool { true }
}

/// A format whose files are decoded from memory in one go.
public protocol WholeFileFormat: ReadableFormat {
    /// Decodes a file that is already inflated and free of any byte order mark.
    ///
    /// If the file is cut or damaged, emit the ink that came before the damage and then throw. Repairing keeps that
    /// ink, and every other job discards it.
    func read(_ bytes: [UInt8], into reading: Reading) throws
}

extension WholeFileFormat {
    /// Always false.
    public var decodesPartsInParallel: Bool { false }

    /// Hands over the whole file as one part.
    public func split(_ input: Input, options: ReadOptions, into receive: (@escaping FilePart) throws -> Void) throws {
        let bytes = try input.readToEnd(within: options.limits)
        try receive { try read(bytes, into: $0) }
    }
}

/// A format that can be written.
public protocol WritableFormat: InkFormat {
    /// What its files can hold.
    var holds: Features { get }
    /// Whether one file can hold several drawings.
    var holdsManyDrawings: Bool { get }
    /// Whether its files are pictures, which picture options apply to.
    var isPicture: Bool { get }
    /// Whether its files are unfit for a terminal.
    var isBinary: Bool { get }

    /// Starts a file.
    func makeWriter(for writing: Writing) throws -> any DrawingWriter
}

extension WritableFormat {
    /// Formats are not pictures unless they say so.
    public var isPicture: Bool { false }
    /// Formats are text unless they say so.
    public var isBinary: Bool { false }
}

/// Writes one file.
public protocol DrawingWriter {
    /// Takes the next drawings, which have passed validation. The batches do not depend on the number of threads.
    mutating func write(_ drawings: [Drawing]) throws
    /// Ends the file, which may have had no drawings.
    mutating func finish() throws
}

/// A format whose files hold exactly one drawing.
public protocol SingleDrawingFormat: WritableFormat {
    /// Returns the file for a drawing that has passed validation.
    func encode(_ drawing: Drawing, for writing: Writing) throws -> [UInt8]
}

extension SingleDrawingFormat {
    /// Always false.
    public var holdsManyDrawings: Bool { false }

    /// Returns a writer that encodes its one drawing, or an empty drawing if it gets none.
    public func makeWriter(for writing: Writing) throws -> any DrawingWriter {
        SingleDrawingWriter(format: self, writing: writing)
    }
}

private struct SingleDrawingWriter: DrawingWriter {
    let format: any SingleDrawingFormat
    let writing: Writing
    var drawing = Drawing()

    mutating func write(_ drawings: [Drawing]) { drawing = drawings.last ?? drawing }
    func finish() throws { try writing.write(format.encode(drawing, for: writing)) }
}
