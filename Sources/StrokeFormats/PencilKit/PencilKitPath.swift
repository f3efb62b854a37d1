/// The control points of a stroke. Times are milliseconds from the stroke's own start.
struct PencilKitPath {
    static let size: Channel = "size"
    /// The greatest force that Apple Pencil reports, where 1 is an ordinary touch.
    static let forceRange = ChannelRange(minimum: 0, maximum: 4.167)

    /// The bytes that each known channel takes, by its bit. New channels have so far always come after these.
    private static let channelSizes = [8, 4, 4, 2, 2, 2, 2, 2, 2, 4, 2, 4]
    private static let secondsBefore2001 = 978_307_200.0

    private(set) var samples = Samples()
    /// Milliseconds since 1970, unless the file holds a placeholder.
    private(set) var creationTime: Double?

    init(_ path: ProtobufMessage, for reading: Reading) throws {
        if let seconds = path.double(2), seconds > 0, seconds < 1e10 {
            creationTime = (seconds + Self.secondsBefore2001) * 1000
        }
        let (varying, constant) = (path.integer(4) ?? 0, path.integer(5) ?? 0)
        let records = ByteReader(path.bytes(7) ?? [])
        // Only one point can do without a record of its own.
        let count = path.integer(3) == 1 ? 1 : try records.checkedCount(path.integer(3) ?? 0)
        guard count > 0 else { return }
        if (varying | constant) >> Self.channelSizes.count != 0 { reading.leftOut("unknown PencilKit channels") }

        func column<Value>(_ bit: Int, skipping extra: Int = 0, _ read: (inout ByteReader) throws -> Value) throws
            -> [Value]?
        {
            let isVarying = varying >> bit & 1 == 1
            guard isVarying || constant >> bit & 1 == 1 else { return nil }
            let mask = isVarying ? varying : constant
            let offset = (0..<bit).reduce(0) { $0 + (mask >> $1 & 1 == 1 ? Self.channelSizes[$1] : 0) } + extra
            var source = isVarying ? records : ByteReader(path.bytes(6) ?? [])
            let stride = source.remainingCount / (isVarying ? count : 1)
            let values = try (0..<(isVarying ? count : 1)).map { _ in
                var record = try source.reader(byteCount: stride)
                try record.skip(byteCount: offset)
                return try read(&record)
            }
            return isVarying ? values : Array(repeating: values[0], count: count)
        }
        func floats(_ bit: Int, skipping extra: Int = 0) throws -> [Double]? {
            try column(bit, skipping: extra) { Double(try $0.readFloat()) }
        }
        func steps(_ bit: Int, unless neutral: Double? = nil) throws -> [Double]? {
            let values = try column(bit) { Double(try $0.read(UInt16.self)) }
            return neutral != nil && values?.commonValue == neutral ? nil : values
        }

        guard let x = try floats(0), let y = try floats(0, skipping: 4), records.remainingCount % count == 0 else {
            throw records.error(.malformed, "a path has no positions, or its points differ in size")
        }
        samples = Samples(x: x, y: y, t: try floats(1)?.map { $0 * 1000 })
        samples[Self.size] = try floats(2)
        samples["aspect"] = try steps(3, unless: 1000)?.map { $0 / 1000 }
        samples["edgeWidth"] = try steps(4, unless: 0)
        samples.pressure = try steps(5, unless: 0)?.map { $0 / 1000 }
        samples[.azimuth] = try steps(6)?.map { (2 * .pi * $0 / 65535 - .pi).rounded(steps: 1e6) }
        samples[.altitude] = try steps(7)?.map { ((1 - $0 / 65535) * .pi / 2).rounded(steps: 1e6) }
        samples[.opacity] = try steps(8, unless: 32767)?.map { min(2 * $0 / 65535, 1).rounded(steps: 1e6) }
        samples["secondarySize"] = try floats(9).flatMap { $0 == samples[Self.size] ? nil : $0 }
        samples["threshold"] = try steps(10, unless: 0)
        if try floats(11)?.contains(where: { $0 != 0 }) == true { reading.leftOut("unknown PencilKit channels") }
    }

    /// Reads the points of a stroke in the legacy container, whose time is not a date.
    init(legacy stroke: ProtobufMessage) throws {
        var reader = ByteReader(stroke.bytes(5) ?? [])
        let count = try reader.checkedCount(stroke.integer(4) ?? 0, itemSize: 24)
        var values: [Double] = []
        for _ in 0..<count {
            for _ in 0..<3 { values.append(Double(try reader.readFloat())) }
            for _ in 0..<6 { values.append(Double(try reader.read(UInt16.self))) }
        }
        func column(_ index: Int) -> [Double] { values.column(index, of: 9, rows: count) }
        samples = Samples(x: column(1), y: column(2), t: column(0).map { $0 * 1000 })
        samples[Self.size] = column(3).map { $0 / 10 }
        samples["aspect"] = column(4).commonValue == 1000 ? nil : column(4).map { $0 / 1000 }
        samples["edgeWidth"] = column(5).commonValue == 0 ? nil : column(5)
        samples.pressure = column(6).commonValue == 0 ? nil : column(6).map { $0 / 1000 }
        // The scale of these two is not known, so they do not pass for angles.
        samples["rawAzimuth"] = column(7)
        samples["rawAltitude"] = column(8)
        creationTime = stroke.double(11).flatMap { $0 > 0 && $0 < 1e10 ? $0 * 1000 : nil }
    }
}
