import Foundation
import StrokeKit
import TestSupport
import Testing

private let tap = Drawing([Stroke(x: [1, 2], y: [3, 4])])

private func json(_ drawings: [Drawing] = [tap], title: String? = nil) throws -> [UInt8] {
    try Document(drawings, metadata: title.map { ["title": .string($0)] } ?? [:]).bytes(as: "json")
}

@discardableResult
private func convert(
    _ inputs: [String], to destination: Conversion.Destination, format: String? = nil,
    _ change: (inout Conversion) -> Void = { _ in }
) throws -> (files: [FileReport], shared: [Diagnostic]) {
    var (conversion, files) = (Conversion(to: destination, format: format, isExport: format == "svg"), [FileReport]())
    change(&conversion)
    let shared = try Batch(inputs).convert(conversion) { files.append($0) }
    return (files, shared)
}

@Test func exportMirrorsFoldersAndSkipsWhatIsNotInk() throws {
    let folder = try Folder()
    try folder.save("in/a.json", json())
    try folder.save("in/A.stroke.json", json())
    try folder.save("in/deep/b.json", json([tap, tap]))
    try folder.save("in/README.md", "Hello".utf8)
    try folder.save("in/.hidden.json", json())
    try folder.save("in/damaged.inkml", "Hello".utf8)
    try FileManager.default.createSymbolicLink(atPath: folder["in/deep/loop"], withDestinationPath: "..")
    for _ in 0..<2 {
        let statuses = try convert([folder["in"]], to: .folder(folder["in/out"]), format: "svg").files.map(\.status)
        #expect(statuses == [.skipped, .ok, .skipped, .ok, .failed, .ok, .skipped])
        #expect(folder.files(in: "in/out") == ["A.svg", "a~2.svg", "deep/b-001.svg", "deep/b-002.svg"])
    }
}

@Test func gatheredFilesAreTraceableAndSplitBack() throws {
    let folder = try Folder()
    try folder.save("in/one.json", json(title: "One"))
    try folder.save("in/sub/two.json", json([tap, tap], title: "Two"))
    try convert([folder["in"]], to: .file(folder["all.stroke"]))
    let all = try Document(contentsOf: folder.url("all.stroke"))
    #expect(all.header == Header())
    #expect(all.drawings.map { $0.source["file"] } == ["one.json", "sub/two.json", "sub/two.json"])
    #expect(all.drawings.map { $0.source["header"]?["metadata"]?["title"] } == ["One", "Two", "Two"])
    try convert([folder["all.stroke"]], to: .folder(folder["out"]), format: "inkml")
    #expect(folder.files(in: "out") == ["one.inkml", "sub/two-001.inkml", "sub/two-002.inkml"])
}

@Test func namesStayInsideTheFolderAndNeverCollide() throws {
    let folder = try Folder()
    var drawings = ["../../up", "same", "same", "-rf", String(repeating: "é", count: 200)].map {
        Drawing(tap.strokes, id: $0, metadata: ["label": ".."])
    }
    drawings[1].source["file"] = "../../../x"
    let input = try folder.save("a.json", json(drawings))
    try convert([input], to: .folder(folder["out"]), format: "svg") { $0.nameTemplate = "{label}/{id}" }
    let long = String(repeating: "é", count: 100)
    #expect(
        folder.files(in: "out") == ["_./_._.._up.svg", "_./_rf.svg", "_./same.svg", "_./same~2.svg", "_./\(long).svg"])
    try convert([input], to: .folder(folder["plain"]), format: "svg")
    #expect(folder.files(in: "plain").first == "_./_./_./x.svg")
    #expect(
        failure { try convert([input], to: .folder(folder["out"])) { $0.nameTemplate = "../{id}" } }?.code == .usage)
}

@Test func anIncompleteResultNeverReplacesAFileUnasked() throws {
    let folder = try Folder()
    let inputs = [try folder.save("good.json", json()), try folder.save("cut.json", json().dropLast(9))]
    let output = try folder.save("out.stroke", [1])
    chmod(output, 0o640)
    #expect(try convert(inputs, to: .file(output)).shared.map(\.code) == [.notReplaced])
    #expect(try folder.bytes("out.stroke") == [1])
    #expect(try convert(inputs, to: .file(output)) { $0.skipsBad = true }.files.map(\.status) == [.ok, .failed])
    #expect(try Document(contentsOf: folder.url("out.stroke")).drawings.count == 1)
    #expect(FileStatus(path: output).map { $0.mode & 0o777 } == 0o640)
    try convert([inputs[1]], to: .file(folder["none.stroke"]))
    #expect(folder.files() == ["cut.json", "good.json", "out.stroke"])
}

@Test(arguments: ["stroke", "json", "jsonl"])
func validationCountsTheInkAndFindsRepeatedIDs(format: String) throws {
    let folder = try Folder()
    let drawings = ["a", "b", "a", "a"].map { Drawing(tap.strokes, id: $0) } + [Drawing()]
    var reports: [FileReport] = []
    try Batch([folder.save("a", Document(drawings).bytes(as: format))]).validate { reports.append($0) }
    #expect(reports.map { [$0.summary.drawingCount, $0.summary.strokeCount, $0.summary.sampleCount] } == [[5, 4, 8]])
    #expect(reports[0].diagnostics.map { "\($0.code.name) \($0.count)" } == ["repeated-id 2", "no-ink 1"])
    #expect(reports[0].diagnostics[0].place.path == "drawings[2]")
}

@Test func anInputIsNeverOverwritten() throws {
    let folder = try Folder()
    let input = try folder.save("in/a.stroke.json", json())
    try FileManager.default.createSymbolicLink(atPath: folder["link.json"], withDestinationPath: input)
    #expect(failure { try convert([input], to: .file(folder["link.json"])) }?.code == .usage)
    #expect(failure { try convert([folder["in"]], to: .file(input)) }?.code == .usage)
    #expect(failure { try convert([folder["in"]], to: .folder(folder["in/."])) }?.code == .usage)
    #expect(try convert([input], to: .folder(folder["in"]), format: "json").files.map(\.status) == [.failed])
    #expect(try folder.bytes("in/a.stroke.json") == json())
}

@Test func strictWritesNothingWhenSomethingIsLost() throws {
    let folder = try Folder()
    let input = try folder.save("a.json", json([Drawing(tap.strokes, background: .white)]))
    let lost = try convert([input], to: .file(folder["a.ndjson"])) { $0.isStrict = true }.shared
    #expect(lost.map(\.severity) == [.error] && lost[0].message == "quickdraw does not hold background")
    try convert([input], to: .folder(folder["out"]), format: "quickdraw") { $0.isStrict = true }
    #expect(folder.files() == ["a.json"])
}

@Test(arguments: [false, true])
func updateLeavesNewerOutputs(isFolder: Bool) throws {
    let folder = try Folder()
    let input = try folder.save("a.json", json())
    let output = try folder.save("out/a.stroke", [1])
    for (age, status) in [(-100.0, FileReport.Status.skipped), (100, .ok)] {
        try FileManager.default.setAttributes([.modificationDate: Date(timeIntervalSinceNow: age)], ofItemAtPath: input)
        let result = try convert([input], to: isFolder ? .folder(folder["out"]) : .file(output)) {
            $0.updatesOnly = true
        }
        #expect(result.files.map(\.status) == [status])
        #expect(try (folder.bytes("out/a.stroke") == [1]) == (status == .skipped))
    }
}

@Test func largeAndSmallFilesKeepTheirOrderWhateverTheThreads() throws {
    let folder = try Folder()
    let large = (0..<260).map { Drawing.handwriting(seed: $0) }
    let inputs = try (0..<40).map { try folder.save("in/\($0).json", json($0 == 20 ? large : [large[$0]])) }
    for jobs in [1, 4] {
        var batch = Batch(inputs)
        batch.jobs = jobs
        _ = try batch.convert(Conversion(to: .file(folder["\(jobs).stroke"]))) { _ in }
    }
    #expect(try folder.bytes("1.stroke") == folder.bytes("4.stroke"))
    #expect(
        try Document(contentsOf: folder.url("4.stroke")).drawings.map(\.strokes)
            == (large[..<20] + large + large[21..<40]).map(\.strokes))
    try convert([inputs[20]], to: .folder(folder["out"]))
    #expect(try Document(contentsOf: folder.url("out/20.stroke")).drawings == large)
}
