import StrokeSystem

extension Drawing {
    /// The width of lines that have none of their own. It follows the ink, since data sets come in any unit.
    package var defaultLineWidth: Double {
        var (extent, diagonals, count) = (Extent(), 0.0, 0.0)
        for index in strokes.indices {
            guard let box = strokes[index].samples.bounds else { continue }
            extent.add(box)
            if box.diagonal > 0 { (diagonals, count) = (diagonals + box.diagonal, count + 1) }
        }
        guard let ink = extent.rect, ink.diagonal > 1e-9, ink.diagonal.isFinite else { return 2 }
        let longer = max(ink.width, ink.height)
        var width = max((ink.width * ink.height).squareRoot(), longer / 2) / 100
        // A page of writing has many small strokes, which a width that suits the whole page would blot.
        if count > 0 { width = max(min(width, diagonals / count / 12), longer / 1000) }
        let unit = pow(10, log10(width).rounded(.down) - 1)
        return (width / unit).rounded() * unit
    }
}
