extension Drawing {
    /// The memory and work that the drawing takes, counted in samples.
    package var weight: Int {
        strokes.withUnsafeBufferPointer { strokes in
            strokes.indices.reduce(32 + 8 * groups.count + metadata.weight + unknownFields.weight) {
                $0 + strokes[$1].weight
            }
        }
    }
}

extension Stroke {
    @inline(__always) var weight: Int {
        16 + samples.count + (shared.box.isEmpty || shared.box[0].metadata.isEmpty ? 0 : metadata.weight)
    }
}

extension JSONObject {
    fileprivate var weight: Int { members.reduce(0) { $0 + $1.value.weight } }
}

extension JSONValue {
    fileprivate var weight: Int {
        switch self {
        case .string(let text): 1 + text.utf8.count / 16
        case .array(let elements): elements.reduce(1) { $0 + $1.weight }
        case .object(let object): 1 + object.weight
        default: 1
        }
    }
}
