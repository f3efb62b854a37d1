/// The properties of an InkML brush, before its size is known in drawing units.
struct InkMLBrush {
    private typealias Length = (value: Double, unit: String?)

    private var width: Length?
    private var height: Length?
    private var color = InkColor.black
    private var transparency = 0.0
    private var isRectangle = false
    private var isMask = false
    private var tool: Brush.Tool?
    /// Takes the properties that InkML has no standard name for.
    private var style = Brush()
    private(set) var curve = Stroke.Curve.midpoint

    mutating func apply(_ element: InkMLElement, for reading: Reading) {
        // Wacom's digital paper marks erasing in no other way.
        if element["id"]?.hasPrefix("br_eraser") == true { tool = .eraser }
        for property in element.children {
            guard let value = property["value"] else {
                reading.leftOut("annotations on brushes")
                continue
            }
            let number = Double(text: value)
            switch property["name"] {
            case "width": width = number.map { ($0, property["units"]) }
            case "height": height = number.map { ($0, property["units"]) }
            case "color": color = reading.color(css: value)
            case "transparency": transparency = number ?? 0
            case "tip": isRectangle = value == "rectangle"
            case "rasterOp": isMask = value == "maskPen"
            case "inkEffects" where value == "pencil": tool = .pencil
            case "tool": tool = Brush.Tool(value)
            case "curve": curve = Stroke.Curve(rawValue: value) ?? curve
            case "cap": style.cap = Brush.Cap(rawValue: value)
            case "join": style.join = Brush.Join(rawValue: value) ?? .round
            case "blend": style.blend = Blend(rawValue: value)
            case "miterLimit": style.miterLimit = number ?? style.miterLimit
            case "dash": style.dash = value.split(separator: " ").compactMap { Double(text: $0) }
            case "dashOffset": style.dashOffset = number ?? 0
            case "seed": style.seed = UInt32(value)
            case "antiAliased", "fitToCurve", "ignorePressure": break
            default: reading.leftOut("brush properties named \((property["name"] ?? "").quoted)")
            }
        }
    }

    func brush(unitsPerInch: Double?, for reading: Reading) -> Brush {
        func size(_ length: Length?) -> Double? {
            guard let length, let perInch = LengthUnit.perInch(length.unit) else { return length?.value }
            if let unitsPerInch { return (length.value * (unitsPerInch / perInch)).tidied }
            if length.unit == "px" { return length.value }
            reading.leftOut("physical brush sizes of ink without a physical scale")
            return nil
        }
        var brush = style
        let (across, down) = (size(width), size(height))
        brush.width = [across, down].compactMap { $0 }.max()
        brush.color = color.opacity(1 - transparency / 255)
        brush.tool = tool ?? (isMask || isRectangle && transparency > 0 ? .highlighter : .pen)
        if isRectangle && tool == nil { brush.cap = style.cap ?? (across ?? 0 < down ?? 0 ? .butt : .square) }
        return brush
    }
}
