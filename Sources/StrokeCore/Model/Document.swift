/// A whole file held in memory: one signature, the pages of a notebook, or the rows of a data set.
public struct Document: Equatable, Sendable {
    /// What the file says about itself.
    public var header: Header
    /// The drawings, in file order.
    public var drawings: [Drawing]
    /// What was odd in the file that the document was read from, and what was left out of it.
    public package(set) var diagnostics: [Diagnostic] = []

    /// Creates a document.
    public init(_ drawings: [Drawing] = [], metadata: JSONObject = [:]) {
        self.header = Header(metadata: metadata)
        self.drawings = drawings
    }

    /// Compares the headers and the drawings.
    public static func == (a: Document, b: Document) -> Bool { a.header == b.header && a.drawings == b.drawings }
}

/// Everything in a file apart from its drawings.
public struct Header: Equatable, Sendable {
    /// Free-form data, such as `title`.
    public var metadata: JSONObject
    /// Keys from a later version of the format, which are written back unchanged.
    public var unknownFields: JSONObject = [:]
    /// The minor version of the native format that the file was written in.
    package var minorVersion = 0

    /// Creates a header.
    public init(metadata: JSONObject = [:]) {
        self.metadata = metadata
    }
}
