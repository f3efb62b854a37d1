extension Drawing {
    /// Removes channels from every stroke, with their ranges. `x` and `y` always stay.
    public mutating func removeChannels(_ unwanted: some Sequence<Channel>) {
        for channel in unwanted where channel != .x && channel != .y {
            channels[channel] = nil
            for index in strokes.indices {
                strokes[index].samples[channel] = nil
                if channel == .t { strokes[index].timing = .recorded }
                if channel == .width { strokes[index].brush.widthModel = [:] }
            }
        }
    }

    /// Removes all that describes the ink without affecting its look: metadata, ids, labelled groups, layer names, the
    /// record of its source, and unknown keys.
    public mutating func removeMetadata() {
        (id, metadata, source, groups, unknownFields) = (nil, [:], [:], [], [:])
        for index in layers.indices { (layers[index].name, layers[index].unknownFields) = (nil, [:]) }
        for channel in channels.keys { channels[channel]?.unknownFields = [:] }
        for index in strokes.indices { strokes[index].removeMetadata() }
    }

    /// Removes strokes, and renumbers the groups. A contour whose first stroke goes takes over its paint.
    public mutating func removeStrokes(where shouldRemove: (Stroke) throws -> Bool) rethrows {
        keepStrokes(try strokes.map { try !shouldRemove($0) })
    }

    mutating func keepStrokes(_ isKept: [Bool]) {
        var (kept, newIndices) = ([Stroke](), [Int?](repeating: nil, count: strokes.count))
        for contours in contourRanges {
            let (head, start) = (strokes[contours.lowerBound], kept.count)
            for index in contours where isKept[index] {
                newIndices[index] = kept.count
                kept.append(strokes[index])
            }
            guard kept.count > start else { continue }
            (kept[start].brush, kept[start].fill) = (head.brush, head.fill)
            (kept[start].layer, kept[start].continues) = (head.layer, head.continues)
        }
        strokes = kept
        StrokeGroup.renumber(&groups, with: newIndices)
    }
}

extension Stroke {
    fileprivate mutating func removeMetadata() {
        (id, metadata, unknownFields, brush.unknownFields, brush.widthModel) = (nil, [:], [:], [:], [:])
        brush.gradient?.removeUnknownFields()
        fill?.unknownFields = [:]
        fill?.gradient?.removeUnknownFields()
    }
}

extension InkGradient {
    fileprivate mutating func removeUnknownFields() {
        self = InkGradient(from: start, to: end, stops: stops.map { Stop($0.color, at: $0.offset) })
    }
}

extension StrokeGroup {
    fileprivate static func renumber(_ groups: inout [StrokeGroup], with newIndices: [Int?]) {
        for index in groups.indices {
            groups[index].strokes = groups[index].strokes.compactMap {
                newIndices.indices.contains($0) ? newIndices[$0] : nil
            }
            renumber(&groups[index].groups, with: newIndices)
        }
    }
}
