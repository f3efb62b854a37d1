import StrokeSystem

extension Document {
    /// Reads a file in any of `formats`, telling which from its content.
    ///
    /// - Throws: The first error in the file, unless ``ReadOptions/repairs`` is set and some ink is intact.
    public init(contentsOf url: URL, options: ReadOptions = ReadOptions(), formats: FormatRegistry) throws {
        try self.init(Input(File(path: url.path)), options: options, formats: formats)
    }

    /// Reads `Data` or other bytes in any of `formats`, telling which from their content.
    public init(bytes: some Sequence<UInt8>, options: ReadOptions = ReadOptions(), formats: FormatRegistry) throws {
        try self.init(Input(.memory(Array(bytes))), options: options, formats: formats)
    }

    private init(_ input: Input, options: ReadOptions, formats: FormatRegistry) throws {
        var (drawings, headers) = ([Drawing](), [Header]())
        let jobs = input.size ?? 0 > 256 << 10 ? OrderedQueue.coreCount : 1
        let outcome = try Source(input, formats: formats, options: options).read(jobs: jobs) { item, _ in
            drawings.append(item.drawing)
            headers.append(item.header)
        }
        if let error = outcome.log.entries.first(where: { $0.severity == .error }), !options.repairs || drawings.isEmpty
        {
            throw error
        }
        let shared = Header(sharedBy: headers) ?? outcome.header
        for index in drawings.indices { drawings[index].recordSource(headers[index], ifNot: shared) }
        self.init(drawings)
        (header, diagnostics) = (shared, outcome.log.entries)
    }

    /// Returns the document in the format of that name, such as `stroke`, `json` or `svg`.
    ///
    /// - Parameters:
    ///   - format: The name of one of `formats`.
    ///   - options: The limits, and how pictures look.
    ///   - formats: The formats to choose from.
    ///   - onLoss: Hears of what the format cannot hold. Without it, any loss is thrown. What cannot be seen is no
    ///     loss to a picture.
    /// - Returns: The whole file.
    /// - Throws: A ``Diagnostic`` for invalid ink, an unknown format or a loss.
    public func data(
        as format: String, options: WriteOptions = WriteOptions(), formats: FormatRegistry,
        onLoss: ((Diagnostic) throws -> Void)? = nil
    ) throws -> Data {
        var data = Data()
        try encode(as: formats.writer(named: format), options: options, onLoss: onLoss) { data.append(contentsOf: $0) }
        return data
    }

    /// Writes the document whole or not at all, in the format that is named or else that the file's extension tells.
    ///
    /// Losses are treated as in ``data(as:options:formats:onLoss:)``.
    public func write(
        to url: URL, as format: String? = nil, options: WriteOptions = WriteOptions(), formats: FormatRegistry,
        onLoss: ((Diagnostic) throws -> Void)? = nil
    ) throws {
        let writer = try format.map(formats.writer(named:)) ?? formats.writer(forFile: url.path)
        let file = try OutputFile(path: url.path)
        try encode(as: writer, options: options, onLoss: onLoss, to: formats.destination(file, named: url.path))
        try file.commit(isOnlyCopy: writer.holds == .all)
    }

    private func encode(
        as format: any WritableFormat, options: WriteOptions, onLoss: ((Diagnostic) throws -> Void)?,
        to destination: @escaping ([UInt8]) throws -> Void
    ) throws {
        var options = options
        options.reportsUnseenLoss = !format.isPicture
        let sink = Sink(format: format, options: options, jobs: OrderedQueue.coreCount, destination: destination)
        for (index, drawing) in drawings.enumerated() {
            do { try drawing.validate(limits: options.limits) } catch {
                throw Diagnostic(error).inside("drawings[\(index)]")
            }
            try sink.add(drawing, header: header)
        }
        for loss in try sink.finish(header: header).entries where loss.severity == .loss {
            try (onLoss ?? { throw $0.refusingLoss })(loss)
        }
    }
}
