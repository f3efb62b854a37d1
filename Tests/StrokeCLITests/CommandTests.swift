import Foundation
import TestSupport
import Testing

private func folderWithInk() throws -> Folder {
    let folder = try Folder()
    let stroke = Stroke(x: [1, 11], y: [2, 4], t: [0, 500])
    try folder.save("a.json", Document([Drawing([stroke], id: "first")]).bytes(as: "json"))
    try folder.save("many.stroke", Document((0..<40).map { .handwriting(seed: $0) }).bytes(as: "stroke"))
    try folder.save(
        "ragged.json",
        #"{"format":"stroke","version":"1.0","drawings":[{"strokes":[{"samples":{"x":[1],"y":[]}}]}]}"#.utf8)
    return folder
}

@Test(arguments: [
    ("", "Commands:"), ("convert a.json --color red", "do not apply to json"),
    ("convrt a.json", "did you mean convert?"),
    ("export a.json --stile x", "did you mean --style?"),
    ("convert a.json --to inklm", "did you mean inkml?"), ("convert a.json --to pencilkit", "cannot be written"),
    ("export a.json --style outlin", "did you mean outline?"), ("convert", "an input is missing"),
    ("convert a.json -o", "needs a value"),
    ("validate a.json --crop", "it belongs to convert and export"),
    ("convert a.json -o a.json", "would overwrite an input"),
    ("validate a.json --report a.json", "would overwrite an input"),
    ("export many.stroke -o one.svg", "write to a folder"),
    ("convert a.json -o out.what", "tells no format"), ("convert a.json --jobs 0", "from 1 to 1024"),
    ("convert a.json --thin 1", "need --brush speed"), ("export a.json --to csv", "use convert"),
    ("convert a.json --select 0", "numbers from 1"),
])
func wrongUsageIsExplained(arguments: String, message: String) throws {
    let folder = try folderWithInk()
    let result = try folder.run("stroke \(arguments)")
    #expect(result.status == 2)
    #expect(result.errors.contains(message), "\(result.errors)")
    #expect(result.output == "" && folder.files().count == 3)
}

@Test func validateGivesOneRecordForEachFile() throws {
    let result = try folderWithInk().run("stroke validate --json ragged.json gone.json - < a.json")
    #expect(result.status == 1)
    let records = try result.output.split(separator: "\n").map {
        try JSONReader.parse(Array($0.utf8)[...], limits: Limits())
    }
    #expect(records.map { $0["status"] } == ["failed", "failed", "ok"])
    #expect(records.map { $0["diagnostics"]?.array?.first?["code"] } == ["ragged-columns", "read-failed", nil])
    #expect(records[0]["diagnostics"]?.array?.first?["path"] == "drawings[0].strokes[0].samples.y")
}

@Test func infoShowsAFileAtAGlance() throws {
    let expected = """
        standard input
          format    json
          drawings  1
          strokes   1
          samples   2
          channels  x y t
          bounds    10 × 2 at 1, 2
          duration  0.5 s

        """
    #expect(try folderWithInk().run("gzip < a.json | stroke info -").output == expected)
}

@Test func editsAreMadeInTheirOrder() throws {
    let result = try folderWithInk().run(
        "stroke convert a.json --to=quickdraw --precision 5 --drop t,metadata --transform 'scale(2)' --rate 4 -q")
    #expect(result.output == #"{"drawing":[[[0,10,20],[5,5,10]]]}"# + "\n")
}

@Test func aLossIsReportedOnceAndABatchGoesOn() throws {
    let folder = try folderWithInk()
    let result = try folder.run(
        "stroke convert many.stroke ragged.json --select 1-3,id:x --to svg -o out/ --report report.jsonl")
    #expect(result.status == 1)
    #expect(
        result.errors.split(separator: "\n").dropFirst().first
            == "many.stroke: loss: svg does not hold time (3 times) [not-exported]")
    #expect(folder.files(in: "out") == ["many-001.svg", "many-002.svg", "many-003.svg"])
    #expect(try folder.text("report.jsonl").split(separator: "\n").count == 2)
    let across = try folder.run("stroke convert many.stroke many.stroke --select 1 --to svg -q -o out/").errors
    #expect(across == "many.stroke: loss: svg does not hold time, here and in 1 other file (2 times) [not-exported]\n")
    #expect(try folder.run("stroke export many.stroke -q -o out/").errors == "")
    #expect(try folder.run("stroke convert many.stroke --select 99").status == 1)
}

@Test(arguments: [
    ("a.json --drop time", "no channel \"time\" to drop; t, x, y remain"),
    ("a.json --duration 9", "keeps its recorded time"),
    ("a.json --name '{lable}' -o out/", "no metadata \"lable\""),
])
func anOptionWithoutEffectIsPointedOut(arguments: String, message: String) throws {
    let result = try folderWithInk().run("stroke convert \(arguments)")
    #expect(result.status == 0 && result.errors.contains(message), "\(result.errors)")
}

@Test func aDataSetWithoutTimeGivesOneError() throws {
    let result = try folderWithInk().run("stroke convert many.stroke --drop t | stroke convert - --brush speed -q")
    #expect(result.status == 1 && result.output == "")
    #expect(result.errors.hasSuffix("(40 times) [untimed]\n") && result.errors.split(separator: "\n").count == 1)
}

@Test func textFromAFileCannotSteerTheTerminal() throws {
    let folder = try Folder()
    try folder.save("\u{1b}[2J.txt", "x".utf8)
    #expect(try folder.run("stroke convert *.txt").errors.hasPrefix("\\u{1B}[2J.txt: error"))
}

@Test func pipesAndDevicesWork() throws {
    let folder = try folderWithInk()
    let expected = try folder.text("a.json")
    #expect(try folder.run("stroke convert a.json --to stroke -o /dev/stdout | stroke convert -").output == expected)
    #expect(
        try folder.run("mkfifo pipe.json; stroke convert <(cat a.json) -o pipe.json & cat pipe.json; wait").output
            == expected)
    #expect(try folder.run("stroke convert many.stroke | head -c 1").errors == "")
}

@Test func aFailedWriteLeavesTheOldOutput() throws {
    let folder = try folderWithInk()
    try folder.save("out/old.json", "old".utf8)
    let result = try folder.run("ulimit -f 20; stroke convert many.stroke -o out/old.json")
    #expect(result.status == 1 && result.errors.contains("[write-failed]"))
    #expect(try folder.files(in: "out") == ["old.json"] && folder.text("out/old.json") == "old")
}

@Test(arguments: ["TERM", "KILL"])
func anInterruptedJobLeavesTheOldOutput(signal: String) throws {
    let folder = try folderWithInk()
    try folder.save("out/old.json", "old".utf8)
    // Opening the pipe returns once the job has started its output and waits for input.
    let result = try folder.run(
        "mkfifo slow; stroke convert many.stroke slow -o out/old.json & exec 3>slow; kill -\(signal) $!; exec 3>&-; wait $!"
    )
    #expect(result.status > 128)
    #expect(try folder.text("out/old.json") == "old")
    #expect(folder.files(in: "out").filter { signal == "TERM" || !$0.hasSuffix(".tmp") } == ["old.json"])
}

@Test func repairWritesWhatIsIntactAndSaysWhatWasWrong() throws {
    let folder = try folderWithInk()
    try folder.save("cut.stroke", folder.bytes("many.stroke").dropLast(3))
    let result = try folder.run("stroke repair cut.stroke -o saved.stroke")
    #expect(result.status == 1 && result.errors.contains("[truncated]") && result.errors.contains("40 drawings"))
    #expect(try folder.bytes("saved.stroke") == folder.bytes("many.stroke"))
}

@Test func limitsComeFromFlagsOverThePreset() throws {
    let folder = try folderWithInk()
    #expect(
        try folder.run("stroke validate many.stroke --max-samples 100 --uploads").output.contains(
            "--max-samples raises the limit"))
    #expect(try folder.run("stroke validate many.stroke --uploads --max-samples 1k").status == 0)
}

@Test func helpManualAndCompletionsNameEveryOption() throws {
    let folder = try Folder()
    let flags = try folder.run("stroke convert --help").output.matches(of: /--([a-z-]+)/).map(\.1)
    #expect(flags.count > 40)
    for command in ["manual | tr -d '\\\\'", "completions bash", "completions zsh", "completions fish"] {
        let text = try folder.run("stroke \(command)").output
        #expect(flags.filter { !text.contains($0) } == [])
    }
    let completion =
        "source <(stroke completions bash); COMP_WORDS=(stroke export --style o) COMP_CWORD=3; _stroke stroke o --style"
    #expect(try folder.run(completion + "; echo ${COMPREPLY[*]}").output == "outline\n")
}
