import CLibXML2

/// The package's one XML parser: libxml2's SAX2 interface, which here never opens another file or address.
package final class XMLReader {
    private let handler: any XMLHandler
    private var guardian: XMLGuard
    private var parser: xmlParserCtxtPtr?
    /// libxml2 gets nothing more after a failure, which is the safe way to stop it.
    private var feed: XMLFeed
    private var pendingText = ByteBuffer(capacity: 1024)
    private var hasClosedRoot = false
    private var failure: (any Error)?

    /// Reads a whole file. The handler has had everything before the damage when an error is thrown.
    ///
    /// - Throws: `truncated`, `malformed` or `limit-exceeded` with a line, or what the handler throws.
    package static func read(_ bytes: [UInt8], limits: Limits, into handler: any XMLHandler) throws {
        try read(.memory(bytes), limits: limits, into: handler)
    }

    /// Does the same, and holds only a piece of a stored file in memory at a time.
    package static func read(_ store: ByteStore, limits: Limits, into handler: any XMLHandler) throws {
        try XMLReader(store, limits: limits, handler: handler).run()
    }

    private init(_ store: ByteStore, limits: Limits, handler: any XMLHandler) throws {
        self.handler = handler
        feed = try XMLFeed(store)
        guardian = XMLGuard(byteCount: store.count, limits: limits)
    }

    private static let initialization: Void = xmlInitParser()

    private var line: Int { feed.skippedLines + Int(xmlSAX2GetLineNumber(parser)) }

    private func run() throws {
        Self.initialization
        // Long paths need HUGE, and Illustrator's files need NOENT. XMLGuard stands in for the checks that they lift.
        var options = XML_PARSE_HUGE.rawValue | XML_PARSE_NOENT.rawValue | XML_PARSE_NONET.rawValue
        if feed.hasStaleEncoding { options |= XML_PARSE_IGNORE_ENC.rawValue }
        var callbacks = Self.callbacks
        let context = Unmanaged.passUnretained(self).toOpaque()
        let fetch: xmlInputReadCallback = { XMLReader.at($0).fetch(into: $1, count: Int($2)) }
        parser = xmlCreateIOParserCtxt(&callbacks, context, fetch, nil, context, XML_CHAR_ENCODING_NONE)
        guard let parser else { throw Diagnostic(.readFailed, "the XML parser could not be started") }
        defer { strokeXMLFreeParser(parser) }
        xmlCtxtUseOptions(parser, Int32(options))
        let status = withExtendedLifetime(self) { xmlParseDocument(parser) }
        if let failure { throw failure }
        guard status == 0, hasClosedRoot else { throw Diagnostic(.malformed, "the XML is damaged", at: .line(line)) }
    }

    private func fetch(into buffer: UnsafeMutablePointer<CChar>?, count: Int) -> Int32 {
        guard failure == nil else { return 0 }
        do { return Int32(try feed.fill(UnsafeMutableRawBufferPointer(start: buffer, count: count))) } catch {
            failure = error
            return 0
        }
    }

    private static func at(_ context: UnsafeMutableRawPointer?) -> XMLReader {
        Unmanaged.fromOpaque(context.unsafelyUnwrapped).takeUnretainedValue()
    }

    /// Runs one step unless an earlier one has failed, since callbacks can go on after that.
    @inline(__always)
    private static func step(_ context: UnsafeMutableRawPointer?, _ body: (XMLReader) throws -> Void) {
        let reader = at(context)
        guard reader.failure == nil else { return }
        do {
            try body(reader)
        } catch var diagnostic as Diagnostic {
            if diagnostic.file == nil { diagnostic.place.line = diagnostic.place.line ?? reader.line }
            reader.failure = diagnostic
        } catch {
            reader.failure = error
        }
    }

    /// `externalSubset`, `resolveEntity` and `getParameterEntity` stay nil, since they are what would open files.
    private static var callbacks: xmlSAXHandler {
        var callbacks = xmlSAXHandler()
        callbacks.initialized = XML_SAX2_MAGIC
        callbacks.startElementNs = {
            context, name, prefix, namespace, namespaceCount, _, count, defaulted, attributes in
            XMLReader.step(context) { reader in
                try reader.flushText()
                let tag = XMLTag(
                    name: XMLText(terminated: name), endIndex: Int(count), prefixStart: prefix,
                    namespaceStart: namespace, attributes: attributes, line: reader.line)
                try reader.guardian.enter(tag, namespaceCount: Int(namespaceCount), defaultedCount: Int(defaulted))
                try reader.handler.start(tag)
            }
        }
        callbacks.endElementNs = { context, name, _, _ in
            XMLReader.step(context) { reader in
                try reader.flushText()
                reader.guardian.leave()
                reader.hasClosedRoot = reader.guardian.depth == 0
                try reader.handler.end(XMLText(terminated: name))
            }
        }
        callbacks.characters = { context, start, count in
            XMLReader.step(context) {
                $0.pendingText.append(bytes: UnsafeBufferPointer(start: start, count: Int(count)))
            }
        }
        callbacks.ignorableWhitespace = callbacks.characters
        callbacks.cdataBlock = callbacks.characters
        callbacks.entityDecl = { context, name, type, _, _, content in
            XMLReader.step(context) { try $0.guardian.declareEntity(name, type: type, content: content) }
        }
        callbacks.getEntity = { context, name in
            var entity: xmlEntityPtr?
            XMLReader.step(context) { entity = try $0.guardian.entity(name) }
            return entity
        }
        callbacks.attributeDecl = { context, _, _, _, _, defaultValue, choices in
            xmlFreeEnumeration(choices)
            if defaultValue != nil { XMLReader.step(context) { try $0.guardian.declareDefault() } }
        }
        callbacks.serror = { (context, error: StrokeXMLError?) in
            if let error { XMLReader.step(context) { try $0.judge(error.pointee) } }
        }
        return callbacks
    }

    private func flushText() throws {
        guard pendingText.count > 0 else { return }
        try pendingText.withBytes { try handler.text(XMLText($0)) }
        pendingText.removeAll()
    }

    /// Lets lesser errors pass, such as an undeclared prefix or an `xml:id` that is not a name.
    private func judge(_ error: xmlError) throws {
        let losesText = error.code == XML_WAR_UNDECLARED_ENTITY.rawValue && guardian.depth > 0
        guard error.level == XML_ERR_FATAL || losesText else { return }
        if strokeXMLIsLimit(error.code) != 0 {
            throw Diagnostic(.limitExceeded, "entities or text expand without bound")
        }
        let isAtEnd = try strokeXMLHasTagEndAhead(parser) == 0 && !feed.hasTagEndAhead()
        let isInsideTag = error.code != XML_ERR_TAG_NAME_MISMATCH.rawValue
        if isAtEnd && isInsideTag && !hasClosedRoot {
            throw Diagnostic(.truncated, "the XML ends before its root element is closed")
        }
        let cause = error.message.flatMap { String(cString: $0).split(separator: "\n").first } ?? "unknown cause"
        throw Diagnostic(.malformed, "the XML is not well-formed: \(cause.prefix(200).trimmed)")
    }
}
