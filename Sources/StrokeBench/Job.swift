import StrokeKit

/// One thing to time, as the library does it and as the command is asked for it.
struct Job {
    enum Work {
        case read
        case write(PictureOptions)
        case edit(@Sendable (inout Drawing) throws -> Void)
    }

    var name: String
    var format: String
    var work: Work
    var flags: [String] = []
    /// Readies each drawing before the clock starts.
    var prepare: @Sendable (inout Drawing) throws -> Void = { _ in }

    static var all: [Job] {
        let formats = FormatRegistry.standard
        let transfers = formats.writers.flatMap { writer in
            var jobs = [Job(name: "write \(writer.name)", format: writer.name, work: .write(PictureOptions()))]
            if formats.readers.contains(where: { $0.name == writer.name }) {
                jobs.append(Job(name: "read \(writer.name)", format: writer.name, work: .read))
            }
            for index in jobs.indices where writer.name == "quickdraw-bin" {
                jobs[index].prepare = { $0.fit(in: Rect(width: 255, height: 255)) }
            }
            return jobs
        }
        return transfers + pictures + edits
    }

    private static var pictures: [Job] {
        var animated = PictureOptions()
        animated.animates = true
        var sheet = PictureOptions()
        sheet.isSheet = true
        let variants =
            PictureOptions.Style.allCases.map { ("svg", PictureOptions(style: $0), ["--style", $0.rawValue]) } + [
                ("svg", animated, ["--animate"]), ("svg", sheet, ["--sheet"]),
                ("png", PictureOptions(width: 256, height: 256), ["--width", "256", "--height", "256"]),
            ]
        let brushed = variants.map { format, options, flags in
            Job(
                name: "draw \(format) \(flags.prefix(2).joined(separator: " "))", format: format, work: .write(options),
                flags: flags
            ) {
                try $0.apply(SpeedBrush(thin: 1, thick: 4))
            }
        }
        let tools = [Brush.Tool.pencil, .highlighter].map { tool in
            Job(name: "draw svg \(tool.name)", format: "svg", work: .write(PictureOptions())) { drawing in
                for index in drawing.strokes.indices { drawing.strokes[index].brush.tool = tool }
            }
        }
        return brushed + tools
    }

    private static var edits: [Job] {
        func edit(_ flags: String..., change: @escaping @Sendable (inout Drawing) throws -> Void) -> Job {
            Job(name: "edit \(flags[0])", format: "stroke", work: .edit(change), flags: flags)
        }
        var timing = edit("--timing", "natural") { $0.synthesizeTiming() }
        timing.prepare = { $0.removeChannels([.t]) }
        return [
            timing, edit("--brush", "speed") { try $0.apply(SpeedBrush()) },
            edit("--transform", "scale(2)") { $0.apply(.scale(x: 2, y: 2)) },
            edit("--fit", "256x256") { $0.fit(in: Rect(width: 256, height: 256)) },
            edit("--rate", "120") { try $0.resample(rate: 120) },
            edit("--resample", "3") { try $0.resample(spacing: 3) },
            edit("--simplify", "0.5") { $0.simplify(tolerance: 0.5) },
            edit("--precision", "0.5") { $0.round(toStep: 0.5) },
            edit("--drop", "t") { $0.removeChannels([.t]) },
        ]
    }
}
