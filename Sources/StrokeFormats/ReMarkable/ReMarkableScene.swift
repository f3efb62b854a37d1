/// The tree of layers, groups and strokes on a version 6 page.
struct ReMarkableScene {
    private enum Child {
        case line(ReMarkableLine)
        case group(ReMarkableID)
    }

    private struct Node {
        var name: String?
        var isVisible = true
        var anchor: (character: ReMarkableID, x: Double)?
        var children = ReMarkableSequence<Child>()
    }

    /// Anchors with a counter from here on stand for the top or the end of the text.
    private static let specialAnchors: UInt64 = 1 << 48 - 2

    private(set) var paper: (width: Double, height: Double)?
    private var nodes: [ReMarkableID: Node] = [:]
    private var text = ReMarkableText()

    mutating func readBlock(_ reader: inout ByteReader, for reading: Reading) throws {
        let place = Diagnostic.Place.byte(reader.offset)
        let length = try reader.read(UInt32.self)
        try reader.skip(byteCount: 2)
        let (version, type) = (try reader.readByte(), try reader.readByte())
        var fields = ReMarkableFields(bytes: try reader.reader(byteCount: length))
        switch type {
        case 2: try readNode(&fields)
        case 3...6, 8: try readItem(&fields, type: type, version: version, for: reading)
        case 7:
            // Text is not ink, so a layout that is not understood must not cost the page.
            let parsed = try? ReMarkableText(&fields)
            text = parsed ?? text
            if parsed?.isBlank != true { reading.leftOut("blocks of typed text", at: place) }
        case 13:
            guard (try? fields.seek(5)) == true, var size = try? fields.block(5).bytes,
                let width = try? size.read(UInt32.self), let height = try? size.read(UInt32.self), width > 0, height > 0
            else { break }
            paper = (Double(width), Double(height))
        case 0, 1, 9, 10: break
        default: reading.leftOut("blocks of the unknown type \(type)", at: place)
        }
    }

    private mutating func readNode(_ fields: inout ReMarkableFields) throws {
        let id = try fields.id(1)
        var node = nodes[id] ?? Node()
        if var name = try fields.register(2) { node.name = try name.string(2) }
        if var visibility = try fields.register(3) { node.isVisible = try visibility.byte(2) != 0 }
        if var character = try fields.register(7), var x = try fields.register(10) {
            node.anchor = (try character.id(2), Double(Float(bitPattern: try x.integer(2))))
        }
        nodes[id] = node
    }

    private mutating func readItem(_ fields: inout ReMarkableFields, type: UInt8, version: UInt8, for reading: Reading)
        throws
    {
        guard type != 8 else { return }
        let parent = try fields.id(1)
        var item = ReMarkableSequence<Child>.Item(id: try fields.id(2), left: try fields.id(3), right: try fields.id(4))
        if try fields.seek(6) {
            var value = try fields.block(6)
            try value.bytes.skip(byteCount: 1)
            switch type {
            case 3: reading.leftOut("highlights of PDF text")
            case 4: item.value = .group(try value.id(2))
            case 5 where version > 2: reading.leftOut("strokes in the unknown layout \(version)")
            case 5:
                var line = ReMarkableLine(
                    tool: try value.integer(1), color: try value.integer(2), size: try value.double(3))
                _ = try value.seek(5)
                (line.points, line.isPacked) = (try value.block(5).bytes.rest, version == 2)
                if (try? value.seek(8)) == true { line.exactColor = try? value.integer(8) }
                item.value = .line(line)
            default: reading.leftOut("blocks of typed text")
            }
        }
        nodes[parent, default: Node()].children.items.append(item)
    }

    func paint(into drawing: inout Drawing, isDamaged: Bool, for reading: Reading) throws {
        let lineTops = nodes.values.contains { $0.anchor != nil } ? text.lineTops : [:]
        var (visited, looseStrokes) = (Set([ReMarkableID.root]), [Int]())
        var pending = children(of: .root).map { (child: $0, shift: Point.zero, layer: Int?.none) }
        if isDamaged {
            // The damage may have taken the items that tie groups to the page, so those come last.
            let tied = Set(
                nodes.values.flatMap(\.children.items).compactMap {
                    if case .group(let id) = $0.value { id } else { nil }
                })
            let untied = nodes.keys.filter { !tied.contains($0) && $0 != .root && !children(of: $0).isEmpty }
            pending =
                untied.sorted { ($0.counter, $0.author) > ($1.counter, $1.author) }.map { (.group($0), .zero, nil) }
                + pending
        }
        while let next = pending.popLast() {
            var (shift, layer) = (next.shift, next.layer)
            switch next.child {
            case .line(let line):
                var stroke = try line.stroke(for: reading)
                stroke.samples.place(by: .translation(x: shift.x, y: shift.y), rounding: \.singlePrecision)
                stroke.layer = layer ?? 0
                if line.isPacked {
                    drawing.channels[ReMarkableLine.direction] = ReMarkableLine.packedDirection
                } else {
                    looseStrokes.append(drawing.strokes.count)
                }
                drawing.strokes.append(stroke)
            case .group(let id):
                guard visited.insert(id).inserted, let node = nodes[id] else { continue }
                if layer == nil {
                    layer = drawing.layers.count
                    drawing.layers.append(
                        Layer(name: node.name?.isEmpty == true ? nil : node.name, isVisible: node.isVisible))
                } else if !node.isVisible {
                    reading.leftOut("hidden groups")
                    continue
                }
                if let anchor = node.anchor {
                    let y = anchor.character.counter >= Self.specialAnchors ? 100 : lineTops[anchor.character]
                    if y == nil { reading.warn(.danglingReference, "ink is anchored to text that is not on the page") }
                    shift = shift + Point(x: anchor.x, y: y ?? 0)
                }
                pending += children(of: id).map { ($0, shift, layer) }
            }
        }
        // A page that two versions of the firmware wrote on has directions in two units.
        for index in drawing.channels.isEmpty ? [] : looseStrokes {
            let radians = drawing.strokes[index].samples[ReMarkableLine.direction]
            drawing.strokes[index].samples[ReMarkableLine.direction] = radians?.map {
                ($0 * 127.5 / .pi).singlePrecision
            }
        }
    }

    /// The live children, topmost first.
    private func children(of id: ReMarkableID) -> [Child] {
        nodes[id]?.children.ordered.reversed().compactMap(\.value) ?? []
    }
}
