import StrokeSystem

/// Traces the edge of the area that a round tip of changing size sweeps.
///
/// The polygon is the convolution of the track with the tip. It crosses itself inside tight turns, and winds around a
/// point once for each time that the tip passes over it, so the non-zero rule fills exactly the ink.
struct Outliner {
    private typealias Disk = Track.Disk

    /// The common tangent of two neighbouring disks, on the left of the way from one to the next.
    private struct Flank {
        let heading: Point
        let length: Double
        /// The sine of the angle by which the tangent leans in as the line narrows.
        let taper: Double
        let normal: Point

        init(from start: Disk, to end: Disk) {
            length = start.center.distance(to: end.center)
            heading = (end.center - start.center) * (1 / length)
            taper = min(max((start.radius - end.radius) / length, -1), 1)
            normal = heading * taper - heading.turnedRight * (1 - taper * taper).squareRoot()
        }
    }

    let line: DisplayList.LineStyle
    let tolerance: Double
    private var polygon: [Point] = []

    init(line: DisplayList.LineStyle, tolerance: Double) { (self.line, self.tolerance) = (line, tolerance) }

    /// Returns the clockwise outline of a track, with the line's own caps unless others are given.
    mutating func outline(of track: Track, caps: (start: Brush.Cap, end: Brush.Cap)? = nil) -> [Point] {
        var (places, caps) = (track.disks, track.isClosed ? (.round, .round) : caps ?? (line.cap, line.cap))
        if track.isClosed && line.join != .round && places.count > 2 {
            // With the seam in the middle of an edge, the first corner gets a join like the rest.
            places[0] = places[0].interpolated(to: places[1], by: 0.5)
            places.append(places[0])
        }
        var disks: [Disk] = []
        disks.reserveCapacity(places.count)
        for disk in places where disks.last?.contains(disk) != true {
            while let last = disks.last, disk.contains(last) { disks.removeLast() }
            disks.append(disk)
        }

        polygon = []
        if disks.count == 1 {
            if caps.0 == .butt { caps = (.round, .round) }
            addCap(caps.0, on: disks[0], heading: Point(x: 1, y: 0), taper: 0, normal: Point(x: 0, y: -1))
            addCap(caps.0, on: disks[0], heading: Point(x: -1, y: 0), taper: 0, normal: Point(x: 0, y: 1))
        } else {
            polygon.reserveCapacity(2 * disks.count + 32)
            addLeftSide(of: disks, cap: caps.1)
            disks.reverse()
            addLeftSide(of: disks, cap: caps.0)
        }
        return polygon
    }

    private mutating func addLeftSide(of disks: [Disk], cap: Brush.Cap) {
        var flank = Flank(from: disks[0], to: disks[1])
        add(disks[0], flank.normal)
        for index in 1..<disks.count - 1 {
            let next = Flank(from: disks[index], to: disks[index + 1])
            addJoin(on: disks[index], from: flank, to: next)
            flank = next
        }
        addCap(cap, on: disks[disks.count - 1], heading: flank.heading, taper: flank.taper, normal: flank.normal)
    }

    private mutating func addJoin(on disk: Disk, from before: Flank, to after: Flank) {
        let cosine = before.normal.dot(after.normal)
        let mitre = (before.normal + after.normal) * (1 / (1 + cosine))
        if cosine > 0.85 && disk.radius * (1 - cosine) < 4 * tolerance { return add(disk, mitre) }

        // Adding 0 makes a full reversal turn clockwise from both directions.
        let bend = atan2(before.heading.cross(after.heading) + 0, before.heading.dot(after.heading))
        let turn = bend + asin(after.taper) - asin(before.taper)
        let join = disk.isJoint ? line.join : .round
        if abs(turn) < 3.1 {
            let isRoomy = disk.radius * tan(-turn / 2) <= min(before.length, after.length) / 2
            if turn < 0 ? isRoomy : join == .miter && mitre.length <= line.miterLimit { return add(disk, mitre) }
        }
        add(disk, before.normal)
        if turn > 0 && join == .round { addArc(on: disk, from: before.normal, turn: turn) }
        add(disk, after.normal)
    }

    /// Goes round the end, up to but not including the first point of the other side.
    private mutating func addCap(_ cap: Brush.Cap, on disk: Disk, heading: Point, taper: Double, normal: Point) {
        add(disk, normal)
        switch cap {
        case .round: addArc(on: disk, from: normal, turn: .pi - 2 * asin(taper))
        case .square: for side in [-1.0, 1] { add(disk, heading + heading.turnedRight * side) }
        case .butt: break
        }
    }

    /// Adds the points between the ends of an arc.
    private mutating func addArc(on disk: Disk, from normal: Point, turn: Double) {
        let widestStep = min(max((8 * tolerance / abs(disk.radius)).squareRoot(), 0.02), 0.5)
        let steps = Int(turn / widestStep) + 1
        let (sine, cosine) = (sin(turn / Double(steps)), cos(turn / Double(steps)))
        var normal = normal
        for _ in 1..<steps {
            normal = normal * cosine + normal.turnedRight * sine
            add(disk, normal)
        }
    }

    private mutating func add(_ disk: Disk, _ offset: Point) {
        let point = disk.center + offset * disk.radius
        if point != polygon.last { polygon.append(point) }
    }
}
