/// Turns one mark into shapes.
struct Painter {
    typealias Shape = DisplayList.Shape

    let style: PictureOptions.Style?
    let target: DisplayList.Target
    /// The size of an output pixel, in drawing units.
    let pixel: Double

    func item(for mark: Mark) -> DisplayList.Item? {
        var shapes: [Shape] = []
        if let fill = mark.fill {
            shapes.append(Shape(path: mark.path, style: .fill(fill.rule), paint: fill.paint, bounds: mark.bounds))
        }
        if let paint = mark.linePaint { shapes.append(line(of: mark, paint: paint)) }
        if shapes.count == 1 {
            (shapes[0].strokes, shapes[0].blend) = (mark.strokes, mark.blend)
            return .shape(shapes[0])
        }
        var group = DisplayList.Group(shapes.map { .shape($0) })
        (group.strokes, group.blend) = (mark.strokes, mark.blend)
        return .group(group)
    }

    private func line(of mark: Mark, paint: DisplayList.Paint) -> Shape {
        var shape = Shape(path: mark.path, style: .stroke(mark.line), paint: paint, bounds: mark.paintedBounds)
        if mark.path.elements.count == 1 {
            shape.path = InkPath([.circle(center: mark.bounds.center, radius: mark.line.width / 2)])
            shape.style = .fill(.nonZero)
        } else if mark.widths != nil || style == .segments {
            shape.segmentWidths = mark.widths ?? Array(repeating: mark.line.width, count: mark.path.elements.count)
        }
        return shape
    }
}
