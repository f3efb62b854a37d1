// Times every reader, writer, style and edit, through the library and through the command beside this program.
// Usage: StrokeBench [--only TEXT] [--seed N] [FOLDER]

import Foundation
import StrokeKit

var arguments = Array(CommandLine.arguments.dropFirst())

@MainActor func value(of flag: String) -> String? {
    guard let index = arguments.firstIndex(of: flag), index + 1 < arguments.count else { return nil }
    defer { arguments.removeSubrange(index...index + 1) }
    return arguments[index + 1]
}

let filter = value(of: "--only")
let seed = value(of: "--seed").flatMap { UInt64($0) } ?? .random(in: 0..<1_000_000)
let bench = try Bench()
defer { bench.cleanUp() }

var table = ResultTable()
if let folder = arguments.first {
    let files = try Workload.files(in: folder)
    for (format, paths) in files.sorted(by: { $0.key < $1.key }) where filter.map("read \(format)".contains) != false {
        table.add("read \(format)", workload: "own files", try bench.timeReading(paths))
    }
}
for workload in try arguments.first.map({ [try Workload(folder: $0)] }) ?? Workload.synthetic(seed: seed) {
    for job in Job.all where filter.map(job.name.contains) != false {
        table.add(job.name, workload: workload.name, try? bench.time(job, on: workload))
    }
}
print("Nanoseconds a sample, through the library / the command. Seed \(seed). A dash marks a job that was refused.\n")
print(table.markdown)
