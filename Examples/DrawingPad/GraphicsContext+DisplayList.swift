// This file is not part of the package and has never been compiled. See README.md.

import StrokeRender
import SwiftUI

extension GraphicsContext {
    /// Draws a picture with a point for each drawing unit.
    func draw(_ list: DisplayList) {
        if let paper = list.background { fill(Path(CGRect(list.frame)), with: .color(Color(paper))) }
        draw(list.items)
    }

    private func draw(_ items: [DisplayList.Item]) {
        for item in items {
            switch item {
            case .shape(let shape): draw(shape, blendMode: BlendMode(shape.blend))
            case .group(let group): draw(group)
            }
        }
    }

    private func draw(_ shape: DisplayList.Shape, blendMode: BlendMode) {
        var context = self
        context.blendMode = blendMode
        let (path, shading) = (Path(shape.path), Shading.paint(shape.paint))
        switch shape.style {
        case .fill(let rule): context.fill(path, with: shading, style: FillStyle(eoFill: rule == .evenOdd))
        case .stroke(let line): context.stroke(path, with: shading, style: StrokeStyle(line))
        }
    }

    private func draw(_ group: DisplayList.Group) {
        var context = self
        (context.opacity, context.blendMode) = (group.opacity, BlendMode(group.blend))
        if group.blur > 0 { context.addFilter(.blur(radius: group.blur)) }
        if group.saturation != 1 { context.addFilter(.saturation(group.saturation)) }
        if let grain = group.grain { context.clipToLayer { $0.draw(grain, over: group.bounds) } }
        context.drawLayer { layer in
            layer.draw(group.items)
            for eraser in group.erasers { layer.draw(eraser, blendMode: .destinationOut) }
        }
    }

    private func draw(_ grain: DisplayList.Grain, over bounds: Rect) {
        let tile = Image(size: CGRect(DisplayList.Grain.tileBounds).size) { context in
            for specks in DisplayList.Grain.tile { context.draw(specks, blendMode: .normal) }
        }
        let map = grain.transform
        let transform = CGAffineTransform(a: map.a, b: map.b, c: map.c, d: map.d, tx: map.tx, ty: map.ty)
        var context = self
        context.concatenate(transform)
        context.fill(Path(CGRect(bounds)).applying(transform.inverted()), with: .tiledImage(tile))
    }
}

extension Path {
    fileprivate init(_ path: InkPath) {
        self.init()
        for element in path.elements {
            switch element {
            case .move(let point): move(to: CGPoint(point))
            case .line(let end): addLine(to: CGPoint(end))
            case .quadCurve(let end, let control): addQuadCurve(to: CGPoint(end), control: CGPoint(control))
            case .curve(let end, let first, let second):
                addCurve(to: CGPoint(end), control1: CGPoint(first), control2: CGPoint(second))
            case .close: closeSubpath()
            case .circle(let center, let radius):
                addEllipse(in: CGRect(origin: CGPoint(center), size: .zero).insetBy(dx: -radius, dy: -radius))
            }
        }
    }
}

extension GraphicsContext.Shading {
    fileprivate static func paint(_ paint: DisplayList.Paint) -> Self {
        switch paint {
        case .color(let ink): .color(Color(ink))
        case .gradient(let gradient):
            .linearGradient(
                Gradient(stops: gradient.stops.map { Gradient.Stop(color: Color($0.color), location: $0.offset) }),
                startPoint: CGPoint(gradient.start), endPoint: CGPoint(gradient.end))
        }
    }
}

extension StrokeStyle {
    fileprivate init(_ line: DisplayList.LineStyle) {
        self.init(
            lineWidth: line.width, lineCap: line.cap == .round ? .round : line.cap == .square ? .square : .butt,
            lineJoin: line.join == .round ? .round : line.join == .miter ? .miter : .bevel, miterLimit: line.miterLimit,
            dash: line.dash.map { CGFloat($0) }, dashPhase: line.dashOffset)
    }
}

extension GraphicsContext.BlendMode {
    fileprivate init(_ blend: Blend) { self = blend == .multiply ? .multiply : blend == .screen ? .screen : .normal }
}

extension Color {
    fileprivate init(_ ink: InkColor) {
        self.init(
            red: Double(ink.red) / 255, green: Double(ink.green) / 255, blue: Double(ink.blue) / 255,
            opacity: ink.opacity)
    }
}

extension CGPoint {
    fileprivate init(_ point: Point) { self.init(x: point.x, y: point.y) }
}

extension CGRect {
    fileprivate init(_ rect: Rect) { self.init(x: rect.x, y: rect.y, width: rect.width, height: rect.height) }
}
