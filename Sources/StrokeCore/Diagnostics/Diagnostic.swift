/// A problem with a file. Every error that this package throws is one of these.
public struct Diagnostic: Error, Equatable, Sendable {
    /// How much a problem matters.
    public enum Severity: String, Sendable {
        /// The input is odd, but all of it was understood.
        case warning
        /// Something was left out, because it is not ink or the target cannot hold it.
        case loss
        /// The input is corrupt, or the output failed.
        case error
    }

    /// Where in a file a problem lies. Each format fills in what it knows.
    public struct Place: Hashable, Sendable {
        /// The offset from the start of the data, after any decompression.
        public var byte: Int?
        /// The line, counted from 1.
        public var line: Int?
        /// A path into the model, such as `drawings[0].strokes[3]`, or the name of a member of an archive.
        public var path: String?

        /// Creates a place.
        public init(byte: Int? = nil, line: Int? = nil, path: String? = nil) {
            self.byte = byte
            self.line = line
            self.path = path
        }

        /// Returns the place of a byte.
        public static func byte(_ offset: Int) -> Place { Place(byte: offset) }
        /// Returns the place of a line.
        public static func line(_ number: Int) -> Place { Place(line: number) }
        /// Returns the place of a value in the model.
        public static func path(_ path: String) -> Place { Place(path: path) }
    }

    /// The kind of problem, for programs to match on.
    public var code: Code
    /// How much it matters.
    public var severity: Severity
    /// The cause, for people to read.
    public var message: String
    /// The file, where there is one.
    public var file: String?
    /// Where the problem first occurs.
    public var place: Place
    /// How often it occurs.
    public var count = 1

    /// Creates a diagnostic.
    public init(_ code: Code, _ message: String, at place: Place = Place(), severity: Severity = .error) {
        self.code = code
        self.severity = severity
        self.message = message
        self.place = place
    }

    /// Wraps any error, which a format that an app has registered may throw.
    package init(_ error: any Error, file: String? = nil) {
        self = error as? Diagnostic ?? Diagnostic(.malformed, String(describing: error))
        self.file = self.file ?? file
    }

    /// The diagnostic as an error if it is a loss, for strict jobs.
    package var refusingLoss: Diagnostic {
        var copy = self
        if severity == .loss { copy.severity = .error }
        return copy
    }

    /// Returns the diagnostic with `parent` put in front of its path.
    package func inside(_ parent: String) -> Diagnostic {
        var copy = self
        copy.place.path = parent + (place.path.map { $0.hasPrefix("[") ? $0 : "." + $0 } ?? "")
        return copy
    }
}

extension Diagnostic: CustomStringConvertible {
    /// One line with the file, place, severity, cause and code, which is safe to print on a terminal.
    public var description: String {
        let marks: [String?] = [place.line.map { "line \($0)" }, place.byte.map { "byte \($0)" }, place.path]
        let location = marks.compactMap { $0 }.joined(separator: ", ")
        let parts: [String?] = [file, location.isEmpty ? nil : location, severity.rawValue, message]
        let times = count > 1 ? " (\(count) times)" : ""
        return (parts.compactMap { $0 }.joined(separator: ": ") + "\(times) [\(code.name)]").printable
    }
}

extension StringProtocol {
    /// The text with control and direction characters spelled out, so that it cannot steer a terminal.
    package var printable: String {
        unicodeScalars.reduce(into: "") { text, scalar in
            switch scalar.value {
            case 0..<0x20, 0x7f...0x9f, 0x2028...0x202e, 0x2066...0x2069: text += scalar.escaped(asASCII: true)
            default: text.unicodeScalars.append(scalar)
            }
        }
    }

    /// The start of a user's text in quotation marks, for a message.
    package var quoted: String {
        let start = unicodeScalars.prefix(61)
        return "\"" + String(String.UnicodeScalarView(start.prefix(60))) + (start.count > 60 ? "…\"" : "\"")
    }
}
