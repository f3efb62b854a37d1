enum Command: String, CaseIterable {
    case convert, export, validate, info, repair, formats, completions, manual

    var summary: String {
        switch self {
        case .convert: "Convert between formats, and edit on the way"
        case .export: "Draw ink as SVG, PNG or PDF"
        case .validate: "List every problem in files"
        case .info: "Show what files hold"
        case .repair: "Save what is intact in a damaged file"
        case .formats: "List the formats and what each can hold"
        case .completions: "Print completions for bash, zsh or fish"
        case .manual: "Print the man page"
        }
    }

    var arguments: String {
        switch self {
        case .convert: "INPUT... [-o FILE|DIR/] [OPTIONS]"
        case .export: "INPUT... -o FILE|DIR/ [OPTIONS]"
        case .validate, .info: "INPUT... [OPTIONS]"
        case .repair: "INPUT -o FILE [OPTIONS]"
        case .formats: "[--json]"
        case .completions: "bash|zsh|fish"
        case .manual: ""
        }
    }

    var details: String {
        switch self {
        case .convert:
            "Into a file, the drawings of all inputs are gathered in order. Into a folder, each input gets a file, or "
                + "each drawing if the format holds only one. What the target cannot hold is reported."
        case .export: "Each drawing becomes a picture, or a page of one PDF for each input. Folders are mirrored."
        case .validate: "Every value is decoded and every checksum checked. Odd but usable ink gets a warning."
        case .info: "Shows the format, drawings, strokes, samples, channels, bounds, duration and bytes per sample."
        case .repair: "Writes every drawing that can still be read and says what was lost. The input is not changed."
        case .formats, .completions, .manual: ""
        }
    }

    var examples: [(command: String, effect: String)] {
        switch self {
        case .convert:
            [
                ("stroke convert notes.xopp -o notes.stroke", "Pack a notebook into the binary format."),
                ("stroke convert data/ -o all.stroke.jsonl", "Gather a folder into one file."),
                ("stroke convert logo.svg --rate 120 --to csv", "Print an SVG as samples at 120 Hz."),
            ]
        case .export:
            [
                ("stroke export cats.ndjson --brush speed -o out/", "Draw each row with widths from its speed."),
                ("stroke export signature.json --crop --width 600 -o signature.png", "Make a tight bitmap."),
                ("stroke export book.rmdoc --select 2-5 -o pages.pdf", "Print four pages."),
            ]
        case .validate:
            [
                ("stroke validate data/", "Check a data set."),
                ("stroke validate --uploads --json - < upload", "Check a stranger's file under tight limits."),
            ]
        case .info: [("stroke info cats.stroke", "Summarize a file.")]
        case .repair: [("stroke repair cut.stroke -o saved.stroke", "Keep what came before the cut.")]
        case .formats: [("stroke formats", "List the formats.")]
        case .completions: [("stroke completions fish | source", "Turn on completions in fish.")]
        case .manual: [("stroke manual | man -l -", "Read the man page.")]
        }
    }

    var readsInk: Bool { self != .formats && self != .completions && self != .manual }
    var writesInk: Bool { self == .convert || self == .export || self == .repair }
    var options: [Option] { Option.sections.flatMap { $0.options(for: self) } }
}
