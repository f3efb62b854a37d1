import StrokeSystem

extension DisplayList {
    /// The tooth of the paper under a pencil: a tile of specks, repeated over the plane. Ink shows as far as they do.
    ///
    /// It is fixed to the page, so it stays still while a stroke grows.
    public struct Grain: Hashable, Sendable {
        /// The square that repeats.
        public static let tileBounds = Rect(width: 36, height: 36)
        /// What to paint in the tile, in translucent white. Some of it reaches past the edge and must be cut off.
        public static let tile = makeTile()

        /// The map from the plane of tiles to drawing units.
        public let transform: Transform

        /// The specks are about a point across, unless that is too coarse or too fine for the line.
        init(seed: UInt32, lineWidth: Double, unitsPerInch: Double?) {
            var size = min(max((unitsPerInch ?? 72) / 72, 1e-9), 1e9)
            if lineWidth > 1e-9 {
                // Powers of two let lines of similar widths share one grain.
                size *= exp2(
                    min(max(0, log2(lineWidth / 16 / size).rounded(.down)), log2(lineWidth / 2 / size).rounded(.down)))
            }
            let (turn, shift) = (Self.noise(UInt64(seed), 0), Self.tileBounds.width * Self.noise(UInt64(seed), 1))
            // A slant keeps the tile from repeating along level and upright lines.
            transform = Transform.translation(x: shift, y: 0).then(.rotation(radians: -0.3 - 0.6 * turn))
                .then(.scale(x: size, y: size))
        }

        private static func makeTile() -> [Shape] {
            let side = tileBounds.width
            let corners = [Point.zero, Point(x: side, y: 0), Point(x: side, y: side), Point(x: 0, y: side)]
            let wash = InkPath(polygons: [corners.map { tileBounds.center.interpolated(to: $0, by: 1.5) }])
            var shapes = [
                Shape(path: wash, style: .fill(.nonZero), paint: .color(.white.opacity(0.16)), bounds: tileBounds)
            ]
            // Each speck strays within its own cell of a grid, which leaves no clumps that would show the repeat.
            for (layer, (cells, width, opacity)) in [(15, 1.5, 0.4), (17, 1.0, 0.62), (19, 0.65, 0.9)].enumerated() {
                var specks = InkPath()
                for cell in 0..<cells * cells {
                    func random(_ draw: Int) -> Double { noise(UInt64(layer << 16 | cell), draw) }
                    let place = Point(x: Double(cell % cells) + random(0), y: Double(cell / cells) + random(1))
                    let (center, stretch) = (
                        place * (side / Double(cells)), Point(x: random(2) + 0.1, y: random(3) - 0.5)
                    )
                    for copy in 0..<9 {
                        let middle = center + Point(x: Double(copy % 3 - 1), y: Double(copy / 3 - 1)) * side
                        guard tileBounds.expanded(by: 1.6).contains(Rect(x: middle.x, y: middle.y, width: 0, height: 0))
                        else { continue }
                        specks.elements += [.move(to: middle - stretch * 0.8), .line(to: middle + stretch * 0.8)]
                    }
                }
                let paint = Paint.color(.white.opacity(opacity))
                shapes.append(
                    Shape(path: specks, style: .stroke(LineStyle(width: width)), paint: paint, bounds: tileBounds))
            }
            return shapes
        }

        /// A number from 0 to 1 that depends on its arguments alone.
        private static func noise(_ key: UInt64, _ draw: Int) -> Double {
            var mixed = key << 2 | UInt64(draw)
            for _ in 0..<3 { mixed = (mixed ^ mixed >> 32 &+ 1) &* 0xd6e8_feb8_6659_fd93 }
            return Double(mixed >> 11) / 0x1p53
        }
    }
}
