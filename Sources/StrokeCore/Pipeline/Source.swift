import StrokeSystem

/// One input, from its bytes to validated drawings in file order.
package final class Source {
    /// One drawing on its way, behind a reference because it is handed on many times.
    package final class Item: Sendable {
        package let header: Header
        /// Empty unless the demand was for drawings, and the drawing is valid.
        package let drawing: Drawing
        fileprivate let summary: InkSummary
        fileprivate let id: String?
        fileprivate let positionInPart: Int
        fileprivate let line: Int?
        fileprivate let problems: [Diagnostic]

        fileprivate init(
            _ reading: Reading, _ drawing: consuming Drawing, id: String?, summary: InkSummary, problems: [Diagnostic]
        ) {
            (header, positionInPart, line) = (reading.header, reading.position, reading.line)
            self.drawing = drawing
            (self.id, self.summary, self.problems) = (id, summary, problems)
        }
    }

    package struct Outcome: Sendable {
        package var format: String?
        /// The header at the end of the file, which matters if the file has no drawings.
        package var header = Header()
        package var log = DiagnosticLog()
        /// Whether the file as a whole is bad, and not just some records in it.
        package var isBroken = false
        /// The valid drawings that were selected. It has the counts alone, unless the demand was for the summary.
        package var summary = InkSummary()

        package init(failure: Diagnostic? = nil) {
            isBroken = failure != nil
            if let failure { log.add(failure) }
        }
    }

    /// Runs on any core for each valid drawing, and may add warnings.
    package typealias Edit = @Sendable (inout Drawing, inout [Diagnostic]) throws -> Void
    /// Takes a valid drawing and its position in the file, from 0.
    package typealias Receiver = (Item, _ index: Int) throws -> Void

    private struct Part: Sendable {
        var items: [Item] = []
        var count = 0
        var header = Header()
        var log = DiagnosticLog()
        /// The drawings that need no item, because nothing else is wanted of them.
        var tally = InkSummary()
        var ids: [(hash: Int, positionInPart: Int)] = []
        var failure: Diagnostic?
    }

    /// Carries an error past the reader, so that it is not blamed on the input.
    private struct ReceiverFailure: Error {
        var error: any Error
    }

    package let input: Input
    /// Called after each part with the number of drawings so far.
    package var progress: ((Int) -> Void)?
    private let formats: FormatRegistry
    private let options: ReadOptions
    private var outcome = Outcome()
    private var position = 0
    private var idHashes = Set<Int>()

    package init(_ input: Input, formats: FormatRegistry, options: ReadOptions) {
        self.input = input
        self.formats = formats
        self.options = options
    }

    /// Reads the input to its end. What is wrong with it goes into the outcome, and only `receive` can throw.
    package func read(jobs: Int, edit: Edit? = nil, receive: @escaping Receiver) throws -> Outcome {
        let queue = OrderedQueue(jobs: jobs)
        var damage: Diagnostic?
        do {
            do {
                let content = try open { damage = $0 }
                let format = try format(of: content)
                outcome.format = format.name
                try format.split(content, options: options) { [options, name = input.name] part in
                    try queue.submit(isLast: !format.decodesPartsInParallel) {
                        OrderedQueue.$coreAllowance.withValue(jobs) {
                            Self.decode(part, options: options, fileName: name, edit: edit)
                        }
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

    private func format(of content: Input) throws -> any ReadableFormat {
        if let name = options.format { return try formats.reader(named: name) }
        do { return try formats.detect(content.probe(), fileName: input.name) } catch let problem as Diagnostic {
            // A table without a header has nothing to be known by, but naming its columns says what it is.
            guard problem.code == .unknownFormat, options.columns != nil else { throw problem }
            return try formats.reader(named: "csv")
        }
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

    private static func decode(_ decode: FilePart, options: ReadOptions, fileName: String?, edit: Edit?) -> Part {
        var part = Part()
        let (limits, demand) = (options.limits, options.demand)
        let talliesAlone = demand != .drawings && options.selection == nil
        /// Returns whether the drawing has been dealt with.
        func tally(_ reading: Reading, id: String?, summary: InkSummary, problems: [Diagnostic]) -> Bool {
            if demand == .verdicts, talliesAlone, let id { part.ids.append((id.hashValue, reading.position)) }
            guard talliesAlone && problems.isEmpty else { return false }
            part.tally.add(summary)
            return true
        }
        let reading = Reading(options: options, fileName: fileName) { reading, emitted in
            var drawing = consume emitted
            let id = drawing.id
            var problems = drawing.problems(limits: limits)
            if let edit, !problems.hasErrors {
                do { try edit(&drawing, &problems) } catch { problems.append(Diagnostic(error)) }
            }
            let summary = demand == .summary ? InkSummary(drawing) : InkSummary(counting: drawing)
            if tally(reading, id: id, summary: summary, problems: problems) { return }
            if demand != .drawings { drawing = Drawing() }
            part.items.append(Item(reading, drawing, id: id, summary: summary, problems: problems))
        }
        if demand == .verdicts {
            reading.deliverVerdict = { reading, id, summary, problems in
                if tally(reading, id: id, summary: summary, problems: problems) { return }
                part.items.append(Item(reading, Drawing(), id: id, summary: summary, problems: problems))
            }
        }
        do { try decode(reading) } catch { part.failure = Diagnostic(error) }
        (part.count, part.header, part.log) = (reading.position, reading.header, reading.log)
        part.tally = reading.summary ?? part.tally
        return part
    }

    private func checkIDs(of part: Part) {
        // Only so many ids are remembered, so that memory does not grow with the file.
        let repeats = part.ids.filter {
            idHashes.count < 1 << 19 ? !idHashes.insert($0.hash).inserted : idHashes.contains($0.hash)
        }
        guard let first = repeats.first else { return }
        let place = Diagnostic.Place.path("drawings[\(position + first.positionInPart)]")
        var warning = Diagnostic(.repeatedID, "two drawings share an id", at: place, severity: .warning)
        (warning.file, warning.count) = (input.name, repeats.count)
        outcome.log.add(warning)
    }

    private func take(_ part: Part, receive: Receiver) throws {
        outcome.log.add(contentsOf: part.log)
        if let failure = part.failure, !options.repairs {
            outcome.isBroken = true
            throw failure
        }
        if part.count > 0 || part.header != Header() { outcome.header = part.header }
        outcome.summary.add(part.tally)
        checkIDs(of: part)
        let isRefused = options.refusesLoss && part.log.hasLosses
        let (selection, first) = (options.selection, position)
        for item in part.items {
            let index = first + item.positionInPart
            guard selection?.contains(index: index, id: item.id) != false else { continue }
            for problem in item.problems {
                var placed = item.line == nil ? problem.inside("drawings[\(index)]") : problem
                (placed.file, placed.place.line) = (input.name, item.line)
                outcome.log.add(placed)
            }
            guard !item.problems.hasErrors, !isRefused else { continue }
            outcome.summary.add(item.summary)
            do { try receive(item, index) } catch {
                throw ReceiverFailure(error: error)
            }
        }
        position += part.count
        progress?(outcome.summary.drawingCount)
        if let failure = part.failure { outcome.log.add(Diagnostic(failure, file: input.name)) }
    }
}

extension [Diagnostic] {
    fileprivate var hasErrors: Bool { contains { $0.severity == .error } }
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
