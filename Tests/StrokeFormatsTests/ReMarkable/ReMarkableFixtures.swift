import CZlib
import StrokeFormats

/// Encodes small reMarkable pages and notebooks.
enum ReMarkableFixture {
    static func header(_ version: Int) -> [UInt8] { Array("reMarkable .lines file, version=\(version)          ".utf8) }

    /// Each stroke has two points, from (x, 20) to (x + 1, 21).
    static func layers(version: Int = 5, _ layers: [[(tool: UInt32, color: UInt32, x: Float)]]) -> [UInt8] {
        var bytes = header(version) + .littleEndian(UInt32(layers.count))
        for strokes in layers {
            bytes += .littleEndian(UInt32(strokes.count))
            for (tool, color, x) in strokes {
                bytes += .joined(
                    .littleEndian(tool, color, 0), .floats(version == 5 ? [2, 0] : [2]), .littleEndian(UInt32(2)))
                bytes += .floats([x, 20, 1, 0.5, 4, 0.25, x + 1, 21, 2, 1.5, 8, 0.75])
            }
        }
        return bytes
    }

    static func id(_ index: UInt8, _ counter: Int) -> [UInt8] {
        .joined(.varint(index << 4 | 15), [0], .varint(counter))
    }
    static func integer(_ index: UInt8, _ value: UInt32) -> [UInt8] { .varint(index << 4 | 4) + .littleEndian(value) }

    static func block(_ index: UInt8, _ parts: [UInt8]...) -> [UInt8] {
        .joined(.varint(index << 4 | 12), .littleEndian(UInt32(parts.joined().count)), Array(parts.joined()))
    }

    static func string(_ index: UInt8, _ text: String) -> [UInt8] {
        block(index, [UInt8(text.utf8.count), 1], Array(text.utf8))
    }

    static func record(_ type: UInt8, version: UInt8 = 2, _ parts: [UInt8]...) -> [UInt8] {
        .joined(.littleEndian(UInt32(parts.joined().count)), [0, 1, version, type], Array(parts.joined()))
    }

    /// A group with its entry in its parent.
    static func group(
        _ node: Int, in parent: Int = 1, name: String = "", isVisible: Bool = true,
        anchor: (character: Int, x: Float)? = nil
    ) -> [UInt8] {
        let anchoring = anchor.map {
            block(7, id(1, 0), id(2, $0.character)) + block(10, id(1, 0), integer(2, $0.x.bitPattern))
        }
        let visibility = block(3, id(1, 0), [0x21, isVisible ? 1 : 0])
        return record(2, id(1, node), block(2, id(1, 0), string(2, name)), visibility, anchoring ?? [])
            + record(
                4, id(1, parent), id(2, node + 1000), id(3, 0), id(4, 0), integer(5, 0), block(6, [2], id(2, node)))
    }

    /// A stroke of one point at (x, 20), or a deleted one.
    static func line(
        _ own: Int, in parent: Int, left: Int = 0, right: Int = 0, x: Float?, tool: UInt32 = 15,
        exactColor: UInt32? = nil, isPacked: Bool = true
    ) -> [UInt8] {
        let rest: [UInt8] = isPacked ? .littleEndian(UInt16(6), 10) + [51, 255] : .floats([1.5, .pi, 2.5, 1])
        let value = x.map {
            block(
                6, [3], integer(1, tool), integer(2, 6), [0x38] + .littleEndian(2.0.bitPattern), integer(4, 0),
                block(5, .floats([$0, 20]), rest), id(6, 0), exactColor.map { integer(8, $0) } ?? [], integer(9, 7))
        }
        return record(
            5, version: isPacked ? 2 : 1, id(1, parent), id(2, own), id(3, left), id(4, right), integer(5, 0),
            value ?? [])
    }

    /// Text at a height of 288 that starts with a heading. Its characters have the ids from 100 on.
    static func text(_ text: String, deletedCount: UInt32 = 0) -> [UInt8] {
        let run = block(
            0, id(2, 100), id(3, 0), id(4, 0), integer(5, deletedCount), text.isEmpty ? [] : string(6, text))
        let style = [0, 0] + id(1, 0) + block(2, [17, 2])
        let content = block(2, block(1, block(1, [1], run)), block(2, block(1, [1], style)))
        return record(7, id(1, 0), content, block(3, .littleEndian(0.0.bitPattern, 288.0.bitPattern)))
    }

    /// An archive whose members are stored without compression.
    static func zip(_ members: [(name: String, bytes: [UInt8])]) -> [UInt8] {
        var (body, directory) = ([UInt8](), [UInt8]())
        for (name, bytes) in members {
            let sizes = [UInt8].littleEndian(
                UInt32(crc32_z(0, bytes, bytes.count)), UInt32(bytes.count), UInt32(bytes.count))
            let shared = [UInt8].joined(
                .littleEndian(UInt16(20), 0, 0, 0, 0), sizes, .littleEndian(UInt16(name.utf8.count), 0))
            directory += .joined([0x50, 0x4b, 1, 2, 20, 0], shared, .littleEndian(UInt16(0), 0, 0, 0, 0))
            directory += .joined(.littleEndian(UInt32(body.count)), Array(name.utf8))
            body += .joined([0x50, 0x4b, 3, 4], shared, Array(name.utf8), bytes)
        }
        let counts = [UInt8].littleEndian(UInt16(0), 0, UInt16(members.count), UInt16(members.count))
        return .joined(
            body, directory, [0x50, 0x4b, 5, 6], counts, .littleEndian(UInt32(directory.count), UInt32(body.count)),
            [0, 0])
    }
}
