extension Mark {
    /// Returns the mark with only some parts of its segments, or `nil` if nothing is left.
    ///
    /// - Parameter parts: The rising ranges of a segment's parameter to keep. A lone sample is a segment of no length.
    func keeping(_ parts: (_ element: Int, Bezier) throws -> [ClosedRange<Double>]) rethrows -> Mark? {
        var (elements, sources) = ([InkPath.Element](), [(element: Int, share: Double)]())
        var (pen, isAttached, isWhole) = (InkPath.Pen(), false, true)
        func add(_ element: InkPath.Element, from index: Int, at share: Double) {
            elements.append(element)
            sources.append((index, share))
        }
        for (index, element) in path.elements.enumerated() {
            guard let curve = pen.trace(element) else {
                (isAttached, isWhole) = (false, true)
                let dot = Bezier(element, from: pen.position, to: pen.position)
                if try path.startsContour(at: index + 1) && !parts(index, dot).isEmpty {
                    add(element, from: index, at: 1)
                }
                continue
            }
            let kept = try parts(index, curve)
            isWhole = isWhole && kept == [0...1]
            for part in kept {
                let piece = part == 0...1 ? curve : curve.part(from: part.lowerBound, to: part.upperBound)
                if !isAttached || part.lowerBound > 0 { add(.move(to: piece.start), from: index, at: part.lowerBound) }
                switch element {
                case .close where isWhole: add(element, from: index, at: 1)
                case .close, .line: add(.line(to: piece.end), from: index, at: part.upperBound)
                case _ where part == 0...1: add(element, from: index, at: 1)
                default:
                    let cut = InkPath.Element.curve(to: piece.end, control1: piece.control1, control2: piece.control2)
                    add(cut, from: index, at: part.upperBound)
                }
            }
            isAttached = kept.last?.upperBound == 1
        }

        var result = self
        result.path = InkPath(elements)
        guard let bounds = result.path.bounds else { return nil }
        result.bounds = bounds
        result.widths = widths.map { values in sources.map { values[$0.element] } }
        result.opacities = opacities.map { values in sources.map { values[$0.element] } }
        result.times = times.map { values in
            sources.map { values[max($0.element - 1, 0)] * (1 - $0.share) + values[$0.element] * $0.share }
        }
        return result
    }

    /// Makes the mark a line of one width and opacity, as a plotter draws it.
    mutating func reduceToCenterline(defaultWidth: () -> Double) {
        func mean(_ values: [Double]) -> Double { values.reduce(0, +) / Double(values.count) }
        if linePaint == nil {
            (linePaint, line) = (fill?.paint, DisplayList.LineStyle(width: defaultWidth()))
        } else if let widths {
            line.width = mean(widths)
        }
        if let opacities { linePaint = linePaint?.opacity(mean(opacities)) }
        (widths, opacities, fill, grain) = (nil, nil, nil, nil)
    }
}
