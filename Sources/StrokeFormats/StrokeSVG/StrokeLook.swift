import StrokeSystem

/// A summary of how a stroke's element looks, from which an edit can be told without drawing the stroke again.
struct StrokeLook {
    var pointCount: Int
    /// The means of equal runs of the element's points. Any affine map carries them along.
    var anchors: [Point]
    var line: InkColor?
    var fill: InkColor?
    var width: Double
    var colorChanges: Int
    /// The cap, the join and the number of dash lengths.
    var style: String?

    init(points: [Point], paint: SeenPaint, detail: Double) {
        let runs = min(points.count, max(8, points.count / 16))
        let scale = decimalScale(finerThan: detail / 10)
        pointCount = points.count
        anchors = (0..<runs).map { run in
            let members = points[run * points.count / runs..<(run + 1) * points.count / runs]
            return (members.reduce(.zero, +) * (1 / Double(members.count))).rounded(scale: scale)
        }
        (line, fill, width, colorChanges) = (paint.line?.color, paint.fill?.color, paint.meanWidth, paint.changeCount)
        style = paint.line.map { "\($0.resolvedCap.rawValue) \($0.join.rawValue) \($0.dash.count)" }
    }

    init?(json: JSONValue) {
        guard let count = json["points"]?.int, let numbers = json["anchors"]?.array?.compactMap(\.double) else {
            return nil
        }
        pointCount = count
        anchors = (0..<numbers.count / 2).map { Point(x: numbers[2 * $0], y: numbers[2 * $0 + 1]) }
        (line, fill) = (json["line"]?.color, json["fill"]?.color)
        (width, colorChanges, style) = (json["width"]?.double ?? 0, json["changes"]?.int ?? 0, json["style"]?.string)
    }

    var json: JSONValue {
        var object: JSONObject = [
            "points": JSONValue(pointCount), "anchors": .array(anchors.flatMap { [JSONValue($0.x), JSONValue($0.y)] }),
        ]
        object["line"] = line.map { .string($0.description) }
        object["width"] = line.map { _ in JSONValue(width) }
        object["style"] = style.map { .string($0) }
        object["fill"] = fill.map { .string($0.description) }
        if colorChanges > 0 { object["changes"] = JSONValue(colorChanges) }
        return .object(object)
    }

    /// Returns the simplest map that turns this shape into `seen`, or `nil` if the shape itself has changed.
    func transform(to seen: StrokeLook, detail: Double) -> Transform? {
        guard pointCount == seen.pointCount, anchors.count == seen.anchors.count else { return nil }
        // Editors keep about eight digits.
        let tolerance = detail + 2e-7 * seen.anchors.reduce(0) { max($0, abs($1.x), abs($1.y)) }
        func fits(_ transform: Transform) -> Bool {
            zip(anchors, seen.anchors).allSatisfy { transform.apply(to: $0).distance(to: $1) <= tolerance }
        }
        if fits(.identity) { return .identity }

        let share = 1 / Double(anchors.count)
        let (from, to) = (anchors.reduce(.zero, +) * share, seen.anchors.reduce(.zero, +) * share)
        func moments(of others: [Point], around center: Point) -> Transform {
            zip(anchors, others).reduce(into: Transform.scale(x: 0, y: 0)) { sum, pair in
                let (p, q) = (pair.0 - from, pair.1 - center)
                (sum.a, sum.b, sum.c, sum.d) = (
                    sum.a + p.x * q.x, sum.b + p.x * q.y, sum.c + p.y * q.x, sum.d + p.y * q.y
                )
            }
        }
        func placed(_ linear: Transform) -> Transform {
            Transform.translation(x: -from.x, y: -from.y).then(linear).then(.translation(x: to.x, y: to.y))
        }
        let (own, mixed) = (moments(of: anchors, around: from), moments(of: seen.anchors, around: to))
        let (cosine, sine) = ((mixed.a + mixed.d) / (own.a + own.d), (mixed.b - mixed.c) / (own.a + own.d))
        let shift = (to - from).rounded(scale: decimalScale(finerThan: detail))
        let candidates = [
            .translation(x: shift.x, y: shift.y),
            placed(Transform(a: cosine, b: sine, c: -sine, d: cosine, tx: 0, ty: 0)),
            own.inverse.map { placed($0.then(mixed)) },
        ]
        return candidates.compactMap { $0 }.first(where: fits)
    }
}

/// How the picture as a whole looks.
struct PageLook {
    var viewBox: Rect?
    var paper: InkColor?
    /// How many masks, filters and animations it has, which stand for erasers, grain, layer effects and replay.
    var effectCount: Int
    var strokeCount = 0
}

extension PageLook {
    init(json: JSONValue) {
        let box = json["viewBox"]?.array?.compactMap(\.double) ?? []
        viewBox = box.count == 4 ? Rect(x: box[0], y: box[1], width: box[2], height: box[3]) : nil
        (paper, effectCount) = (json["paper"]?.color, json["effects"]?.int ?? 0)
        strokeCount = json["strokes"]?.int ?? .max
    }

    var json: JSONValue {
        var object: JSONObject = ["strokes": JSONValue(strokeCount)]
        object["viewBox"] = viewBox.map { .array([$0.x, $0.y, $0.width, $0.height].map { JSONValue($0) }) }
        object["paper"] = paper.map { .string($0.description) }
        if effectCount > 0 { object["effects"] = JSONValue(effectCount) }
        return .object(object)
    }
}

private func decimalScale(finerThan step: Double) -> Double { pow(10, min(max(-log10(step), 0), 30).rounded(.up)) }

extension Point {
    fileprivate func rounded(scale: Double) -> Point {
        Point(x: (x * scale).rounded() / scale, y: (y * scale).rounded() / scale)
    }
}

extension JSONValue {
    fileprivate var color: InkColor? { string.flatMap(InkColor.init(css:)) }
}
