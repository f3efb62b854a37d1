// The code of docs/pictures.md and docs/formats/svg.md.

import StrokeRender

func record() throws {
    var recorder = Recorder(brush: Brush(.pen, color: InkColor(rgb: 0x4b0082)))
    recorder.add(Point(x: 10, y: 10), milliseconds: 0)  // for each change of the drag
    recorder.add(Point(x: 24, y: 18), milliseconds: 8)
    recorder.end()

    let list = try DisplayList(recorder.drawing)  // fills, lines and groups for a Canvas
    let svg = try recorder.drawing.svg(PictureOptions(style: .outline, crops: true))
    print("recorded:", list.items.count, svg.contains("#4b0082"))
}

func synthesizeTime() {
    var drawing = Drawing([Stroke(x: [0, 50, 100], y: [0, 80, 0])])
    drawing.synthesizeTiming(TimingOptions(.natural, duration: 3000))
    print("duration:", drawing.timeRange?.upperBound.rounded() ?? 0)
}
