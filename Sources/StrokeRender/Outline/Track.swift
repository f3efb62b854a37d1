/// One contour of a mark, flattened into the places of a round tip.
struct Track {
    struct Disk {
        var center: Point
        var radius: Double
        /// Whether two segments of the path meet here, so that the brush's join applies.
        var isJoint = false

        func contains(_ other: Disk) -> Bool {
            let (offset, room) = (other.center - center, radius - other.radius)
            return room >= 0 && offset.dot(offset) <= room * room * (1 + 1e-9)
        }

        func interpolated(to other: Disk, by share: Double) -> Disk {
            Disk(
                center: center.interpolated(to: other.center, by: share),
                radius: radius + (other.radius - radius) * share)
        }
    }

    var disks: [Disk]
    /// The last disk of a closed track lies on the first.
    var isClosed = false

    /// Keeps only the disks that the shape needs, so that none is left to tell where the samples were.
    mutating func simplify(tolerance: Double) {
        guard disks.count > 2 else { return }
        var isKept = [Bool](repeating: false, count: disks.count)
        (isKept[0], isKept[disks.count - 1]) = (true, true)
        let all = disks
        markVerticesToKeep(from: 0, to: all.count - 1, tolerance: tolerance, in: &isKept) { first, middle, last in
            let share = all[middle].center.nearestShare(from: all[first].center, to: all[last].center)
            let nearest = all[first].interpolated(to: all[last], by: share)
            return nearest.center.distance(to: all[middle].center) + abs(nearest.radius - all[middle].radius)
        }
        disks = all.indices.compactMap { isKept[$0] ? all[$0] : nil }
    }

    /// Returns the dashes of the track, or the track itself if the line is solid.
    func dashes(of line: DisplayList.LineStyle) -> [Track] {
        guard !line.dash.isEmpty else { return [self] }
        var (phase, left) = (0, line.dash[0] - line.dashOffset)
        func nextPhase() {
            phase = (phase + 1) % line.dash.count
            left += line.dash[phase]
        }
        while left < 0 { nextPhase() }
        var dashes = phase.isMultiple(of: 2) ? [Track(disks: [disks[0]])] : []
        for (from, to) in zip(disks, disks.dropFirst()) {
            let length = from.center.distance(to: to.center)
            while left < length {
                let cut = from.interpolated(to: to, by: left / length)
                phase.isMultiple(of: 2)
                    ? dashes[dashes.count - 1].disks.append(cut) : dashes.append(Track(disks: [cut]))
                nextPhase()
            }
            left -= length
            if phase.isMultiple(of: 2) { dashes[dashes.count - 1].disks.append(to) }
        }
        return line.cap == .butt
            ? dashes.filter { $0.disks.contains { [start = $0.disks[0]] in $0.center != start.center } } : dashes
    }
}

extension Mark {
    /// Flattens the contours. Each segment has its own width, which blends into its neighbours' near its ends.
    func tracks(tolerance: Double) -> [Track] {
        var (tracks, disks, pen) = ([Track](), [Track.Disk](), InkPath.Pen())
        disks.reserveCapacity(2 * path.elements.count)
        for (index, element) in path.elements.enumerated() {
            let isLast = path.startsContour(at: index + 1)
            let (own, next) = (width(at: index) / 2, width(at: isLast ? index : index + 1) / 2)
            if let curve = pen.trace(element), let startRadius = disks.last?.radius {
                // A gentle change is spread over both segments. An abrupt one happens at the start of the thinner.
                let endRadius = min(own, next) > 0.7 * max(own, next) ? (own + next) / 2 : max(own, next)
                var (steps, ramp) = (curve.stepCount(tolerance: tolerance), 0.0)
                if 0.7 * max(startRadius, endRadius) >= own {
                    let share = 4 * max(startRadius, endRadius) / curve.start.distance(to: curve.end)
                    if share < 1 {
                        ramp = max(min(share, 0.5), 1 / 64)
                        steps = max(steps, Int(1 / ramp + 0.5))
                    }
                }
                for step in 1..<steps {
                    let t = Double(step) / Double(steps)
                    let (early, late) = ramp > 0 ? (max(1 - t / ramp, 0), max(1 - (1 - t) / ramp, 0)) : (1 - t, t)
                    let radius = own + (startRadius - own) * early + (endRadius - own) * late
                    disks.append(Track.Disk(center: curve.point(at: t), radius: radius))
                }
                disks.append(Track.Disk(center: curve.end, radius: endRadius, isJoint: true))
            } else {
                disks.append(Track.Disk(center: pen.position, radius: next, isJoint: true))
            }
            if isLast {
                tracks.append(Track(disks: disks, isClosed: element == .close))
                disks = []
            }
        }
        return tracks
    }
}
