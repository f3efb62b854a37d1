/// Turns one mark into shapes.
struct Painter {
    typealias Shape = DisplayList.Shape

    let style: PictureOptions.Style?
    let target: DisplayList.Target
    /// The size of an output pixel, in drawing units.
    let pixel: Double
    var log = DiagnosticLog()
    /// A tiny pattern on a long line would take any amount of time and memory.
    private var dashesLeft = 500_000.0

    init(style: PictureOptions.Style?, target: DisplayList.Target, pixel: Double) {
        (self.style, self.target, self.pixel) = (style, target, pixel)
    }

    mutating func item(for mark: Mark) -> DisplayList.Item {
        var mark = mark
        limitDashes(of: &mark)
        if mark.fill == nil, mark.opacities == nil, let paint = mark.linePaint {
            return outermost(line(of: mark, paint: paint, allowsSegments: true), of: mark)
        }
        let shapes = fill(of: mark) + (mark.linePaint.map { fadingLine(of: mark, paint: $0) } ?? [])
        guard shapes.count != 1 else { return outermost(shapes[0], of: mark) }
        var group = DisplayList.Group(shapes.map { .shape($0) })
        (group.strokes, group.blend) = (mark.strokes, mark.blend)
        return .group(group)
    }

    /// The shapes that an eraser clears.
    func shapes(ofEraser mark: Mark) -> [Shape] {
        var shapes = fill(of: mark)
        if let paint = mark.linePaint, target == .pdf {
            shapes += mark.convexParts(tolerance: mark.edgeTolerance(pixel: pixel)).map {
                Shape(path: $0, style: .fill(.nonZero), paint: paint, bounds: $0.bounds ?? mark.paintedBounds)
            }
        } else if let paint = mark.linePaint {
            // Outlines replay from under a mask, which browsers ignore within another mask.
            let plain = Painter(style: nil, target: target, pixel: pixel)
            shapes.append(plain.line(of: mark, paint: paint, allowsSegments: mark.times != nil))
        }
        for part in shapes.indices { shapes[part].eraserKey = [mark.strokes.lowerBound, part] }
        return shapes
    }

    private func outermost(_ shape: consuming Shape, of mark: Mark) -> DisplayList.Item {
        (shape.strokes, shape.blend) = (mark.strokes, mark.blend)
        return .shape(shape)
    }

    private func fill(of mark: Mark) -> [Shape] {
        guard let fill = mark.fill else { return [] }
        var shape = Shape(path: mark.path, style: .fill(fill.rule), paint: fill.paint, bounds: mark.bounds)
        shape.replay = mark.times?.max().map { .appearing(at: $0) }
        return [shape]
    }

    private func line(of mark: Mark, paint: DisplayList.Paint, allowsSegments: Bool) -> Shape {
        var shape = Shape(path: mark.path, style: .stroke(mark.line), paint: paint, bounds: mark.paintedBounds)
        shape.replay = mark.times.map { .tracing(mark.path, times: $0, width: 2 * mark.line.width * mark.line.reach) }
        let count = mark.path.elements.count
        let suitsSegments =
            style == .segments
            || style == nil && mark.widths != nil && (mark.isEraser || !mark.hasCornersBesideFlatEnds)
        let wantsSegments = allowsSegments && target == .svg && suitsSegments

        // Viewers agree on lines of no length only if their ends are round, and cairo's PDF not even then.
        if mark.bounds.width == 0 && mark.bounds.height == 0 {
            let center = mark.bounds.center
            shape.replay = mark.times?.first.map { .appearing(at: $0) }
            if target == .svg && style == .centerline {
                shape.path = InkPath([.move(to: center), .line(to: center)])
                shape.style = .stroke(DisplayList.LineStyle(width: mark.line.width))
                return shape
            }
            if count == 1 || !wantsSegments || mark.line.cap != .round {
                let isRound = mark.line.cap != .square && !(target == .svg && style == .outline)
                var dot = mark
                (dot.widths, dot.line.dash) = (nil, [])
                shape.style = .fill(.nonZero)
                shape.path =
                    isRound ? InkPath([.circle(center: center, radius: mark.line.width / 2)]) : outline(of: dot)
                return shape
            }
        }
        // A group has one opacity, so segments cannot show a translucent gradient evenly.
        if wantsSegments && (paint.isOpaque || paint.gradientColors.isEmpty) {
            shape.segmentWidths = mark.widths ?? Array(repeating: mark.line.width, count: count)
        } else if mark.widths != nil || style == .outline {
            (shape.path, shape.style) = (outline(of: mark), .fill(.nonZero))
            shape.tolerance = mark.edgeTolerance(pixel: pixel)
        }
        return shape
    }

    private func outline(of mark: Mark) -> InkPath {
        mark.outline(tolerance: mark.edgeTolerance(pixel: pixel), isFitted: target != .pixels)
    }

    /// Paints varying opacity as coats, each over the parts that are darker than the coat below.
    ///
    /// Every coat is one shape, so the joints do not show as they would between translucent segments.
    private mutating func fadingLine(of mark: Mark, paint: DisplayList.Paint) -> [Shape] {
        let drawn = mark.opacities.map { $0.count > 1 ? Array($0.dropFirst()) : $0 }
        guard let opacities = mark.opacities, let range = drawn?.valueRange else {
            return [line(of: mark, paint: paint, allowsSegments: true)]
        }
        let (least, spread) = (range.lowerBound, range.upperBound - range.lowerBound)
        let coats = min(Int(spread / 0.06 + 0.5), mark.grain == nil ? 12 : 4)
        guard coats > 0 && mark.line.dash.isEmpty else {
            if coats > 0 { reportLoss("dashed lines are drawn with one opacity") }
            return [line(of: mark, paint: paint.opacity(least + spread / 2), allowsSegments: true)]
        }

        var (own, solid) = (1.0, paint)
        if case .color(let color) = paint { (own, solid) = (color.opacity, .color(color.opaque)) }
        var (shapes, covered, step) = ([Shape](), 0.0, spread / Double(coats))
        for coat in 0...coats {
            let level = least + step * Double(coat)
            guard level > 0, var part = mark.keeping({ index, _ in opacities[index] > level - step / 2 ? [0...1] : [] })
            else { continue }
            if coat > 0 && part.line.cap == .square { part.line.cap = .butt }
            let coatPaint = solid.opacity((own * level - covered) / (1 - covered))
            shapes.append(line(of: part, paint: coatPaint, allowsSegments: coat == 0))
            covered = own * level
        }
        return shapes
    }

    private mutating func limitDashes(of mark: inout Mark) {
        guard !mark.line.dash.isEmpty else { return }
        var (pen, length) = (InkPath.Pen(), 0.0)
        for element in mark.path.elements {
            guard let curve = pen.trace(element) else { continue }
            // Far from the origin, rounding adds to each of the steps that a curve is flattened into.
            length += curve.length + 1024 * max(curve.end.x.ulp, curve.end.y.ulp)
        }
        let count = length / mark.line.dash.reduce(0, +) * Double(mark.line.dash.count / 2)
        // The caps of a wide dash take many more edges.
        let cost = count * max(1, mark.line.width / pixel / 20)
        guard cost > dashesLeft else { return dashesLeft -= cost }
        (mark.line.dash, mark.line.dashOffset) = ([], 0)
        reportLoss("lines with too many dashes to draw are solid")
    }

    private mutating func reportLoss(_ message: String) { log.add(Diagnostic(.notExported, message, severity: .loss)) }
}

extension Mark {
    /// A segment has the same cap at both its ends, so a flat one would stick out of the first and last corner.
    fileprivate var hasCornersBesideFlatEnds: Bool {
        guard line.cap != .round, path.elements.count > 2, case .line = path.elements[1] else { return false }
        return true
    }
}
