/// A stroke and the contours that continue it, on their way back from an element.
struct EmbeddedShape {
    /// Never empty.
    var strokes: [Stroke]
    /// Where the first stroke stood in the drawing, or `nil` for ink that an editor added.
    var index: Int?
    /// How an editor moved it.
    var transform = Transform.identity

    /// Carries an editor's changes over to the data, or returns false if the data no longer describes the element.
    mutating func follow(from old: StrokeLook, to new: StrokeLook, paint: SeenPaint, detail: Double) -> Bool {
        guard let moved = old.transform(to: new, detail: detail), (old.line == nil) == (new.line == nil),
            old.colorChanges == new.colorChanges
        else { return false }
        transform = moved
        if moved != .identity {
            for index in strokes.indices { strokes[index].apply(moved) }
        }
        let (oldBrush, oldFill) = (strokes[0].brush, strokes[0].fill)
        var (brush, fill) = (oldBrush, oldFill)
        func recolored(_ color: InkColor, from old: InkColor, to new: InkColor) -> InkColor {
            guard old.alpha != new.alpha else { return InkColor(rgb: new.rgb, alpha: color.alpha) }
            return oldBrush.tool == .highlighter ? new : new.opaque.opacity(color.opacity * new.opacity / old.opacity)
        }
        if let line = paint.line, let before = old.line {
            if before != line.color {
                (brush.color, brush.gradient) = (recolored(brush.color, from: before, to: line.color), line.gradient)
            }
            if old.style != new.style {
                (brush.cap, brush.join, brush.dash, brush.dashOffset) = (
                    line.resolvedCap, line.join, line.dash, line.dashOffset
                )
            }
            let growth = new.width / (old.width * moved.widthScale)
            if abs(growth - 1) > 0.001 && growth.isFinite {
                brush.width = brush.width.map { $0 * growth }
                for index in strokes.indices {
                    strokes[index].samples.width = strokes[index].samples.width?.map { $0 * growth }
                }
            }
            if brush.width == nil && strokes[0].samples.width == nil && abs(new.width - old.width) > 0.001 * old.width {
                brush.width = new.width
            }
        }
        if old.fill != new.fill {
            if let before = old.fill, let seen = paint.fill {
                fill?.color = recolored(oldFill?.color ?? before, from: before, to: seen.color)
                fill?.gradient = seen.gradient
                // Dots and outlines are lines that are drawn as fills.
                if old.line == nil {
                    (brush.color, brush.gradient) = (
                        recolored(brush.color, from: before, to: seen.color), seen.gradient
                    )
                }
            } else {
                fill = paint.fill
            }
        }
        if brush != oldBrush || fill != oldFill {
            for index in strokes.indices { (strokes[index].brush, strokes[index].fill) = (brush, fill) }
        }
        return true
    }
}

extension Drawing {
    /// Puts the shapes of the picture back among the strokes that it does not show, in the order in which they are painted.
    ///
    /// - Parameters:
    ///   - unseenIndices: Where each of the drawing's present strokes stood.
    ///   - formerCount: The number of strokes that were written. A group's references to others are kept as they are.
    mutating func merge(_ shapes: [EmbeddedShape], unseenIndices: [Int], formerCount: Int) {
        let lastLayer = max(layers.count - 1, 0)
        let ranks = shapes.map { shape in shape.index.map { (min(max(shape.strokes[0].layer, 0), lastLayer), $0) } }
        let inPlace = longestRisingRun(in: ranks)
        var entries = zip(strokes, unseenIndices).map { (place: $1, order: 0, oldIndex: Int?($1), strokes: [$0]) }
        var (layer, place) = (inPlace.min().flatMap { ranks[$0]?.0 } ?? lastLayer, inPlace.isEmpty ? Int.max : -1)
        var seen = Set(inPlace.compactMap { shapes[$0].index })
        for (position, var shape) in shapes.enumerated() {
            if inPlace.contains(position), let rank = ranks[position] {
                (layer, place) = rank
            } else {
                // A shape that was raised, lowered, copied or added follows its neighbour below.
                let isCopy = shape.index.map { !seen.insert($0).inserted } ?? false
                if isCopy { shape.index = nil }
                for index in shape.strokes.indices {
                    shape.strokes[index].layer = layer
                    if isCopy { shape.strokes[index].id = nil }
                }
            }
            entries.append((place, position + 1, shape.index, shape.strokes))
        }
        entries.sort { ($0.place, $0.order) < ($1.place, $1.order) }

        var newIndices: [Int: Int] = [:]
        strokes = []
        for entry in entries {
            if let first = entry.oldIndex {
                for offset in entry.strokes.indices { newIndices[first &+ offset] = strokes.count + offset }
            }
            strokes += entry.strokes
        }
        func renumber(_ groups: inout [StrokeGroup]) {
            for index in groups.indices {
                groups[index].strokes = groups[index].strokes.compactMap {
                    $0 >= 0 && $0 < formerCount ? newIndices[$0] : $0
                }
                renumber(&groups[index].groups)
            }
        }
        renumber(&groups)
    }
}

/// The positions of the most ranks that are already in order.
private func longestRisingRun(in ranks: [(Int, Int)?]) -> Set<Int> {
    var tails: [(rank: (Int, Int), position: Int)] = []
    var before = [Int?](repeating: nil, count: ranks.count)
    for case (let position, let rank?) in ranks.enumerated() {
        var (low, high) = (0, tails.count)
        while low < high {
            let middle = (low + high) / 2
            if tails[middle].rank < rank { low = middle + 1 } else { high = middle }
        }
        if low < tails.count && tails[low].rank == rank { continue }
        before[position] = low > 0 ? tails[low - 1].position : nil
        if low == tails.count { tails.append((rank, position)) } else { tails[low] = (rank, position) }
    }
    return tails.last.map { Set(sequence(first: $0.position) { before[$0] }) } ?? []
}
