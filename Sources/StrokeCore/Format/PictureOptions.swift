/// How a drawing becomes a picture. The options mean the same for SVG, PNG, PDF and the screen.
public struct PictureOptions: Equatable, Sendable {
    /// How strokes are written in SVG.
    public enum Style: String, CaseIterable, Sendable {
        /// A path for each sample, with its own width.
        case segments
        /// One filled path for each stroke.
        case outline
        /// One open path for each stroke, for plotters.
        case centerline
    }

    /// The SVG style. `nil` gives segments where the width varies, and one path for each other stroke.
    public var style: Style?
    /// Whether to fit the picture to the ink even if the drawing has a canvas.
    public var crops = false
    /// The margin on every side, in output pixels.
    public var padding: Double?
    /// The width in output pixels. With a height too, the ink is centred and keeps its proportions.
    public var width: Double?
    /// The height in output pixels.
    public var height: Double?
    /// The colour of the paper, in place of the drawing's own.
    public var background: InkColor?
    /// The colour of all ink, in place of its own.
    public var color: InkColor?
    /// The width of all lines in output pixels, in place of their own.
    public var lineWidth: Double?
    /// The curve of all strokes, in place of their own.
    public var curve: Stroke.Curve?
    /// Whether an SVG replays the ink in its own time.
    public var animates = false
    /// Whether all drawings go on one labelled contact sheet.
    public var isSheet = false

    /// Creates the default options.
    public init(style: Style? = nil, crops: Bool = false, width: Double? = nil, height: Double? = nil) {
        self.style = style
        self.crops = crops
        self.width = width
        self.height = height
    }
}
