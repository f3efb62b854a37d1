extension DisplayList {
    /// Items that are painted on a clear sheet, which is then masked, filtered and laid over what lies below.
    public struct Group: Sendable {
        /// What to paint, bottom first.
        public internal(set) var items: [Item]
        /// A box around all that the group paints.
        public internal(set) var bounds: Rect
        /// From 0, invisible, to 1.
        public internal(set) var opacity = 1.0
        /// How the sheet mixes with what lies below.
        public internal(set) var blend = Blend.normal
        /// The standard deviation of a Gaussian blur, in drawing units.
        public internal(set) var blur = 0.0
        /// From 0, grey, through 1, unchanged, and upward.
        public internal(set) var saturation = 1.0
        /// Shapes that are cleared from the sheet.
        public internal(set) var erasers: [Shape] = []
        /// The pencil grain that the sheet is seen through.
        public internal(set) var grain: Grain?

        /// The strokes that this group stands for, if it is their outermost item.
        var strokes: Range<Int>?

        init(_ items: [Item]) {
            var extent = Extent()
            for item in items { extent.add(item.bounds) }
            self.items = items
            self.bounds = extent.rect ?? Rect(width: 0, height: 0)
        }
    }
}
