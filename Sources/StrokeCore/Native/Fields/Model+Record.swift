// The keys and defaults of the native formats. Samples, strokes and drawings are stored apart, because they stream.

extension Header: Record {
    static let majorVersion = 1
    static var blank: Header { Header() }

    mutating func describe(to fields: inout Fields) {
        fields.reserved = ["format", "version", "requires", "drawings"]
        fields.field("metadata", &metadata, default: [:])
    }

    /// Reads the top-level keys that remain beside `format` and `version`.
    init(fields: JSONObject, major: Int, minor: Int) throws {
        guard major == Self.majorVersion else {
            let message = "the file is in version \(major).\(minor), and this release reads version 1"
            throw Diagnostic(.unsupportedVersion, message)
        }
        var (requires, rest) = ([String](), Fields(mode: .reading, object: fields))
        rest.field("requires", &requires, default: [])
        if let problem = rest.problem { throw problem }
        if let feature = requires.first {
            let message = "the file requires \(feature.quoted), which this release does not know"
            throw Diagnostic(.unsupportedFeature, message, at: .path("requires"))
        }
        try self.init(fields: rest.object)
        minorVersion = minor
    }
}

extension Drawing: Record {
    static var blank: Drawing { Drawing() }

    mutating func describe(to fields: inout Fields) {
        fields.reserved = ["strokes"]
        fields.field("id", &id)
        // A rectangle has no unknown fields of its own, so the drawing keeps them under the canvas's key.
        var page = canvas.map { Canvas(rect: $0, unknownFields: unknownFields["canvas"]?.object ?? [:]) }
        fields.field("canvas", &page)
        canvas = page?.rect
        if fields.mode != .reading {
            fields.reserved = ["strokes", "canvas"]
        } else if let page, !page.unknownFields.isEmpty {
            fields.object["canvas"] = .object(page.unknownFields)
        }
        fields.field("unitsPerInch", &unitsPerInch)
        fields.field("background", &background)
        fields.field("metadata", &metadata, default: [:])
        fields.field("source", &source, default: [:])
        fields.field("channels", &channels, default: [:])
        fields.field("layers", &layers, default: [])
        fields.field("groups", &groups, default: [])
    }
}

private struct Canvas: Record {
    var rect = Rect(width: 0, height: 0)
    var unknownFields = JSONObject()

    static var blank: Canvas { Canvas() }

    mutating func describe(to fields: inout Fields) {
        var (x, y): (Double?, Double?) = (rect.x, rect.y)
        fields.field("x", &x)
        fields.field("y", &y)
        (rect.x, rect.y) = (x ?? 0, y ?? 0)
        fields.required("width", &rect.width)
        fields.required("height", &rect.height)
    }
}

extension ChannelRange: Record {
    static var blank: ChannelRange { ChannelRange() }

    mutating func describe(to fields: inout Fields) {
        fields.field("min", &minimum)
        fields.field("max", &maximum)
        fields.field("unit", &unit)
        fields.field("resolution", &resolution)
    }
}

extension Layer: Record {
    static var blank: Layer { Layer() }

    mutating func describe(to fields: inout Fields) {
        fields.field("name", &name)
        fields.field("visible", &isVisible, default: true)
        fields.field("opacity", &opacity, default: 1)
        fields.field("blend", &blend, default: .normal)
        fields.field("blur", &blur, default: 0)
        fields.field("saturation", &saturation, default: 1)
    }
}

extension StrokeGroup: Record {
    static var blank: StrokeGroup { StrokeGroup() }

    mutating func describe(to fields: inout Fields) {
        fields.field("id", &id)
        fields.field("label", &label)
        fields.field("strokes", &strokes, default: [])
        fields.field("metadata", &metadata, default: [:])
        fields.field("groups", &groups, default: [])
    }
}

extension Stroke: Record {
    static var blank: Stroke { Stroke() }

    mutating func describe(to fields: inout Fields) {
        fields.reserved = ["samples"]
        fields.field("id", &id)
        // Reaching into the shared fields would give every plain stroke a copy of its own.
        var values = shared.values
        defer { if fields.mode == .reading && values != SharedFields.Values() { shared.values = values } }
        fields.nested("brush", &values.brush)
        fields.field("curve", &curve, default: .midpoint, isSpelledOut: true)
        fields.field("timing", &timing, default: .recorded, isSpelledOut: samples.t != nil)
        fields.field("closed", &isClosed, default: false)
        fields.field("continues", &continues, default: false)
        fields.field("fill", &values.fill)
        fields.field("layer", &layer, default: 0)
        fields.field("metadata", &values.metadata, default: [:])
    }

    /// Whether a writer can reuse what it made of the other stroke's fields. Both have an id, or neither has.
    @inline(__always)
    func hasSameFieldsApartFromID(as other: borrowing Stroke) -> Bool {
        curve == other.curve && timing == other.timing && isClosed == other.isClosed && continues == other.continues
            && layer == other.layer && (samples.t == nil) == (other.samples.t == nil) && shared == other.shared
            && (id == nil) == (other.id == nil)
    }
}

extension Brush: Record {
    static var blank: Brush { Brush() }

    mutating func describe(to fields: inout Fields) {
        fields.field("tool", &tool, default: .pen, isSpelledOut: true)
        fields.field("color", &color, default: .black, isSpelledOut: true)
        fields.field("width", &width)
        fields.field("cap", &cap)
        fields.field("join", &join, default: .round)
        fields.field("miterLimit", &miterLimit, default: 4)
        fields.field("dash", &dash, default: [])
        fields.field("dashOffset", &dashOffset, default: 0)
        fields.field("blend", &blend)
        fields.field("gradient", &gradient)
        fields.field("seed", &seed)
        fields.field("widthModel", &widthModel, default: [:])
    }
}

extension Fill: Record {
    static var blank: Fill { Fill() }

    mutating func describe(to fields: inout Fields) {
        var color: InkColor? = color
        fields.field("color", &color)
        self.color = color ?? .black
        fields.field("gradient", &gradient)
        fields.field("rule", &rule, default: .nonZero)
    }
}

extension InkGradient: Record {
    static var blank: InkGradient { InkGradient(from: .zero, to: .zero, stops: []) }

    mutating func describe(to fields: inout Fields) {
        fields.required("start", &start)
        fields.required("end", &end)
        fields.required("stops", &stops)
    }
}

extension InkGradient.Stop: Record {
    static var blank: InkGradient.Stop { InkGradient.Stop(.black, at: 0) }

    mutating func describe(to fields: inout Fields) {
        fields.required("offset", &offset)
        fields.required("color", &color)
    }
}
