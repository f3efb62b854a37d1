/// What an element hands down to its children.
struct SVGState {
    var style = SVGStyle()
    /// From the element's coordinates to the root's.
    var transform = Transform.identity
    /// The size that percentages refer to.
    var viewport: Point
    /// The model has no groups of paint, so a group's opacity and blend mode go to each shape in it.
    var opacity = 1.0
    var blend = Blend.normal
    /// An index into the walker's layers.
    var layer: Int?
    /// The box outside which the nearest inner viewport hides ink, in the root's coordinates.
    var clip: Rect?
    /// Whether the element is drawn through a `use`, and so perhaps more than once.
    var isInstance = false
    /// The nearest element that carries embedded stroke data, and a number that tells its instances apart.
    var owner: (node: Int, visit: Int)?
}

/// One element as it is painted.
struct SVGShape {
    var node: Int
    /// Holds the brush and the fill, which its copies share, and no samples.
    var paint: Stroke

    /// Has a width of 0 if only the fill is painted. Widths, dashes and gradients are in the root's coordinates.
    var brush: Brush {
        @inline(__always) get { paint.brush }
        _modify { yield &paint.brush }
    }

    var fill: Fill? {
        @inline(__always) get { paint.fill }
        _modify { yield &paint.fill }
    }
}
