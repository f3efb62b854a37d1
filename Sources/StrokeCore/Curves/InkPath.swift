/// Lines and curves in drawing units, as a graphics library takes them.
public struct InkPath: Equatable, Sendable {
    /// One step of a path.
    public enum Element: Equatable, Sendable {
        /// Starts a contour.
        case move(to: Point)
        /// A straight line.
        case line(to: Point)
        /// A quadratic Bézier curve.
        case quadCurve(to: Point, control: Point)
        /// A cubic Bézier curve.
        case curve(to: Point, control1: Point, control2: Point)
        /// A straight line back to the start of the contour.
        case close
        /// A whole contour that runs clockwise on screen.
        case circle(center: Point, radius: Double)
    }

    /// The steps, in order.
    public var elements: [Element]

    /// Creates a path.
    @inlinable public init(_ elements: [Element] = []) { self.elements = elements }

    /// The tightest box around the path, or `nil` if it is empty.
    public var bounds: Rect? {
        var extent = Extent()
        var pen = Pen()
        for element in elements {
            let start = pen.position
            pen.advance(over: element)
            extent.add(pen.position)
            switch element {
            case .quadCurve(_, let control) where !extent.contains(control):
                Bezier(element, from: start, to: pen.position).addTurningPoints(to: &extent)
            case .curve(_, let first, let second) where !extent.contains(first) || !extent.contains(second):
                Bezier(element, from: start, to: pen.position).addTurningPoints(to: &extent)
            case .circle(let center, let radius): extent.add(center, radius: radius)
            default: break
            }
        }
        return extent.rect
    }

    /// Follows a path from element to element.
    @usableFromInline package struct Pen {
        @usableFromInline package var position = Point.zero
        @usableFromInline var contourStart = Point.zero

        @inlinable package init() {}

        @inlinable @inline(__always)
        package mutating func advance(over element: Element) {
            switch element {
            case .move(let point), .circle(let point, _): (position, contourStart) = (point, point)
            case .line(let end), .quadCurve(let end, _), .curve(let end, _, _): position = end
            case .close: position = contourStart
            }
        }

        /// Advances, and returns the line or curve that was drawn, if any.
        @inlinable package mutating func trace(_ element: Element) -> Bezier? {
            let start = position
            advance(over: element)
            switch element {
            case .move, .circle: return nil
            default: return Bezier(element, from: start, to: position)
            }
        }
    }
}

extension InkPath {
    /// Whether the element is a move, or lies just past the end.
    @inlinable package func startsContour(at index: Int) -> Bool {
        guard index < elements.count else { return true }
        if case .move = elements[index] { return true }
        return false
    }
}
