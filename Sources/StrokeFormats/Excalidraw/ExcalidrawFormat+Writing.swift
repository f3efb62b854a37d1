extension ExcalidrawFormat: SingleDrawingFormat {
    /// Some of these are held in part, and `encode` reports the rest.
    package var holds: Features {
        [.pressure, .varyingWidth, .color, .brushWidth, .shapes, .units, .background, .strokeIDs, .groups]
    }

    package func encode(_ original: Drawing, for writing: Writing) throws -> [UInt8] {
        let drawing = try original.applyingErasers()
        if drawing.unitsPerInch ?? Self.unitsPerInch != Self.unitsPerInch {
            writing.reportLoss("excalidraw does not hold physical units, so each unit becomes a pixel")
        }
        var encoder = ExcalidrawEncoder(drawing: drawing, writing: writing)
        return try encoder.encode()
    }
}

private struct ExcalidrawEncoder: ~Copyable {
    private let drawing: Drawing
    private let writing: Writing
    private var out = ByteBuffer(capacity: 1 << 16)
    private var usedIDs: Set<String> = []
    /// For each stroke that is in a group, the id and size of each of its groups.
    private var memberships: [Int: [(id: String, size: Int)]] = [:]
    private var groupCount = 0

    init(drawing: Drawing, writing: Writing) { (self.drawing, self.writing) = (drawing, writing) }

    private func lose(_ things: String) { writing.reportLoss("excalidraw does not hold \(things)") }

    mutating func encode() throws -> [UInt8] {
        note(drawing.groups)
        let defaultWidth = drawing.defaultLineWidth
        out.append("{\"type\":\"excalidraw\",\"version\":2,\"source\":\"StrokeKit\",\"elements\":[")
        for (layer, shapes) in drawing.shapesByLayer {
            guard layer.isVisible else {
                lose("hidden layers, so they are left out")
                continue
            }
            for shape in shapes {
                var (brush, fill) = (drawing.strokes[shape.lowerBound].brush, drawing.strokes[shape.lowerBound].fill)
                if brush.tool == .eraser {
                    lose("erased parts of fills, so white-out covers them")
                    brush.color = (drawing.background ?? .white).opaque
                    fill = fill.map { _ in Fill(brush.color) }
                } else if brush.tool == .highlighter && brush.color.alpha == 255 {
                    brush.color = brush.color.opacity(0.4)
                }
                if fill != nil && shape.count > 1 { lose("holes in fills") }
                (brush.color, brush.width) = (brush.color.opacity(layer.opacity), brush.width ?? defaultWidth)
                for index in shape where !drawing.strokes[index].isEmpty {
                    try appendStroke(at: index, brush: brush, inside: fill?.color.opacity(layer.opacity))
                }
            }
        }
        out.append("\n],\"appState\":{\"viewBackgroundColor\":")
        out.append(jsonString: (drawing.background ?? .white).description)
        out.append("},\"files\":{}}\n")
        return out.bytes
    }

    /// Returns the strokes of all the groups.
    @discardableResult
    private mutating func note(_ groups: [StrokeGroup]) -> Set<Int> {
        var all: Set<Int> = []
        for group in groups {
            if group.label != nil || !group.metadata.isEmpty { lose("the labels and metadata of groups") }
            let members = note(group.groups).union(group.strokes)
            groupCount += 1
            for index in members {
                memberships[index, default: []].append((group.id ?? "group-\(groupCount)", members.count))
            }
            all.formUnion(members)
        }
        return all
    }

    private mutating func appendStroke(at index: Int, brush: Brush, inside: InkColor?) throws {
        var stroke = drawing.strokes[index]
        // Only a line that comes back to its start is filled.
        stroke.isClosed = stroke.isClosed || inside != nil && stroke[0].point != stroke[stroke.count - 1].point
        let samples = stroke.explicitSamples
        let (origin, box) = (samples.point(at: 0), samples.bounds ?? Rect(width: 0, height: 0))
        guard box.isFinite else {
            throw Diagnostic(.nonFinite, "a stroke is too large for excalidraw", at: .path("strokes[\(index)]"))
        }
        let (strokeWidth, pressures) = pen(for: samples, width: brush.width ?? 0)

        out.append(usedIDs.isEmpty ? "\n{" : ",\n{")
        var id = stroke.id ?? "stroke-\(index + 1)"
        if !usedIDs.insert(id).inserted {
            if stroke.id != nil { lose("repeated stroke ids") }
            repeat { id += "-\(index + 1)" } while !usedIDs.insert(id).inserted
        }
        // The app lists groups from the innermost out.
        let groupIDs = memberships[index, default: []].sorted { $0.size < $1.size }.map { JSONValue.string($0.id) }
        // The app has one opacity for the line and the fill.
        let sharesOpacity =
            inside == nil
            && brush.color.alpha == InkColor.black.opacity((brush.color.opacity * 100).rounded() / 100).alpha
        let line = brush.width == 0 && samples.width == nil ? .clear : sharesOpacity ? brush.color.opaque : brush.color
        out.append(jsonMembers: [
            "id": .string(id), "type": "freedraw", "x": JSONValue(origin.x), "y": JSONValue(origin.y),
            "width": JSONValue(box.width), "height": JSONValue(box.height), "strokeColor": .string(line.description),
            "backgroundColor": .string(inside?.description ?? "transparent"), "strokeWidth": JSONValue(strokeWidth),
            "opacity": JSONValue(sharesOpacity ? (brush.color.opacity * 100).rounded() : 100),
            "groupIds": .array(groupIDs), "seed": JSONValue(index + 1),
            "versionNonce": JSONValue(index + 1),
        ])
        out.append(
            """
            ,"angle":0,"fillStyle":"solid","strokeStyle":"solid","roughness":0,"frameId":null,"roundness":null,\
            "version":1,"isDeleted":false,"boundElements":null,"updated":1,"link":null,"locked":false,\
            "simulatePressure":false,"pressures":
            """)
        out.append(jsonNumbers: pressures)
        out.append(",\"points\":[")
        for index in samples.indices {
            out.append(index == 0 ? "[" : ",[")
            out.append(exactly: decimalSum(samples.x[index], -origin.x))
            out.append(",")
            out.append(exactly: decimalSum(samples.y[index], -origin.y))
            out.append("]")
        }
        out.append("]}")
    }

    /// In the app, width always comes from pressure. Where a stroke has both and they disagree, its look wins.
    private func pen(for samples: Samples, width: Double) -> (strokeWidth: Double, pressures: [Double]) {
        // A large pen keeps the rounding of widths out of these ratios.
        func ratio(at pressure: Double) -> Double { FreehandPen.excalidraw(strokeWidth: 1e6).width(at: pressure) / 1e6 }
        let range = drawing.channels[.pressure] ?? ChannelRange()
        let measured = samples.pressure?.map { Double.minimum(Double.maximum(range.normalized($0), 0), 1) }
        guard let widths = samples.width, let widest = widths.max(), widest > 0 else {
            let isEven = measured?.allSatisfy { $0 == measured?[0] } == true
            return (
                max(width, 0.01) / ratio(at: isEven ? measured?[0] ?? 0.5 : 0.5),
                measured ?? Array(repeating: 0.5, count: samples.count)
            )
        }
        if let measured {
            let strokeWidth = widths[0] / ratio(at: measured[0])
            if zip(widths, measured).allSatisfy({ abs(strokeWidth * ratio(at: $1) - $0) < widest / 500 }) {
                return (strokeWidth, measured)
            }
            lose("pressure beside widths that do not follow from it")
        }
        let pen = FreehandPen.excalidraw(strokeWidth: widest / ratio(at: 1))
        let pressures = widths.map { (pen.pressure(for: $0) * 10_000).rounded() / 10_000 }
        if pressures.contains(where: { $0 < -0.001 }) { lose("widths under a third of a stroke's widest") }
        return (widest / ratio(at: 1), pressures.map { min(max($0, 0), 1) })
    }
}
