/// The freehand elements of Excalidraw's scenes, libraries and clipboard.
package struct ExcalidrawFormat: WholeFileFormat {
    package let name = "excalidraw"
    package let summary = "Excalidraw scene or library"
    package let fileExtensions = ["excalidraw", "excalidrawlib"]

    static let unitsPerInch = 96.0

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch {
        if let type = probe.json?["type"]?.string { return type.hasPrefix("excalidraw") ? .certain : .no }
        // With sorted keys, the type comes last.
        let hasElements = probe.json?["elements"]?.array?.first?["versionNonce"] != nil
        return hasElements || probe.json?["libraryItems"] != nil
            || probe.json?["appState"]?["viewBackgroundColor"] != nil ? .plausible : .no
    }

    package func read(_ bytes: [UInt8], into reading: Reading) throws {
        var (scene, paper) = (ExcalidrawScene?.none, InkColor?.none)
        var isLibrary = false
        func emitScene() throws {
            guard var drawing = scene.take()?.drawing else { return }
            drawing.background = paper
            try reading.emit(drawing)
        }
        func readElements(_ reader: inout JSONReader) throws {
            scene = scene ?? ExcalidrawScene()
            try reader.readArray { try scene?.readElement(&$0, reading: reading) }
        }
        func readItem(_ reader: inout JSONReader) throws {
            scene = ExcalidrawScene()
            guard try reader.peek() == .object else { return try readElements(&reader) }
            try reader.readObject { reader, key in
                switch key {
                case "elements": try readElements(&reader)
                case "id": scene?.drawing.id = try reader.readValue().string
                case "name": scene?.drawing.metadata["label"] = try reader.readValue().string.map { .string($0) }
                default: try reader.skipValue()
                }
            }
        }
        do {
            try JSONReader.reading(bytes[...], limits: reading.options.limits) { reader in
                try reader.readObject { reader, key in
                    switch key {
                    case "elements": try readElements(&reader)
                    case "appState":
                        paper = try reader.readValue()["viewBackgroundColor"]?.string.flatMap(InkColor.init(css:))
                    case "library", "libraryItems":
                        isLibrary = true
                        try reader.readArray { reader in
                            try readItem(&reader)
                            try emitScene()
                        }
                    default: try reader.skipValue()
                    }
                }
            }
        } catch {
            try emitScene()
            throw error
        }
        guard scene != nil || isLibrary else { throw Diagnostic.missing("elements") }
        try emitScene()
    }
}

extension FreehandPen {
    static func excalidraw(strokeWidth: Double) -> FreehandPen { FreehandPen(size: 4.25 * strokeWidth, thinning: 0.6) }
}
