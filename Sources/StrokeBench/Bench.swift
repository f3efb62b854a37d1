import Foundation
import StrokeKit

/// Runs jobs against the clock, with their files in a temporary folder.
struct Bench {
    /// Nanoseconds a sample.
    typealias Timing = (library: Double, command: Double)

    /// Jobs that make a file or a page for each drawing are timed on this many.
    private static let mostFiles = 2000

    private let folder = FileManager.default.temporaryDirectory.appendingPathComponent("stroke-bench-\(UUID())")
    private let command = Bundle.main.bundleURL.appendingPathComponent("stroke")

    init() throws { try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true) }

    func cleanUp() { try? FileManager.default.removeItem(at: folder) }

    func time(_ job: Job, on workload: Workload) throws -> Timing {
        guard let writer = FormatRegistry.standard.writers.first(where: { $0.name == job.format }) else {
            throw CancellationError()
        }
        var options = WriteOptions()
        if case .write(let picture) = job.work { options.picture = picture }
        let isFilePerDrawing = !writer.holdsManyDrawings && !options.picture.isSheet
        var drawings =
            isFilePerDrawing || writer.isPicture ? Array(workload.drawings.prefix(Self.mostFiles)) : workload.drawings
        for index in drawings.indices { try job.prepare(&drawings[index]) }
        let samples = drawings.reduce(0) { $0 + $1.sampleCount }
        let documents = isFilePerDrawing ? drawings.map { Document([$0]) } : [Document(drawings)]

        let (input, output) = (folder.appendingPathComponent("in.stroke"), folder.appendingPathComponent("out"))
        defer { try? FileManager.default.removeItem(at: output) }
        try Document(drawings).write(to: input)
        let conversion = ["convert", input.path, "--to", job.format, "-o", output.path + "/"] + job.flags
        let library: Double
        switch job.work {
        case .read:
            try run(conversion)
            return try timeReading(Workload.files(in: output.path).values.flatMap { $0 })
        case .write:
            library = try best {
                for document in documents { _ = try document.data(as: job.format, options: options) { _ in } }
            }
        case .edit(let change): library = try best { for var drawing in drawings { try change(&drawing) } }
        }
        let command = try best {
            try? FileManager.default.removeItem(at: output)
        } of: {
            try run(conversion)
        }
        return (library / Double(samples), command / Double(samples))
    }

    func timeReading(_ paths: [String]) throws -> Timing {
        let files = try paths.map { try Data(contentsOf: URL(fileURLWithPath: $0)) }
        var samples = 0
        let library = try best {
            samples = try files.reduce(0) { try Document(bytes: $1).drawings.reduce($0) { $0 + $1.sampleCount } }
        }
        return (library / Double(samples), try best { try run(["validate"] + paths) } / Double(samples))
    }

    /// The least time in nanoseconds of as many runs as fit in a fifth of a second, and at least one.
    private func best(after reset: () -> Void = {}, of work: () throws -> Void) rethrows -> Double {
        var (least, total) = (Double.infinity, 0.0)
        while total < 2e8 {
            reset()
            let time = try ContinuousClock().measure(work) / .nanoseconds(1)
            (least, total) = (min(least, time), total + time)
        }
        return least
    }

    /// Spawns the command directly, because `Process` polls for the end and would add milliseconds.
    private func run(_ arguments: [String]) throws {
        var actions = SpawnActions()
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        for stream: Int32 in [1, 2] { posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0) }
        let words = ([command.path] + arguments).map { strdup($0) }
        defer { for word in words { free(word) } }
        var (process, status): (pid_t, Int32) = (0, 0)
        guard posix_spawn(&process, command.path, &actions, nil, words + [nil], [nil]) == 0,
            waitpid(process, &status, 0) == process, status == 0
        else { throw Diagnostic(.usage, "stroke \(arguments.prefix(8).joined(separator: " ")) failed") }
    }
}

#if canImport(Darwin)
    private typealias SpawnActions = posix_spawn_file_actions_t?
    extension SpawnActions {
        fileprivate init() { self = nil }
    }
#else
    private typealias SpawnActions = posix_spawn_file_actions_t
#endif
