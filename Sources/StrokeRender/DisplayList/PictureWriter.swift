/// Writes the one picture of a file: its drawing, or a contact sheet of all its drawings.
package struct PictureWriter: DrawingWriter {
    /// What a file or a page shows.
    package enum Picture {
        case drawing(DisplayList)
        case sheet(ContactSheet)

        /// The width and height in output pixels.
        package var size: (width: Double, height: Double) {
            switch self {
            case .drawing(let list): (list.width, list.height)
            case .sheet(let sheet): (sheet.width, sheet.height)
            }
        }

        package var isOpaque: Bool {
            switch self {
            case .drawing(let list): list.background?.alpha == 255
            case .sheet(let sheet): sheet.background.alpha == 255
            }
        }
    }

    private let writing: Writing
    private let target: DisplayList.Target
    private let encode: (Picture) throws -> [UInt8]
    private var drawings: [Drawing] = []

    package init(for writing: Writing, target: DisplayList.Target, encode: @escaping (Picture) throws -> [UInt8]) throws
    {
        try writing.options.picture.validate()
        (self.writing, self.target, self.encode) = (writing, target, encode)
    }

    package mutating func write(_ batch: [Drawing]) throws {
        if drawings.isEmpty { drawings = batch } else { drawings += batch }
        guard drawings.count <= 1 || writing.options.picture.isSheet else {
            throw Diagnostic(.usage, "a picture holds one drawing; export to a folder, or use --sheet")
        }
    }

    package func finish() throws {
        let options = writing.options.picture
        if options.isSheet {
            let sheet = try ContactSheet(drawings, options: options, for: target)
            writing.report(sheet.diagnostics)
            try writing.write(encode(.sheet(sheet)))
        } else {
            let list = try DisplayList(validated: drawings.first ?? Drawing(), options: options, for: target)
            writing.report(list.diagnostics)
            try writing.write(encode(.drawing(list)))
        }
    }
}

extension Writing {
    /// Passes on the warnings and losses of a display list.
    package func report(_ diagnostics: [Diagnostic]) {
        for diagnostic in diagnostics {
            diagnostic.severity == .loss ? reportLoss(diagnostic.message) : warn(diagnostic.code, diagnostic.message)
        }
    }
}
