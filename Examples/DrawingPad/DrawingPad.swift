// This file is not part of the package and has never been compiled. See README.md.

import StrokeRender
import SwiftUI

struct DrawingPad: View {
    private static let page = Rect(width: 360, height: 360)
    private static let file = URL.documentsDirectory.appending(path: "Sketch.stroke")
    private static let export = URL.documentsDirectory.appending(path: "Sketch.svg")

    @State private var recorder = Recorder(Drawing(canvas: page, unitsPerInch: 72, background: .white))
    @State private var tool = Brush.Tool.pen
    @State private var status = ""
    /// SwiftUI resets this even when it cancels the gesture, which `onEnded` never hears of.
    @GestureState private var isDragging = false

    var body: some View {
        VStack {
            Picker("Tool", selection: $tool) {
                ForEach([Brush.Tool.pen, .pencil, .marker], id: \.self) { Text($0.name.capitalized) }
            }
            .pickerStyle(.segmented)

            Canvas { context, _ in
                if let list = try? DisplayList(recorder.drawing) { context.draw(list) }
            }
            .frame(width: Self.page.width, height: Self.page.height)
            .gesture(drag)
            .onChange(of: isDragging) { if !isDragging { recorder.cancel() } }

            HStack {
                Button("Undo") { recorder.undo() }.disabled(!recorder.canUndo)
                Button("Redo") { recorder.redo() }.disabled(!recorder.canRedo)
                Button("Clear") { recorder.clear() }
                Button("Save") { attempt("Saved", save) }
                Button("Open") { attempt("Opened", open) }
                Button("Export") { attempt("Wrote \(Self.export.lastPathComponent)", exportPicture) }
            }
            Text(status).font(.caption)
        }
        .padding()
    }

    private var drag: some Gesture {
        DragGesture(minimumDistance: 0)
            .updating($isDragging) { _, isDragging, _ in isDragging = true }
            .onChanged { value in
                recorder.brush = Brush(tool, color: InkColor(rgb: 0x4b0082), width: tool == .marker ? 12 : 5)
                recorder.width = tool == .pen ? .speed(SpeedBrush()) : .constant
                recorder.add(
                    Point(x: value.location.x, y: value.location.y),
                    milliseconds: value.time.timeIntervalSinceReferenceDate * 1000)
            }
            .onEnded { _ in recorder.end() }
    }

    private func save() throws {
        try Document([recorder.drawing]).write(to: Self.file, formats: .native)
    }

    private func open() throws {
        let document = try Document(contentsOf: Self.file, formats: .native)
        if let drawing = document.drawings.first { recorder = Recorder(drawing) }
    }

    private func exportPicture() throws {
        try recorder.drawing.svg(PictureOptions(style: .outline)).write(
            to: Self.export, atomically: true, encoding: .utf8)
    }

    private func attempt(_ success: String, _ action: () throws -> Void) {
        do {
            try action()
            status = success
        } catch {
            status = String(describing: error)
        }
    }
}
