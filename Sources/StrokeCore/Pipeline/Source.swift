import StrokeSystem

/// One input, from its bytes to validated drawings in file order.
package final class Source {
    /// One drawing, or what `prepare` made of it.
    package struct Item<Payload: Sendable>: Sendable {
        package var header: Header
        /// The drawing's position in its file, from 0.
        package var index: Int
        package var payload: Payload
    }

    package struct Outcome: Sendable {
        package var format: String?
        /// The header at the end of the file, which matters if the file has no drawings.
        package var header = Header()
        package var log = DiagnosticLog()
        /// Whether the file as a whole is bad, and not just some records in it.
        package var isBroken = false
        /// The file's stored summary, if that was read instead of the drawings.
        package var summary: InkSummary?

        package init(failure: Diagnostic? = nil) {
            isBroken = failure != nil
            if let failure { log.add(failure) }
        }
    }

    /// Runs on any core for each valid drawing, and may add warnings.
    package typealias Preparation<Payload> = @Sendable (consuming Drawing, inout [Diagnostic]) throws -> Payload

    private struct Entry<Payload: Sendable>: Sendable {
        var header: Header
        var index: Int
        var id: String?
        var line: Int?
        var payload: Payload?
        var problems: [Diagnostic]
    }

    private struct Part<Payload: Sendable>: Sendable {
        var entries: [Entry<Payload>] = []
        var count = 0
        var header = Header()
        var log = DiagnosticLog()
        var summary: InkSummary?
        var failure: Diagnostic?
    }

    /// Carries an error past the reader, so that it is not blamed on the input.
    private struct ReceiverFailure: Error {
        var error: any Error
    }

    package let input: Input
    private let formats: FormatRegistry
    private let options: ReadOptions
    private var outcome = Outcome()
    private var position = 0

    package init(_ input: Input, formats: FormatRegistry, options: ReadOptions) {
        self.input = input
        self.formats = formats
        self.options = options
    }

    /// Reads the input to its end. What is wrong with it goes into the outcome, and only `receive` can throw.
    package func read<Payload: Sendable>(
        jobs: Int, prepare: @escaping Preparation<Payload>, receive: @escaping (Item<Payload>) throws -> Void
    ) throws -> Outcome {
        let queue = OrderedQueue(jobs: jobs)
        var damage: Diagnostic?
        do {
            do {
                let content = try open { damage = $0 }
                let format =
                    try options.format.map(formats.reader) ?? formats.detect(content.probe(), fileName: input.name)
                outcome.format = format.name
                try format.split(content, options: options) { [options, name = input.name] part in
                    try queue.submit {
                        Self.decode(part, options: options, fileName: name, prepare: prepare)
                    } then: { [unowned self] in
                        try take($0, receive: receive)
                    }
                }
            } catch let error where !(error is ReceiverFailure) {
                // The parts before the damage come first, unless one of them has failed already.
                if !outcome.isBroken { try queue.drain() }
                throw error
            }
            try queue.drain()
            if let damage { throw damage }
        } catch let failure as ReceiverFailure {
            throw failure.error
        } catch {
            outcome.isBroken = true
            outcome.log.add(Diagnostic(error, file: input.name))
        }
        return outcome
    }

    /// Takes off compression and a byte order mark. For repairs, damaged compression ends the content early.
    private func open(noteDamage: @escaping (Diagnostic) -> Void) throws -> Input {
        var content = try formats.unwrap(input, options.limits)
        if options.repairs, content !== input {
            content = content.endingAtDamage(noteDamage)
        }
        let start = try content.peek(count: Probe.size).prefix(3)
        if start.elementsEqual([0xef, 0xbb, 0xbf]) { _ = try content.read(count: 3) }
        guard start.starts(with: [0xff, 0xfe]) || start.starts(with: [0xfe, 0xff]) else { return content }
        guard let text = String(data: Data(try content.readToEnd(within: options.limits)), encoding: .utf16) else {
            throw Diagnostic(.malformed, "the file starts as UTF-16 text, but is not")
        }
        return Input(.memory(Array(text.utf8)), name: input.name)
    }

    private static func decode<Payload>(
        _ decode: FilePart, options: ReadOptions, fileName: String?, prepare: @escaping Preparation<Payload>
    ) -> Part<Payload> {
        var part = Part<Payload>()
        let reading = Reading(options: options, fileName: fileName) { reading, drawing in
            var entry = Entry<Payload>(
                header: reading.header, index: reading.position, id: drawing.id, line: reading.line,
                problems: drawing.problems(limits: options.limits))
            if !entry.problems.contains(where: { $0.severity == .error }) {
                do { entry.payload = try prepare(drawing, &entry.problems) } catch {
                    entry.problems.append(Diagnostic(error))
                }
            }
            part.entries.append(entry)
        }
        do { try decode(reading) } catch { part.failure = Diagnostic(error) }
        (part.count, part.header, part.log) = (reading.position, reading.header, reading.log)
        part.summary = reading.summary
        return part
    }

    private func take<Payload>(_ part: Part<Payload>, receive: (Item<Payload>) throws -> Void) throws {
        outcome.log.add(contentsOf: part.log)
        if let failure = part.failure, !options.repairs {
            outcome.isBroken = true
            throw failure
        }
        if part.count > 0 || part.header != Header() { outcome.header = part.header }
        outcome.summary = part.summary
        let isRefused = options.refusesLoss && part.log.hasLosses
        for entry in part.entries {
            let index = position + entry.index
            guard options.selection?.contains(index: index, id: entry.id) != false else { continue }
            for problem in entry.problems {
                var placed = entry.line == nil ? problem.inside("drawings[\(index)]") : problem
                (placed.file, placed.place.line) = (input.name, entry.line)
                outcome.log.add(placed)
            }
            guard let payload = entry.payload, !isRefused else { continue }
            do { try receive(Item(header: entry.header, index: index, payload: payload)) } catch {
                throw ReceiverFailure(error: error)
            }
        }
        position += part.count
        if let failure = part.failure { outcome.log.add(Diagnostic(failure, file: input.name)) }
    }
}

extension Input {
    fileprivate func endingAtDamage(_ note: @escaping (Diagnostic) -> Void) -> Input {
        var hasFailed = false
        return Input(name: name) { [self] count in
            do { return hasFailed ? [] : try readSome(count: count) } catch let problem as Diagnostic {
                guard problem.code != .limitExceeded else { throw problem }
                hasFailed = true
                note(problem)
                return []
            }
        }
    }
}
