import StrokeKit

extension FileReport {
    /// The line for `--json` and `--report`.
    func record(status: Status, hasDetails: Bool) -> JSONValue {
        var record: JSONObject = ["file": .string(file), "status": .string(status.rawValue)]
        record["format"] = format.map(JSONValue.string)
        record["bytes"] = byteCount.map { JSONValue($0) }
        record["drawings"] = JSONValue(summary.drawingCount)
        record["strokes"] = JSONValue(summary.strokeCount)
        record["samples"] = JSONValue(summary.sampleCount)
        if outputCount > 0 { record["outputs"] = JSONValue(outputCount) }
        if hasDetails {
            record["channels"] = .array(channelNames.map(JSONValue.string))
            record["bounds"] = summary.bounds.map {
                [
                    "x": JSONValue($0.x), "y": JSONValue($0.y), "width": JSONValue($0.width),
                    "height": JSONValue($0.height),
                ]
            }
            record["duration"] = summary.duration.map { JSONValue($0) }
            record["bytesPerSample"] = bytesPerSample.map { JSONValue(($0 * 1000).rounded() / 1000) }
        }
        record["diagnostics"] = .array(diagnostics.map(\.record))
        return .object(record)
    }

    /// The lines for `stroke info`.
    var overview: String {
        let bounds = summary.bounds.map { box in
            let (x, y) = (box.x.text(decimals: 2), box.y.text(decimals: 2))
            return "\(box.width.text(decimals: 2)) × \(box.height.text(decimals: 2)) at \(x), \(y)"
        }
        let longest = summary.drawingCount > 1 ? " (the longest drawing)" : ""
        let perSample = bytesPerSample.map { ", \($0.text(decimals: 2)) a sample" } ?? ""
        let rows: [(String, String?)] = [
            ("format", format), ("drawings", summary.drawingCount.grouped), ("strokes", summary.strokeCount.grouped),
            ("samples", summary.sampleCount.grouped),
            ("channels", channelNames.isEmpty ? nil : channelNames.joined(separator: " ")), ("bounds", bounds),
            ("duration", summary.duration.map { ($0 / 1000).text(decimals: 3) + " s" + longest }),
            ("bytes", byteCount.map { $0.grouped + perSample }),
        ]
        let lines = rows.compactMap { name, value in value.map { "  \(name.padded(to: 10))\($0.printable)\n" } }
        return file.printable + "\n" + lines.joined()
    }

    private var channelNames: [String] {
        let usual: [Channel] = [.x, .y, .t, .width]
        return (usual.filter(summary.channels.contains) + summary.channels.subtracting(usual).sorted()).map(\.name)
    }

    private var bytesPerSample: Double? {
        summary.sampleCount > 0 ? byteCount.map { Double($0) / Double(summary.sampleCount) } : nil
    }
}

extension Diagnostic {
    fileprivate var record: JSONValue {
        var record: JSONObject = [
            "code": .string(code.name), "severity": .string(severity.rawValue), "message": .string(message),
        ]
        record["line"] = place.line.map { JSONValue($0) }
        record["byte"] = place.byte.map { JSONValue($0) }
        record["path"] = place.path.map(JSONValue.string)
        record["count"] = JSONValue(count)
        return .object(record)
    }
}
