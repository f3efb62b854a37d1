import StrokeFormats
import TestSupport

/// Imports `body` inside a root of 100 by 100 units.
func importSVG(_ body: String, root: String = "viewBox='0 0 100 100'", options: ReadOptions = ReadOptions()) throws
    -> Decoded
{
    let namespaces =
        "xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape'"
    return try SVGImportFormat().decode("<svg \(namespaces) \(root)>\(body)</svg>", options: options)
}

func importedStrokes(_ body: String) throws -> [Stroke] { try importSVG(body).drawings[0].strokes }

extension [Stroke] {
    /// The samples to two decimals, as in `0,0 5,5z | 1,1`.
    var sketch: String {
        func text(_ value: Double) -> String { ((value * 100).rounded() / 100 + 0).digits }
        return map { $0.map { "\(text($0.x)),\(text($0.y))" }.joined(separator: " ") + ($0.isClosed ? "z" : "") }
            .joined(separator: " | ")
    }
}
