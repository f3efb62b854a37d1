// An app's whole job, with the core and the renderer alone: record, save as the pen moves, reopen and draw.
// Usage: Journal FILE.stroke STROKE-COUNT

import Foundation
import StrokeRender

let url = URL(fileURLWithPath: CommandLine.arguments[1])
let strokeCount = Int(CommandLine.arguments[2]) ?? 1

let journal = try InkAppender(at: url)
var recorder = Recorder(brush: Brush(.pen, color: InkColor(rgb: 0x4b0082)))
for line in 0..<strokeCount {
    for step in 0..<60 {
        // In an app, these come from a drag gesture.
        let turn = Double(step) / 3
        let point = Point(x: 14 * turn + 20 * cos(turn), y: 70 * Double(line) + 24 * sin(turn))
        recorder.add(point, milliseconds: Double(line * 1000 + step * 8))
        if step == 30 {
            try journal.append(recorder.drawing.strokes[line], isFinished: false)
            try journal.flush()
        }
    }
    recorder.end()
    try journal.append(recorder.drawing.strokes[line])
    try journal.flush()
    FileHandle.standardError.write(Data("saved stroke \(line + 1)\n".utf8))
}

let document = try Document(contentsOf: url, formats: .native)
print(try document.drawings[0].svg())
