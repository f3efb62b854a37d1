import Foundation
import StrokeKit
import SyntheticInk

/// Some ink to time jobs on.
struct Workload {
    var name: String
    var drawings: [Drawing]

    static func synthetic(seed: UInt64) -> [Workload] {
        let rows = (0..<100_000).map { Drawing.handwriting(seed: seed + $0, strokes: 2, samplesPerStroke: 20) }
        return [
            Workload(name: "signature", drawings: [.handwriting(seed: seed, strokes: 3, samplesPerStroke: 120)]),
            Workload(name: "page", drawings: [.handwriting(seed: seed, strokes: 800, samplesPerStroke: 40)]),
            Workload(
                name: "long stroke", drawings: [.handwriting(seed: seed, strokes: 1, samplesPerStroke: 1_000_000)]),
            Workload(name: "100,000 drawings", drawings: rows),
        ]
    }

    /// The valid ink files in a folder, by format.
    static func files(in folder: String) throws -> [String: [String]] {
        var files: [String: [String]] = [:]
        try Batch([folder]).validate { report in
            if let format = report.format, report.status == .ok { files[format, default: []].append(report.file) }
        }
        return files
    }
}

extension Workload {
    init(folder: String) throws {
        let paths = try Self.files(in: folder).values.joined().sorted()
        self.init(
            name: "all drawings",
            drawings: try paths.flatMap { try Document(contentsOf: URL(fileURLWithPath: $0)).drawings })
        for index in drawings.indices { drawings[index].synthesizeTiming() }
    }
}
