extension FormatRegistry {
    /// Tells the format from the content. The file's name only decides between formats that fit equally well.
    package func detect(_ probe: Probe, fileName: String?) throws -> any ReadableFormat {
        guard !probe.isWholeFile || !probe.head.allSatisfy(\.isWhitespace) else {
            throw Diagnostic(.emptyFile, "the file is empty")
        }
        var fitting = bestFits(probe)
        if fitting.isEmpty { fitting = bestFitsAfterBadLines(probe) }
        if fitting.count == 1 { return fitting[0] }
        guard !fitting.isEmpty else {
            // A cut or broken file gets a better message from its own reader.
            if let problem = probe.jsonProblem, probe.isWholeFile, fileName?.hasExtension("json") != false {
                throw problem
            }
            throw Diagnostic(.unknownFormat, "\(probe.sighting) fits no ink format; name one with --from")
        }
        let named = fitting.filter { $0.ending(of: fileName ?? "") != nil }
        if named.count == 1 { return named[0] }
        let names = fitting.map { $0.name }.joined(separator: " and ")
        throw Diagnostic(.ambiguous, "\(probe.sighting) fits \(names); choose with --from")
    }

    private func bestFits(_ probe: Probe) -> [any ReadableFormat] {
        var (best, fitting) = (FormatMatch.plausible, [any ReadableFormat]())
        for reader in readers {
            let match = reader.match(probe)
            if match > best { (best, fitting) = (match, []) }
            if match == best { fitting.append(reader) }
        }
        return fitting
    }

    /// A bad first line must cost no more than any other.
    private func bestFitsAfterBadLines(_ probe: Probe) -> [any ReadableFormat] {
        for line in probe.head.split(separator: 0x0a, maxSplits: 4).dropFirst().prefix(3) {
            guard line.first == UInt8(ascii: "{") else { continue }
            // The line is doubled to look like one of many.
            let doubled = Probe(head: Array(line + [0x0a] + line), isWholeFile: false)
            let fitting = bestFits(doubled).filter { $0 is any LineFormat }
            if !fitting.isEmpty { return fitting }
        }
        return []
    }
}

extension Probe {
    /// What the file looks like, for a message.
    fileprivate var sighting: String {
        if let xmlRoot { return "XML with the root \(xmlRoot.quoted)" }
        if let keys = (json?.object ?? json?.array?.first?.object)?.members.prefix(5), !keys.isEmpty {
            return "JSON with the keys " + keys.map(\.key.quoted).joined(separator: ", ")
        }
        if head.prefix(512).contains(where: { $0 < 9 }) {
            let digits = head.prefix(8).map { String(256 + Int($0), radix: 16).dropFirst() }
            return "binary data that starts with " + digits.joined(separator: " ")
        }
        let start = head.drop(while: \.isWhitespace).prefix(40).prefix { $0 >= 0x20 || $0 == 9 }
        return "text that starts with " + String(decoding: start, as: UTF8.self).quoted
    }
}
