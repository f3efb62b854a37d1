/// The draw and highlight shapes of a tldraw file, with a drawing for each page.
package struct TldrawFormat: WholeFileFormat {
    package let name = "tldraw"
    package let summary = "tldraw file"
    package let fileExtensions = ["tldr"]

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch {
        if probe.json?["tldrawFileFormatVersion"] != nil { return .certain }
        // With sorted keys, the version comes last.
        return probe.json?["records"] != nil && probe.contains("\"typeName\"") ? .plausible : .no
    }

    package func read(_ bytes: [UInt8], into reading: Reading) throws {
        var (records, schema) = ([TldrawRecord]?.none, JSONValue.null)
        var damage: (any Error)?
        do {
            try JSONReader.reading(bytes[...], limits: reading.options.limits) { reader in
                try reader.readObject { reader, key in
                    switch key {
                    case "schema": schema = try reader.readValue()
                    case "records":
                        records = []
                        try reader.readArray { records?.append(try TldrawRecord(&$0)) }
                    case "tldrawFileFormatVersion":
                        guard try reader.readDouble() > 1 else { return }
                        throw reader.error(.unsupportedVersion, "tldraw files after version 1 cannot be read")
                    default: try reader.skipValue()
                    }
                }
            }
        } catch  where reading.options.repairs {
            damage = error
        }
        guard let records else { throw damage ?? Diagnostic.missing("records") }
        let version =
            schema["sequences"]?["com.tldraw.shape.draw"]
            ?? schema["recordVersions"]?["shape"]?["subTypeVersions"]?["draw"]
        try emitPages(of: records, drawVersion: version?.int ?? 4, into: reading)
        if let damage { throw damage }
    }

    private func emitPages(of records: [TldrawRecord], drawVersion: Int, into reading: Reading) throws {
        let sorted = records.indices.sorted { records[$0].index.utf8.lexicographicallyPrecedes(records[$1].index.utf8) }
        let shapes = sorted.filter { records[$0].fields["typeName"] == "shape" }
        var children = Dictionary(grouping: shapes) { records[$0].fields["parentId"]?.string ?? "" }
        var pages = sorted.filter { records[$0].fields["typeName"] == "page" }.map { records[$0].fields }
        // A cut file may have lost a page's record and kept its shapes.
        let ids = Set(records.compactMap { $0.fields["id"]?.string })
        for id in children.keys.sorted() where !ids.contains(id) {
            reading.warn(.danglingReference, "shapes whose parent does not exist get a page of their own")
            pages.append(["id": .string(id)])
        }
        if let title = records.first(where: { $0.fields["typeName"] == "document" })?.fields["name"], title != "" {
            reading.header.metadata["title"] = title
        }

        for page in pages {
            var drawing = Drawing(id: page["id"]?.string, unitsPerInch: 96)
            drawing.metadata["label"] = page["name"]
            var pending: [(record: Int, transform: Transform, opacity: Double)] = []
            // Each list of children is taken once, so a cycle of parents ends.
            func addChildren(of id: String?, transform: Transform, opacity: Double) {
                pending += (id.flatMap { children.removeValue(forKey: $0) } ?? []).reversed().map {
                    ($0, transform, opacity)
                }
            }
            addChildren(of: drawing.id, transform: .identity, opacity: 1)
            while let (index, outer, outerOpacity) = pending.popLast() {
                let record = records[index]
                let (transform, opacity) = (
                    record.transform.then(outer), outerOpacity * (record.fields["opacity"]?.double ?? 1)
                )
                switch record.fields["type"]?.string {
                case "draw", "highlight":
                    guard var stroke = try record.stroke(drawVersion: drawVersion, opacity: opacity, reading: reading)
                    else { break }
                    stroke.apply(transform)
                    if stroke.samples.pressure != nil { drawing.channels[.pressure] = TldrawRecord.pressureRange }
                    drawing.strokes.append(stroke)
                case "group": break
                case "text", "note": reading.leftOut("text boxes and notes")
                case "image", "video", "bookmark", "embed": reading.leftOut("images and other media")
                case "line", "arrow": reading.leftOut("lines and arrows")
                default: reading.leftOut("shapes and frames")
                }
                addChildren(of: record.fields["id"]?.string, transform: transform, opacity: opacity)
            }
            try reading.emit(drawing)
        }
        reading.leftOut("shapes that are on no page", count: children.values.reduce(0) { $0 + $1.count })
    }
}
