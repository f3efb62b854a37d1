/// One output, from validated drawings to bytes, with the report of what the format could not hold.
package final class Sink {
    /// The work in a batch, counted in samples. Batches depend on the drawings alone, and so do the bytes.
    package static let batchWeight = 128 << 10

    private let format: any WritableFormat
    private let options: WriteOptions
    private let jobs: Int
    private let destination: ([UInt8]) throws -> Void
    private var output: (writing: Writing, writer: any DrawingWriter)?
    private var batch: [Drawing] = []
    private var headers: [Header] = []
    private var (weight, count) = (0, 0)
    private var used: Features = []

    package init(
        format: any WritableFormat, options: WriteOptions, jobs: Int, destination: @escaping ([UInt8]) throws -> Void
    ) {
        self.format = format
        self.options = options
        self.jobs = jobs
        self.destination = destination
    }

    package func add(_ drawing: Drawing, header: Header) throws {
        count += 1
        guard count == 1 || format.takesManyDrawings(with: options) else {
            throw Diagnostic(
                .usage, "each \(format.name) file holds one drawing; write to a folder, or select a drawing")
        }
        if format.holds != .all { used.formUnion(Features(usedBy: drawing)) }
        weight += drawing.weight
        batch.append(drawing)
        headers.append(header)
        if weight >= Self.batchWeight { try flush() }
    }

    /// Ends the file. `header` is used if there were no drawings.
    package func finish(header: Header) throws -> DiagnosticLog {
        var (writing, writer) = try flush(fallback: header)
        output = nil
        try writer.finish()
        try writing.flush()
        used.formUnion(Features(usedBy: writing.header))
        let lost = (options.reportsUnseenLoss ? used : used.intersection(.visible)).subtracting(format.holds)
        if !lost.isEmpty { writing.reportLoss("\(format.name) does not hold \(lost.names.joined(separator: ", "))") }
        return writing.log
    }

    @discardableResult
    private func flush(fallback: Header = Header()) throws -> (writing: Writing, writer: any DrawingWriter) {
        var (writing, writer) = try output.take() ?? start(fallback: fallback)
        for index in batch.indices where batch[index].recordSource(headers[index], ifNot: writing.header) {
            used.formUnion(Features(usedBy: headers[index]))
        }
        writing.isEnding = weight < Self.batchWeight
        if !batch.isEmpty { try writer.write(batch) }
        (batch, headers, weight) = ([], [], 0)
        output = (writing, writer)
        return (writing, writer)
    }

    /// The file gets the header that its first batch shares. A drawing with another carries it in `source`.
    private func start(fallback: Header) throws -> (Writing, any DrawingWriter) {
        let header = Header(sharedBy: headers) ?? fallback
        let writing = Writing(header: header, options: options, jobs: jobs, destination: destination)
        return (writing, try format.makeWriter(for: writing))
    }
}

extension WritableFormat {
    package func takesManyDrawings(with options: WriteOptions) -> Bool {
        holdsManyDrawings || isPicture && options.picture.isSheet
    }
}
