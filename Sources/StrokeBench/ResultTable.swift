import Foundation

/// Timings by job and workload. Within each kind of job, the slowest through the library comes first.
struct ResultTable {
    private var workloads: [String] = []
    private var rows: [String: [String: Bench.Timing]] = [:]

    mutating func add(_ job: String, workload: String, _ timing: Bench.Timing?) {
        if !workloads.contains(workload) { workloads.append(workload) }
        rows[job, default: [:]][workload] = timing
    }

    var markdown: String {
        func rank(_ job: String) -> (Substring, Double) {
            (job.prefix { $0 != " " }, -(rows[job]?.values.map(\.library).max() ?? 0))
        }
        func digits(_ value: Double) -> String { String(format: value < 10 ? "%.1f" : "%.0f", value) }
        let lines = rows.keys.sorted { rank($0) < rank($1) }.map { job in
            [job] + workloads.map { rows[job]?[$0].map { "\(digits($0.library)) / \(digits($0.command))" } ?? "–" }
        }
        let head = [["Job"] + workloads, ["---"] + workloads.map { _ in "--:" }]
        return (head + lines).map { "| " + $0.joined(separator: " | ") + " |" }.joined(separator: "\n")
    }
}
