/// The components and segments between two `.START_SET` statements.
struct UnipenSet {
    struct Component {
        /// `nil` for a run with the pen up, which segments count too.
        var stroke: Stroke?
        var metadata: JSONObject
    }

    var components: [Component] = []
    var segments: [UnipenSegment] = []

    /// Makes a drawing of each segment of the top level, since data sets write word after word into the same box.
    ///
    /// Ink between those segments makes drawings without a label. If they share ink, the set is one drawing.
    func drawings(levels: [String], for reading: Reading) throws -> [Drawing] {
        let depths = segments.map { levels.firstIndex(of: $0.level) ?? levels.count }
        let members = try members(depths: depths, for: reading)
        let topDepth = depths.min()
        var owners = [Int?](repeating: nil, count: components.count)
        var splits = true
        for segment in segments.indices where depths[segment] == topDepth {
            for component in members[segment] {
                splits = splits && owners[component] ?? segment == segment
                owners[component] = segment
            }
        }
        var (drawings, numbers) = ([Drawing](), [Int: Int]())
        var places = [(drawing: Int, stroke: Int)?](repeating: nil, count: components.count)
        var unowned: Int?
        for (index, component) in components.enumerated() {
            guard let stroke = component.stroke else { continue }
            let owner = splits ? owners[index] : nil
            let number = (owner == nil ? unowned : owner.flatMap { numbers[$0] }) ?? drawings.count
            if number == drawings.count {
                let label =
                    owner.flatMap { segments[$0].label }.map { [(key: "label", value: JSONValue.string($0))] } ?? []
                let details = owner.map { segments[$0].metadata.members } ?? []
                drawings.append(Drawing(metadata: JSONObject(label + details + component.metadata.members)))
            }
            if let owner { numbers[owner] = number }
            unowned = owner == nil ? number : nil
            places[index] = (number, drawings[number].strokes.count)
            drawings[number].strokes.append(stroke)
        }
        if drawings.isEmpty { drawings = [Drawing()] }
        for (index, segment) in segments.enumerated() where numbers[index] == nil {
            let strokes = members[index].compactMap { places[$0] }
            let number = strokes.first?.drawing ?? 0
            if strokes.contains(where: { $0.drawing != number }) {
                reading.leftOut("the parts of segments that reach into another drawing")
            }
            drawings[number].groups.append(
                StrokeGroup(
                    label: segment.label, strokes: strokes.filter { $0.drawing == number }.map(\.stroke),
                    metadata: segment.metadata))
        }
        return drawings
    }

    /// The pen-down components of each segment.
    private func members(depths: [Int], for reading: Reading) throws -> [[Int]] {
        var members = [[Int]](repeating: [], count: segments.count)
        // A segment without a range runs up to the next one of its level or a higher one.
        var ends = [Int](repeating: components.count, count: (depths.max() ?? 0) + 1)
        var total = 0
        for (index, segment) in segments.enumerated().reversed() {
            for range in segment.ranges ?? [segment.position..<ends[depths[index]]] {
                let existing = range.clamped(to: components.indices)
                if existing != range {
                    reading.warn(.danglingReference, "a segment names components that do not exist")
                }
                total += existing.count
                try reading.options.limits.check(\.samples, total)
                members[index] += existing.filter { components[$0].stroke != nil }
            }
            for depth in depths[index]..<ends.count { ends[depth] = segment.position }
        }
        return members
    }
}
