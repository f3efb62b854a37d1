extension Header {
    /// The header for a file of drawings that came with `headers`: theirs if they agree, and else an empty one.
    init?(sharedBy headers: [Header]) {
        guard let first = headers.first else { return nil }
        self = headers.allSatisfy(first.hasSameFields) ? first : Header()
        minorVersion = headers.reduce(0) { max($0, $1.minorVersion) }
    }

    fileprivate func hasSameFields(as other: Header) -> Bool {
        metadata == other.metadata && unknownFields == other.unknownFields
    }
}

extension Drawing {
    /// Keeps the header that the drawing came with, if its new file has another. Returns whether it did.
    @discardableResult
    mutating func recordSource(_ header: Header, ifNot shared: Header) -> Bool {
        guard !header.hasSameFields(as: shared), source["header"] == nil || header != Header() else { return false }
        // A drawing that was gathered before has its own header already, and the later one goes beside it.
        source[source["header"] == nil ? "header" : "gatheredHeader"] = header.json
        return true
    }

    /// Takes back the header that the drawing had before it was gathered into a file without one.
    package mutating func removeSourceHeader(replacing shared: Header) -> Header? {
        guard shared.hasSameFields(as: Header()), let header = source["header"].flatMap({ try? Header(json: $0) })
        else { return nil }
        source["header"] = nil
        return header
    }
}
