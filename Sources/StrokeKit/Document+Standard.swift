import StrokeSystem

// The same calls as in the core, with every format of the package.

extension Document {
    /// Reads a file in any format, telling which from its content.
    public init(contentsOf url: URL, options: ReadOptions = ReadOptions()) throws {
        try self.init(contentsOf: url, options: options, formats: .standard)
    }

    /// Reads `Data` or other bytes in any format, telling which from their content.
    public init(bytes: some Sequence<UInt8>, options: ReadOptions = ReadOptions()) throws {
        try self.init(bytes: bytes, options: options, formats: .standard)
    }

    /// Returns the document in the format of that name. Without `onLoss`, what the format cannot hold is an error.
    public func data(
        as format: String, options: WriteOptions = WriteOptions(), onLoss: ((Diagnostic) throws -> Void)? = nil
    ) throws -> Data {
        try data(as: format, options: options, formats: .standard, onLoss: onLoss)
    }

    /// Writes the document whole or not at all, in the format that is named or else that the file's extension tells.
    ///
    /// Without `onLoss`, what the format cannot hold is an error, and nothing is written.
    public func write(
        to url: URL, as format: String? = nil, options: WriteOptions = WriteOptions(),
        onLoss: ((Diagnostic) throws -> Void)? = nil
    ) throws {
        try write(to: url, as: format, options: options, formats: .standard, onLoss: onLoss)
    }
}
