/// What the root element says about the whole picture.
struct SVGPage {
    let canvas: Rect?
    /// Known only where the size is in a physical unit, such as millimetres.
    private(set) var unitsPerInch: Double?
    /// How many drawing units make a CSS pixel.
    private(set) var pixel = 1.0
    /// Whether a browser would stretch the canvas along one axis.
    private(set) var isStretched = false
    /// Whether the picture has no area, so that a browser paints nothing.
    let isEmpty: Bool
    /// Whether the root is the one that this package writes, whose circles are dots.
    let isOwnPicture: Bool

    init(_ tree: SVGTree) {
        func size(_ key: SVGKey) -> (pixels: Double, isPhysical: Bool)? {
            guard let text = tree.value(key, of: 0), case .units(let pixels) = SVGLength(text, in: .init()), pixels > 0,
                pixels.isFinite
            else { return nil }
            return (pixels, SVGLength.unitsPerInch.keys.contains(where: text.keyword.hasSuffix))
        }
        let (width, height) = (size(.width), size(.height))
        let viewBox = tree.value(.viewBox, of: 0).flatMap(Rect.init(viewBox:))
        let sides = [SVGKey.width, .height].map {
            tree.value($0, of: 0).flatMap { SVGLength($0, in: .init()) }?.resolved(in: 1)
        }
        isEmpty = (sides + [viewBox?.width, viewBox?.height]).contains(0)
        if let viewBox, viewBox.width > 0, viewBox.height > 0 {
            canvas = viewBox
            let scales = [width.map { viewBox.width / $0.pixels }, height.map { viewBox.height / $0.pixels }]
                .compactMap { $0?.isNormal == true ? $0 : nil }
            let (least, most) = (scales.min() ?? 1, scales.max() ?? 1)
            let aspect = tree.value(.preserveAspectRatio, of: 0)?.keyword ?? ""
            pixel = aspect.hasSuffix("slice") ? least : most
            isStretched = aspect.hasPrefix("none") && most > 1.01 * least
        } else if let width, let height {
            canvas = Rect(width: width.pixels, height: height.pixels)
        } else {
            canvas = nil
        }
        if width?.isPhysical == true || height?.isPhysical == true, case 1e-3...1e9 = 96 * pixel {
            unitsPerInch = (96e9 * pixel).rounded() / 1e9
        }
        isOwnPicture =
            tree.declarations[tree.nodes[0].attributes].prefix(6).map(\.key) == [
                .width, .height, .viewBox, .fill, .lineCap, .lineJoin,
            ]
            && tree.value(.stroke, of: 0) == nil && tree.nodes[0].attributes.count == 6

    }

    /// The size that percentages refer to. Without a canvas it is the size that browsers fall back on.
    var size: Point { canvas.map { Point(x: $0.width, y: $0.height) } ?? SVGLength.Context().window }
}
