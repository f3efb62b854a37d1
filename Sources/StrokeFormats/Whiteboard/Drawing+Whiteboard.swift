extension Drawing {

    /// Each layer from the bottom up, with the indices of each of its strokes and the contours that continue it.
    var shapesByLayer: [(layer: Layer, shapes: [Range<Int>])] {
        var result = (layers.isEmpty ? [Layer()] : layers).map { (layer: $0, shapes: [Range<Int>]()) }
        for shape in contourRanges {
            let layer = strokes[shape.lowerBound].layer
            result[result.indices.contains(layer) ? layer : 0].shapes.append(shape)
        }
        return result
    }
}

extension Stroke {
    /// The samples for a format that knows neither closed strokes nor single points: the first is repeated at the end.
    var explicitSamples: Samples {
        guard isClosed || count == 1 else { return samples }
        return samples.mapColumns { channel, values in
            values + (channel == .x || channel == .y ? values.prefix(1) : values.suffix(1))
        }
    }
}
