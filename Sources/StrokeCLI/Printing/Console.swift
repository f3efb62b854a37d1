import StrokeKit
import StrokeSystem

/// Standard output or standard error, for messages.
struct Console {
    static let output = Console(.standardOutput)
    static let errors = Console(.standardError)

    /// Whether the stream is a terminal that understands control sequences.
    let isInteractive: Bool
    private let file: File
    private let usesColor: Bool

    private init(_ file: File) {
        self.file = file
        isInteractive = file.isTerminal && getenv("TERM").map { String(cString: $0) } != "dumb"
        usesColor = isInteractive && getenv("NO_COLOR")?.pointee ?? 0 == 0
    }

    /// There is nowhere to report a message that cannot be written.
    func print(_ text: String, terminator: String = "\n") { try? file.write(Array((text + terminator).utf8)) }

    func show(_ diagnostic: Diagnostic) { print(line(for: diagnostic)) }

    func line(for diagnostic: Diagnostic) -> String {
        let text = (diagnostic.file == nil ? "stroke: " : "") + diagnostic.description
        return usesColor ? "\u{1b}[\(diagnostic.severity == .error ? 31 : 33)m\(text)\u{1b}[0m" : text
    }
}

extension Int {
    /// The number with commas between thousands.
    var grouped: String {
        self < 1000 ? String(self) : (self / 1000).grouped + "," + String(1000 + self % 1000).dropFirst()
    }

    /// The number before a noun, which gets its plural.
    func of(_ noun: String) -> String { "\(grouped) \(noun)\(self == 1 ? "" : "s")" }
}

extension Double {
    func text(decimals: Int) -> String {
        var buffer = ByteBuffer(capacity: 64)
        buffer.append(self, decimals: decimals)
        return buffer.text
    }
}

extension ContinuousClock.Instant {
    var secondsAgo: Double { (ContinuousClock.now - self) / .seconds(1) }
}
