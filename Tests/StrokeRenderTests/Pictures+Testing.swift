import StrokeRender

extension Stroke {
    /// A stroke of straight lines through pairs of coordinates.
    static func line(_ coordinates: Double..., tool: Brush.Tool = .pen, width: Double = 10) -> Stroke {
        let points = stride(from: 0, to: coordinates.count, by: 2).map {
            Point(x: coordinates[$0], y: coordinates[$0 + 1])
        }
        return Stroke(Samples(points), brush: Brush(tool, width: width), curve: .linear)
    }
}

extension PictureOptions {
    static func with(_ change: (inout PictureOptions) -> Void) -> PictureOptions {
        var options = PictureOptions()
        change(&options)
        return options
    }
}

extension [DisplayList.Item] {
    /// The shapes at any depth, in paint order.
    var shapes: [DisplayList.Shape] {
        flatMap { item in
            switch item {
            case .shape(let shape): [shape]
            case .group(let group): group.items.shapes
            }
        }
    }

    /// The groups at this level.
    var groups: [DisplayList.Group] { compactMap { if case .group(let group) = $0 { group } else { nil } } }
}

extension InkPath {
    /// Points along the path, with an array for each contour.
    func polylines(steps: Int = 1) -> [[Point]] {
        var (lines, pen) = ([[Point]](), Pen())
        for element in elements {
            if let curve = pen.trace(element) {
                lines[lines.count - 1] += (1...steps).map { curve.point(at: Double($0) / Double(steps)) }
            } else {
                lines.append([pen.position])
            }
        }
        return lines
    }
}
