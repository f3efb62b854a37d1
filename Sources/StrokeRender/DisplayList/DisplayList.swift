/// A drawing reduced to fills, lines and groups. SVG, PNG, PDF and a SwiftUI view only translate it.
///
/// It holds only what can be seen. Hidden layers and wholly erased ink are not in it.
public struct DisplayList: Sendable {
    /// Something to paint.
    public enum Item: Sendable {
        /// A filled or stroked path.
        case shape(Shape)
        /// Items that are painted together and then laid down as one.
        case group(Group)
    }

    /// The part of the drawing that the picture shows, in drawing units.
    public let frame: Rect
    /// Output pixels for each drawing unit. A pixel is 1/96 inch.
    public let scale: Double
    /// The colour of the paper, or `nil` if it is transparent.
    public let background: InkColor?
    /// What to paint, bottom first, in drawing units.
    public let items: [Item]
    /// What the picture cannot show, such as ink outside the canvas.
    public let diagnostics: [Diagnostic]

    /// The smallest distance that matters, in drawing units.
    let detail: Double

    /// The width of the picture in output pixels.
    public var width: Double { frame.width * scale }
    /// The height of the picture in output pixels.
    public var height: Double { frame.height * scale }

    /// The map from drawing units to output pixels.
    public var transform: Transform { Transform(showing: frame, scale: scale) }
}

extension Transform {
    /// Brings the top left corner of `frame` to the origin, and then scales.
    package init(showing frame: Rect, scale: Double) {
        self = Transform.translation(x: -frame.x, y: -frame.y).then(.scale(x: scale, y: scale))
    }
}

extension DisplayList {
    /// Works out the picture of a drawing.
    ///
    /// - Throws: A `Diagnostic` if a stroke is ragged or not finite, or if the options make no sense.
    public init(_ drawing: Drawing, options: PictureOptions = PictureOptions()) throws {
        try drawing.validate()
        try self.init(validated: drawing, options: options, for: .vectors)
    }

    /// What a list will be turned into, which decides the form that lines of varying width take.
    package enum Target {
        /// Such lines are segments, unless the style says otherwise.
        case svg
        /// They are outlines of few curves.
        case vectors
        /// As `vectors`, with erasers in parts that can each be clipped away.
        case pdf
        /// They are polygons, which are quicker to make.
        case pixels
    }

    package init(validated drawing: Drawing, options: PictureOptions, for target: Target) throws {
        var scene = try Scene(drawing, options: options, target: target)
        self = try scene.displayList()
    }
}

extension DisplayList.Item {
    /// A box around all that the item paints.
    public var bounds: Rect {
        switch self {
        case .shape(let shape): shape.bounds
        case .group(let group): group.bounds
        }
    }
}
