/// Many drawings in a grid, each with its label below it. All lengths are output pixels.
package struct ContactSheet: Sendable {
    package struct Cell: Sendable {
        package let picture: DisplayList
        /// The top left corner of the picture.
        package let origin: Point
        package let label: String
        /// The middle of the label's baseline.
        package let labelAnchor: Point
    }

    package static let labelColor = InkColor(rgb: 0x777777)

    package let width: Double
    package let height: Double
    package let background: InkColor
    package let fontSize: Double
    package let cells: [Cell]

    /// The options' width and height are those of the whole sheet, and the other options apply to each drawing.
    package init(_ drawings: [Drawing], options: PictureOptions, for target: DisplayList.Target) throws {
        try options.validate()
        // A cell is 1 wide and this high.
        let tallness = 1.15
        let count = Double(max(drawings.count, 1))
        let shape = options.width.flatMap { width in options.height.map { width / $0 * tallness } } ?? 1
        let columns = min((count * shape).squareRoot().rounded(.up), count)
        let rows = (count / columns).rounded(.up)
        let fitted = min((options.width ?? .infinity) / columns, (options.height ?? .infinity) / rows / tallness)
        let side = fitted.isFinite ? fitted : 160
        guard side >= 8 else { throw Diagnostic(.usage, "the sheet is too small for \(drawings.count) drawings") }
        (width, height) = (options.width ?? columns * side, options.height ?? (rows * side * tallness).rounded(.up))
        (background, fontSize) = (options.background ?? .white, side * 0.075)

        var cellOptions = options
        (cellOptions.width, cellOptions.height) = (side * 0.9, side * 0.9)
        cells = try drawings.enumerated().map { index, drawing in
            let (row, column) = index.quotientAndRemainder(dividingBy: Int(columns))
            let corner = Point(x: Double(column) * side, y: Double(row) * side * tallness)
            return Cell(
                picture: try DisplayList(validated: drawing, options: cellOptions, for: target),
                origin: corner + Point(x: side * 0.05, y: side * 0.05),
                label: Self.label(of: drawing) ?? "\(index + 1)",
                labelAnchor: corner + Point(x: side / 2, y: side * 1.06))
        }
    }

    package var diagnostics: [Diagnostic] { cells.flatMap(\.picture.diagnostics) }

    private static func label(of drawing: Drawing) -> String? {
        let file = drawing.source["file"]?.string?.split(separator: "/").last.map(String.init)
        guard let text = drawing.metadata["label"].map({ $0.string ?? $0.description }) ?? drawing.id ?? file else {
            return nil
        }
        let start = String(text.unicodeScalars.prefix(200)).printable
        return start.count > 22 ? start.prefix(21) + "…" : start
    }
}
