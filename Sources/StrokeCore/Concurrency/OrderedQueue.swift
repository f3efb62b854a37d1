import Dispatch
import StrokeSystem

/// Runs work on several cores and hands the results back in order, on the thread that submits it.
///
/// Only a few results wait at any time, so memory does not grow with the amount of work.
package final class OrderedQueue {
    private final class Slot<Value>: @unchecked Sendable {
        /// Written before `isDone` is signalled, and read after waiting for it.
        var result: Result<Value, any Error>?
        let isDone = DispatchSemaphore(value: 0)
    }

    package static let coreCount = max(1, Int(sysconf(Int32(_SC_NPROCESSORS_ONLN))))

    /// The cores that the current piece of work may use by itself.
    @TaskLocal package static var coreAllowance = coreCount

    private let jobs: Int
    private let depth: Int
    private let freeCores: DispatchSemaphore
    private var pending: [() throws -> Void] = []

    /// - Parameter backlog: The pieces of work for each core that may be under way or waiting.
    package init(jobs: Int, backlog: Double = 3) {
        (self.jobs, depth) = (jobs, Int(Double(jobs) * backlog))
        self.freeCores = DispatchSemaphore(value: max(1, jobs))
    }

    /// Starts `work`, first finishing the oldest work if too much is waiting.
    ///
    /// The last work runs on this thread if nothing else is waiting, so that a small job starts no threads.
    package func submit<Value: Sendable>(
        isLast: Bool = false, _ work: @escaping @Sendable () throws -> Value,
        then finish: @escaping (Value) throws -> Void
    ) throws {
        guard jobs > 1, !(isLast && pending.isEmpty) else { return try finish(work()) }
        while pending.count >= depth { try pending.removeFirst()() }
        let slot = Slot<Value>()
        DispatchQueue.global().async { [freeCores] in
            freeCores.wait()
            slot.result = Result(catching: work)
            freeCores.signal()
            slot.isDone.signal()
        }
        pending.append {
            slot.isDone.wait()
            if let result = slot.result.take() { try finish(result.get()) }
        }
    }

    /// Finishes all work that has been submitted.
    package func drain() throws {
        while !pending.isEmpty { try pending.removeFirst()() }
    }
}
