import Dispatch
import StrokeKit
import Synchronization

/// One line on a terminal with the count, the rate and the time left. A quick job never shows it.
final class ProgressLine: Sendable {
    private struct State {
        var lastShown = 0.0
        var isVisible = false
        var totalBytes: Int?
    }

    private let batch: Batch
    private let start = ContinuousClock.now
    private let state = Mutex(State())

    init(for batch: Batch) { self.batch = batch }

    @Sendable func update(bytes: Int, drawings: Int) {
        let elapsed = start.secondsAgo
        state.withLock { state in
            guard elapsed - state.lastShown >= 0.25 else { return }
            if state.lastShown == 0 {
                // Measuring a large folder takes a while, so the job does not wait for it.
                DispatchQueue.global().async { [self] in
                    let total = batch.byteCount
                    self.state.withLock { $0.totalBytes = total }
                }
            }
            var text = "\(drawings.of("drawing")), \(Int(Double(drawings) / elapsed).grouped) a second"
            if let total = state.totalBytes, bytes > 0, total >= bytes {
                let left = Int(elapsed * Double(total - bytes) / Double(bytes)) + 1
                text += ", \(100 * bytes / total)%, " + (left < 120 ? "\(left) s" : "\(left / 60) min") + " left"
            }
            Console.errors.print("\r\(text)\u{1b}[K", terminator: "")
            (state.lastShown, state.isVisible) = (elapsed, true)
        }
    }

    func clear() {
        state.withLock { state in
            if state.isVisible { Console.errors.print("\r\u{1b}[K", terminator: "") }
            state.isVisible = false
        }
    }
}
