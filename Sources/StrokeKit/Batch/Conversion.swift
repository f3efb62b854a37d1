/// What a batch makes of its inputs, and where it goes.
public struct Conversion: Sendable {
    /// Where the output goes.
    public enum Destination: Equatable, Sendable {
        /// All drawings are gathered on standard output.
        case standardOutput
        /// All drawings are gathered in one file, which is compressed if its name ends in `.gz` or `.svgz`.
        case file(String)
        /// Each input gets a file, or each drawing does if the format holds only one.
        case folder(String)
    }

    /// Where the output goes.
    public var destination: Destination
    /// The name of the output format. `nil` takes it from a file's extension, or else uses the default:
    /// SVG for an export, JSON on standard output, and binary in a folder.
    public var format: String?
    /// Whether pictures are wanted, so that data which cannot be seen is no loss.
    public var isExport = false
    /// The changes to each drawing.
    public var edits = Edits()
    /// How the output is written.
    public var options = WriteOptions()
    /// Whether any loss is an error that keeps the output from being written.
    public var isStrict = false
    /// Whether an output that lacks bad records or inputs may replace an earlier one.
    public var skipsBad = false
    /// Whether outputs that are newer than their input are left as they are.
    public var updatesOnly = false
    /// The names in a folder, from `{source}`, `{page}`, `{id}` and metadata keys such as `{label}`.
    public var nameTemplate: String?

    /// Creates a conversion.
    public init(to destination: Destination, format: String? = nil, isExport: Bool = false) {
        self.destination = destination
        self.format = format
        self.isExport = isExport
    }
}
