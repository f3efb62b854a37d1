import StrokeKit
import StrokeSystem

enum Interruption {
    /// Makes Ctrl-C and its kin remove unfinished files before they end the process.
    static func cleanUpOnSignals() {
        // A file that outgrows its quota then fails like any other write.
        signal(SIGXFSZ, SIG_IGN)
        for number in [SIGINT, SIGTERM, SIGHUP, SIGPIPE] {
            let previous = signal(number) { number in
                OutputFile.removeUnfinished()
                signal(number, SIG_DFL)
                raise(number)
            }
            // `nohup` and background jobs have turned the signal off on purpose.
            if unsafeBitCast(previous, to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self) { signal(number, SIG_IGN) }
        }
    }
}
