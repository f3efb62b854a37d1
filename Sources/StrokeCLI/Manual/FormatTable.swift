import StrokeKit

/// What the registry's formats declare, with a reader and a writer of one name in one row.
struct FormatTable {
    private var rows: [(format: any InkFormat, isReadable: Bool, holds: Features?)] = []

    init(_ registry: FormatRegistry = .standard) {
        for reader in registry.readers { rows.append((reader, true, nil)) }
        for writer in registry.writers {
            if let index = rows.firstIndex(where: { $0.format.name == writer.name }) {
                rows[index].holds = writer.holds
            } else {
                rows.append((writer, false, writer.holds))
            }
        }
    }

    var text: String {
        let list = rows.map { format, isReadable, holds in
            let use = [isReadable ? "read" : nil, holds == nil ? nil : "write"].compactMap { $0 }.joined(separator: " ")
            return format.name.padded(to: 15) + use.padded(to: 12) + ("." + format.fileExtensions[0]).padded(to: 15)
                + format.summary + "\n"
        }
        let holdings = rows.compactMap { format, _, holds in
            holds.map { holds in
                let names = holds == .all ? "everything" : holds.names.joined(separator: ", ")
                return Help.entry(format.name, names, indent: 15)
            }
        }
        return list.joined() + "\nBeside positions, the written formats hold:\n" + holdings.joined()
    }

    var jsonLines: String {
        rows.map { format, isReadable, holds in
            var record: JSONObject = [
                "name": .string(format.name), "summary": .string(format.summary), "read": .bool(isReadable),
                "write": .bool(holds != nil), "extensions": .array(format.fileExtensions.map(JSONValue.string)),
            ]
            record["holds"] = holds.map { .array($0.names.map(JSONValue.string)) }
            return JSONValue.object(record).description + "\n"
        }.joined()
    }
}
