import StrokeSystem

extension Transform {
    /// Parses a transform list of SVG or CSS, or returns `nil` if any part of it is wrong.
    ///
    /// - Parameter extent: What percentages refer to.
    init?(svg text: XMLText, lengths: SVGLength.Context, extent: Point) {
        self = .identity
        var scanner = text.trimmed.scanner
        var values: [Double] = []
        while !scanner.isAtEnd {
            var name = scanner.lowercaseWord()
            if scanner.skip(literal: "3d") { name += "3d" }
            scanner.skipWhitespace()
            guard scanner.skip("(") else { return nil }
            scanner.skipWhitespace()
            values.removeAll(keepingCapacity: true)
            while !scanner.skip(")") {
                let value: Double?
                if name.hasPrefix("skew") || name.hasPrefix("rotate") && values.isEmpty {
                    value = scanner.degrees()
                } else {
                    let whole =
                        !name.hasPrefix("translate") ? 1 : values.isEmpty && name != "translatey" ? extent.x : extent.y
                    value = SVGLength(&scanner, in: lengths)?.resolved(in: whole)
                }
                guard let value, values.count < 6 else { return nil }
                values.append(value)
                scanner.skipSeparator()
            }
            guard let step = Transform(function: name, values) else { return nil }
            self = step.then(self)
            scanner.skipSeparator()
        }
    }

    private init?(function name: String, _ values: [Double]) {
        func skew(_ x: Double, _ y: Double) -> Transform {
            Transform(a: 1, b: tan(y * .pi / 180), c: tan(x * .pi / 180), d: 1, tx: 0, ty: 0)
        }
        switch (name, values.count) {
        case ("matrix", 6):
            self.init(a: values[0], b: values[1], c: values[2], d: values[3], tx: values[4], ty: values[5])
        case ("translate", 2), ("translate3d", 3): self = .translation(x: values[0], y: values[1])
        case ("translate", 1), ("translatex", 1): self = .translation(x: values[0], y: 0)
        case ("translatey", 1): self = .translation(x: 0, y: values[0])
        case ("translatez", 1): self = .identity
        case ("scale", 1): self = .scale(x: values[0], y: values[0])
        case ("scale", 2), ("scale3d", 3): self = .scale(x: values[0], y: values[1])
        case ("scalex", 1): self = .scale(x: values[0], y: 1)
        case ("scaley", 1): self = .scale(x: 1, y: values[0])
        case ("rotate", 1), ("rotatez", 1): self.init(degrees: values[0])
        case ("rotate", 3): self = Transform(degrees: values[0]).around(Point(x: values[1], y: values[2]))
        case ("skew", 2): self = skew(values[0], values[1])
        case ("skew", 1), ("skewx", 1): self = skew(values[0], 0)
        case ("skewy", 1): self = skew(0, values[0])
        default: return nil
        }
    }

    /// A rotation that is exact for quarter turns.
    private init(degrees: Double) {
        self = .rotation(radians: degrees * .pi / 180)
        if degrees.remainder(dividingBy: 90) == 0 {
            (a, b, c, d) = (a.rounded(), b.rounded(), c.rounded(), d.rounded())
        }
    }

    func around(_ origin: Point) -> Transform {
        Transform.translation(x: -origin.x, y: -origin.y).then(self).then(.translation(x: origin.x, y: origin.y))
    }

    /// Places a `viewBox` in a viewport as `preserveAspectRatio` says.
    init(viewBox box: Rect, in port: Rect, aspect: XMLText?) {
        let words = (aspect?.keyword ?? "").split(whereSeparator: \.isWhitespace).drop { $0 == "defer" }
        var scale = Point(x: port.width / box.width, y: port.height / box.height)
        if words.first != "none" {
            let even = words.last == "slice" ? max(scale.x, scale.y) : min(scale.x, scale.y)
            scale = Point(x: even, y: even)
        }
        let alignment = words.first ?? ""
        let across = alignment.hasPrefix("xmin") ? 0 : alignment.hasPrefix("xmax") ? 1 : 0.5
        let down = alignment.hasSuffix("ymin") ? 0 : alignment.hasSuffix("ymax") ? 1 : 0.5
        self.init(
            a: scale.x, b: 0, c: 0, d: scale.y,
            tx: port.x - box.x * scale.x + (port.width - box.width * scale.x) * across,
            ty: port.y - box.y * scale.y + (port.height - box.height * scale.y) * down)
    }
}

extension Point {
    /// Parses a `transform-origin`, such as `right 10px`, within a box.
    init?(origin text: XMLText, in box: Rect, lengths: SVGLength.Context) {
        var words = text.bytes.split(maxSplits: 2, whereSeparator: \.isWhitespace).prefix(2)
            .map { XMLText(UnsafeBufferPointer(rebasing: $0)) as XMLText? }
        if words.count == 1 { words.append(nil) }
        guard words.count == 2 else { return nil }
        if ["top", "bottom"].contains(words[0]?.keyword) || ["left", "right"].contains(words[1]?.keyword) {
            words.swapAt(0, 1)
        }
        func offset(_ word: XMLText?, low: String, high: String, whole: Double) -> Double? {
            guard let word else { return whole / 2 }
            return [low: 0, "center": whole / 2, high: whole][word.keyword]
                ?? SVGLength(word, in: lengths)?.resolved(in: whole)
        }
        guard let x = offset(words[0], low: "left", high: "right", whole: box.width),
            let y = offset(words[1], low: "top", high: "bottom", whole: box.height)
        else { return nil }
        self.init(x: box.x + x, y: box.y + y)
    }
}

extension Rect {
    init?(viewBox text: XMLText) {
        var scanner = text.trimmed.scanner
        guard let corner = scanner.point(), let size = scanner.point(), scanner.isAtEnd, size.x >= 0, size.y >= 0
        else { return nil }
        self.init(x: corner.x, y: corner.y, width: size.x, height: size.y)
    }
}
