/// The formats that files are opened and saved with.
public struct FormatRegistry: Sendable {
    /// The formats that can be read.
    public private(set) var readers: [any ReadableFormat] = []
    /// The formats that can be written.
    public private(set) var writers: [any WritableFormat] = []
    /// Takes any compression off an input.
    package var unwrap: @Sendable (Input, Limits) throws -> Input = { input, _ in input }
    /// Compresses a piece of a `.gz` or `.svgz` file, if the registry can.
    package var compress: (@Sendable ([UInt8]) -> [UInt8])?

    /// Creates a registry without formats.
    public init() {}

    /// The binary, JSON and JSON Lines formats, which need no other library.
    public static var native: FormatRegistry {
        var registry = FormatRegistry()
        registry.register(BinaryFormat())
        registry.register(JSONFormat())
        registry.register(JSONLinesFormat())
        return registry
    }

    /// Adds a reader, in place of any with the same name.
    public mutating func register(_ format: some ReadableFormat) {
        readers.removeAll { $0.name == format.name }
        readers.append(format)
    }

    /// Adds a writer, in place of any with the same name.
    public mutating func register(_ format: some WritableFormat) {
        writers.removeAll { $0.name == format.name }
        writers.append(format)
    }

    /// Adds a format that is both read and written, in place of any with the same name.
    public mutating func register(_ format: some ReadableFormat & WritableFormat) {
        readers.removeAll { $0.name == format.name }
        writers.removeAll { $0.name == format.name }
        readers.append(format)
        writers.append(format)
    }

    package func reader(named name: String) throws -> any ReadableFormat {
        if let format = readers.first(where: { $0.name == name.lowercased() }) { return format }
        throw refusal(of: name, verb: "read", choices: readers.map { $0.name })
    }

    package func writer(named name: String) throws -> any WritableFormat {
        if let format = writers.first(where: { $0.name == name.lowercased() }) { return format }
        throw refusal(of: name, verb: "written", choices: writers.map { $0.name })
    }

    /// The first writer that has the longest of the file's endings.
    package func writer(forFile path: String) throws -> any WritableFormat {
        let lengths = writers.map { $0.ending(of: uncompressedName(path))?.count ?? 0 }
        guard let longest = lengths.max(), longest > 0, let index = lengths.firstIndex(of: longest) else {
            let endings = writers.map { "." + $0.fileExtensions[0] }.joined(separator: " ")
            let message =
                "the name \(path.namePart.quoted) tells no format; end it in / for a folder, or in one of \(endings)"
            throw Diagnostic(.usage, message)
        }
        return writers[index]
    }

    /// Returns what takes the bytes for `file`, and compresses them if its name asks for that.
    package func destination(_ file: OutputFile, named path: String?) -> ([UInt8]) throws -> Void {
        guard let compress, let path, uncompressedName(path) != path else { return file.write }
        return { bytes in
            if !bytes.isEmpty { try file.write(compress(bytes)) }
        }
    }

    private func uncompressedName(_ path: String) -> String {
        let ending = compress == nil ? 0 : path.hasExtension("gz") ? 3 : path.hasExtension("svgz") ? 1 : 0
        return String(decoding: path.utf8.dropLast(ending), as: UTF8.self)
    }

    private func refusal(of name: String, verb: String, choices: [String]) -> Diagnostic {
        if readers.contains(where: { $0.name == name }) || writers.contains(where: { $0.name == name }) {
            return Diagnostic(.usage, "\(name) files cannot be \(verb)")
        }
        let hint = name.suggestion(among: choices) ?? "; the formats are \(choices.joined(separator: ", "))"
        return Diagnostic(.usage, "\(name.quoted) is not a format\(hint)")
    }
}

extension InkFormat {
    /// The longest of the format's extensions that `path` has.
    package func ending(of path: String) -> String? {
        fileExtensions.filter { path.hasExtension($0) }.max { $0.count < $1.count }
    }
}
