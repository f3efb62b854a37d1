extension PathBuilder {
    /// Returns strokes whose line lies just inside the path's edge, as SwiftUI's `strokeBorder` draws it.
    ///
    /// A contour within another is a hole, whose border lies around it. An open arc moves toward its centre, and a
    /// shape that is thinner than its border is filled.
    ///
    /// The border's `width` takes the place of the brush's own.
    public func borderStrokes(width: Double, brush: Brush = Brush()) -> [Stroke] {
        let contours = strokes(brush: brush)
        let polygons = contours.map { $0.samples.map(\.point) }
        let boxes = contours.map { $0.samples.bounds ?? Rect(width: 0, height: 0) }
        var (borders, solids): ([Stroke], [Stroke]) = ([], [])
        for (index, var stroke) in contours.enumerated() {
            let depth = polygons.indices.count {
                $0 != index && boxes[$0].contains(boxes[index]) && polygons[$0].winding(around: polygons[index][0]) != 0
            }
            let isInsideOnRight = (polygons[index].signedArea >= 0) == depth.isMultiple(of: 2)
            if let line = polygons[index].offset(
                by: isInsideOnRight ? width / 2 : -width / 2, isClosed: stroke.isClosed)
            {
                (stroke.samples, stroke.brush.width, stroke.continues) = (Samples(line), width, !borders.isEmpty)
                borders.append(stroke)
            } else {
                stroke.fill = brush.gradient.map { Fill($0) } ?? Fill(brush.color)
                (stroke.brush.width, stroke.continues) = (0, false)
                solids.append(stroke)
            }
        }
        return borders + solids
    }
}

private struct Edge {
    var start: Point
    var end: Point
    let heading: Point

    /// Where the lines of two edges cross. Lines that are nearly parallel meet halfway across their gap.
    func meeting(_ next: Edge) -> Point {
        let sine = heading.cross(next.heading)
        guard abs(sine) > 1e-6 else { return end.midpoint(to: next.start) }
        return end + heading * ((next.start - end).cross(next.heading) / sine)
    }
}

extension [Point] {
    /// Returns the polyline moved to its right, or `nil` if nothing is left of it.
    fileprivate func offset(by distance: Double, isClosed: Bool) -> [Point]? {
        var edges = zip(self, dropFirst() + (isClosed ? prefix(1) : [])).filter { $0 != $1 }.map { start, end in
            let heading = (end - start).direction
            let shift = heading.turnedRight * distance
            return Edge(start: start + shift, end: end + shift, heading: heading)
        }
        while edges.count >= (isClosed ? 3 : 1) {
            let (first, last) = (edges[0], edges[edges.count - 1])
            let inner = zip(edges, edges.dropFirst()).map { $0.meeting($1) }
            let seam = last.meeting(first)
            let vertices = [isClosed ? seam : first.start] + inner + [isClosed ? seam : last.end]
            // An edge that now runs backward has been squeezed out, as at a corner rounded tighter than the offset.
            let forward = edges.indices.filter { (vertices[$0 + 1] - vertices[$0]).dot(edges[$0].heading) > 0 }
            if forward.count == edges.count { return isClosed ? vertices.dropLast() : vertices }
            edges = forward.map { edges[$0] }
        }
        return nil
    }
}
