extension Drawing {
    /// Returns the drawing with its lines cut where erasers cross them, for formats that have no erasers.
    ///
    /// A line that is cut keeps only its positions and widths. A fill cannot be cut, so the erasers on one stay.
    package func applyingErasers() throws -> Drawing {
        guard strokes.contains(where: { $0.brush.tool == .eraser }) else { return self }
        let width = defaultLineWidth
        var layered = [[Mark]](repeating: [], count: max(layers.count, 1))
        for shape in contourRanges {
            let mark = Mark(shape, of: self, options: PictureOptions()) { width }
            guard let mark, abs(mark.bounds.x) + abs(mark.bounds.y) + mark.paintedBounds.diagonal < Mark.farthest
            else { continue }
            layered[min(max(strokes[shape.lowerBound].layer, 0), layered.count - 1)].append(mark)
        }
        var replacements = strokes.map { $0.brush.tool == .eraser ? [] : [$0] }
        for marks in layered {
            let index = EraserIndex(marks, stepsPerSegment: 5000)
            for (position, mark) in marks.enumerated() where !mark.isEraser {
                let erasers = try index.erasers(touching: mark, at: position)
                guard !erasers.isEmpty else { continue }
                if mark.fill != nil {
                    for stroke in erasers.flatMap({ marks[$0].strokes }) { replacements[stroke] = [strokes[stroke]] }
                    continue
                }
                let rest = try index.cutting(mark, at: position)
                for stroke in mark.strokes { replacements[stroke] = [] }
                replacements[mark.strokes.lowerBound] = rest?.pieces(like: strokes[mark.strokes.lowerBound]) ?? []
            }
        }
        var (drawing, count) = (self, 0)
        let newIndices = replacements.map { pieces in
            defer { count += pieces.count }
            return count..<count + pieces.count
        }
        func renumber(_ groups: inout [StrokeGroup]) {
            for index in groups.indices {
                groups[index].strokes = groups[index].strokes.filter(strokes.indices.contains).flatMap {
                    newIndices[$0]
                }
                renumber(&groups[index].groups)
            }
        }
        drawing.strokes = replacements.flatMap { $0 }
        renumber(&drawing.groups)
        return drawing
    }
}

extension Mark {
    fileprivate func pieces(like original: Stroke) -> [Stroke] {
        tracks(tolerance: line.width / 50).map { track in
            var piece = Stroke(
                Samples(track.disks.map(\.center)), brush: original.brush, curve: .linear, layer: original.layer)
            if widths == nil {
                piece.brush.width = line.width
            } else {
                piece.samples.width = track.disks.map { 2 * $0.radius }
            }
            return piece
        }
    }
}
