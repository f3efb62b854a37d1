import Foundation
import TestSupport

extension Folder {
    /// Runs a shell script in the folder, with the built `stroke` on the path.
    @discardableResult
    func run(_ script: String) throws -> (status: Int32, output: String, errors: String) {
        let (process, logs) = (Process(), try Folder())
        process.executableURL = URL(fileURLWithPath: "/bin/bash")
        process.arguments = [
            "-c", "exec >'\(logs["output"])' 2>'\(logs["errors"])' </dev/null; cd '\(url.path)'\n\(script)",
        ]
        var environment = ProcessInfo.processInfo.environment
        environment["PATH"] = builtProducts.path + ":" + (environment["PATH"] ?? "")
        process.environment = environment
        // The test runner's threads block signals, and the script would inherit that.
        var (none, blocked) = (sigset_t(), sigset_t())
        sigemptyset(&none)
        pthread_sigmask(SIG_SETMASK, &none, &blocked)
        defer { pthread_sigmask(SIG_SETMASK, &blocked, nil) }
        try process.run()
        process.waitUntilExit()
        return (process.terminationStatus, try logs.text("output"), try logs.text("errors"))
    }
}
