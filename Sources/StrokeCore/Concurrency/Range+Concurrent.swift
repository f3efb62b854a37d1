import Dispatch
import Synchronization

extension Range<Int> {
    /// Transforms runs of about `length` indices on all cores, and joins the results in order.
    ///
    /// The calling thread takes part, so this is safe inside other parallel work. A single run starts no thread.
    func concurrentFlatMap<Element: Sendable>(
        inRunsOf length: Int, _ transform: @Sendable (Range<Int>) -> [Element]
    ) -> [Element] {
        let cores = OrderedQueue.coreAllowance
        // Dispatch gives each run a core, so fewer cores need fewer runs.
        let runCount = Swift.min(count / Swift.max(length, 1), cores < OrderedQueue.coreCount ? cores : .max)
        guard runCount > 1 else { return transform(self) }
        let results = Mutex([[Element]](repeating: [], count: runCount))
        DispatchQueue.concurrentPerform(iterations: runCount) { run in
            let result = transform(lowerBound + count * run / runCount..<lowerBound + count * (run + 1) / runCount)
            results.withLock { $0[run] = result }
        }
        return results.withLock { runs in
            var joined: [Element] = []
            joined.reserveCapacity(runs.reduce(0) { $0 + $1.count })
            for run in runs { joined += run }
            return joined
        }
    }
}
