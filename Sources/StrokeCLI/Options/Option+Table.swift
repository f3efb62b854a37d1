import StrokeKit

extension Option {
    static let sections = [
        Section(title: "Input", applies: \.readsInk, options: input),
        Section(title: "Output", applies: \.writesInk, options: output),
        Section(title: "Time and width", applies: { $0 == .convert || $0 == .export }, options: timeAndWidth),
        Section(title: "Edits", applies: { $0 == .convert || $0 == .export }, options: edits),
        Section(title: "Pictures", applies: { $0 == .convert || $0 == .export }, options: pictures),
        Section(title: "Limits", applies: \.readsInk, options: limits),
        Section(title: "General", applies: { _ in true }, options: general),
    ]

    private static let batchCommands = Command.allCases.filter(\.readsInk)

    private static let input: [Option] = [
        .value("from", nil, .reader, "The input format, instead of telling it from the content") {
            $0.batch.options.format = $1
        },
        .value("select", nil, .selection, "Only these drawings of each input, as in 1,4-6,9-,page-a,id:42") {
            $0.batch.options.selection = $1
        },
        .value("columns", nil, .names, "The columns of a table without a header, as in x,y,t") {
            $0.batch.options.columns = $1
        },
        .value("tolerance", nil, .positive("UNITS"), "How far a flattened SVG curve may stray") {
            $0.batch.options.tolerance = $1
        },
    ]

    private static let output: [Option] = [
        .value("output", "o", .text("FILE|DIR/"), "Where to write, instead of standard output") { $0.output = $1 },
        .value("to", nil, .writer, "The output format, instead of telling it from the name") {
            $0.conversion.format = $1
        },
        .value(
            "name", nil, .text("TEMPLATE"), "File names from {source}, {page}, {id} and metadata such as {label}",
            only: [.convert, .export]
        ) { $0.conversion.nameTemplate = $1 },
        .flag("update", nil, "Leave outputs that are newer than their input", only: [.convert, .export]) {
            $0.conversion.updatesOnly = true
        },
        .flag("skip-bad", nil, "Replace an earlier output even if some input was bad") {
            $0.conversion.skipsBad = true
        },
    ]

    private static let timeAndWidth: [Option] = [
        .value("timing", nil, ValueKind<TimingOptions.Model>.choice, "Make up time for ink that has none") {
            $0.timing.model = $1
        },
        .value("speed", nil, .positive("UNITS"), "The mean speed of made-up time, in units a second") {
            $0.timing.speed = $1
        },
        .value("duration", nil, .positive("MS"), "The length of made-up time, in milliseconds") {
            $0.timing.duration = $1
        },
        .value("brush", nil, .word("speed"), "Give timed ink its widths from its speed") { invocation, _ in
            invocation.conversion.edits.speedBrush = Edits.BrushSettings()
        },
        .value("thin", nil, .positive("UNITS"), "The speed brush's width at full speed (2)") { $0.brush.thin = $1 },
        .value("thick", nil, .positive("UNITS"), "The speed brush's width at rest (16)") { $0.brush.thick = $1 },
        .value("full-speed", nil, .positive("UNITS"), "The speed brush's full speed, in units a second (1400)") {
            $0.brush.fullSpeed = $1
        },
    ]

    private static let edits: [Option] = [
        .value("transform", nil, .transform, "Move, turn or scale, as in \"rotate(90) scale(2)\"") {
            $0.conversion.edits.transform = $1
        },
        .value("fit", nil, .box, "Scale and centre the ink in a box") { $0.conversion.edits.box = $1 },
        .value("rate", nil, .positive("HZ"), "Resample in time") { $0.conversion.edits.rate = $1 },
        .value("resample", nil, .positive("UNITS"), "Resample at even distances") { $0.conversion.edits.spacing = $1 },
        .value("simplify", nil, .notNegative("UNITS"), "Drop samples that move the line by less than this") {
            $0.conversion.edits.simplification = $1
        },
        .value("drop", nil, .names, "Drop channels such as t or pressure, or all metadata with \"metadata\"") {
            guard !$1.contains("x") && !$1.contains("y") else { throw Diagnostic(.usage, "x and y cannot be dropped") }
            $0.conversion.edits.removedChannels += $1.filter { $0 != "metadata" }.map { Channel($0) }
            if $1.contains("metadata") { $0.conversion.edits.removesMetadata = true }
        },
        .value("precision", nil, .positive("STEP"), "Round positions and widths to STEP; no value moves by over STEP/2")
        {
            $0.conversion.edits.precision = $1
        },
    ]

    private static let pictures: [Option] = [
        .value("style", nil, ValueKind<PictureOptions.Style>.choice, "How strokes are written in SVG") {
            $0.picture.style = $1
        },
        .flag("crop", nil, "Fit the picture to the ink, not the canvas") { $0.picture.crops = true },
        .value("padding", nil, .notNegative("PIXELS"), "The margin on every side") { $0.picture.padding = $1 },
        .value("width", nil, .positive("PIXELS"), "The picture's width") { $0.picture.width = $1 },
        .value("height", nil, .positive("PIXELS"), "The picture's height") { $0.picture.height = $1 },
        .value("background", nil, .color, "The colour of the paper") { $0.picture.background = $1 },
        .value("color", nil, .color, "The colour of all ink") { $0.picture.color = $1 },
        .value("line-width", nil, .positive("PIXELS"), "The width of all lines") { $0.picture.lineWidth = $1 },
        .value("curve", nil, ValueKind<Stroke.Curve>.choice, "The curve of all strokes") { $0.picture.curve = $1 },
        .flag("animate", nil, "Write an SVG that replays the ink in its own time") { $0.picture.animates = true },
        .flag("sheet", nil, "Put the drawings on one labelled contact sheet") { $0.picture.isSheet = true },
    ]

    private static let limits: [Option] = [
        .flag("uploads", nil, "Start from tight limits, for files from strangers") {
            $0.batch.options.limits = .uploads
        },
        .value("max-bytes", nil, .count(), "Bytes held at once (1G)") { $0.batch.options.limits.bytes = $1 },
        .value("max-inflated-bytes", nil, .count(), "Bytes that one file inflates to (1024G)") {
            $0.batch.options.limits.inflatedBytes = $1
        },
        .value("max-expansion", nil, .count(), "Times its size that a file inflates to, beyond 256M (200)") {
            $0.batch.options.limits.expansion = $1
        },
        .value("max-nesting", nil, .count(upTo: 2000), "Levels of nesting (1000)") {
            $0.batch.options.limits.nesting = $1
        },
        .value("max-samples", nil, .count(), "Samples in one drawing (50000000)") {
            $0.batch.options.limits.samples = $1
        },
        .value("max-pixels", nil, .count(), "Pixels in one bitmap (256M)") { $0.batch.options.limits.pixels = $1 },
    ]

    private static let general: [Option] = [
        .flag("strict", nil, "Fail on any loss, and write nothing", only: [.convert, .export]) {
            $0.conversion.isStrict = true
        },
        .flag("strict", nil, "Fail on warnings and losses too", only: [.validate]) { $0.conversion.isStrict = true },
        .flag("json", nil, "Print JSON, one record on each line", only: [.validate, .info, .formats]) {
            $0.wantsJSON = true
        },
        .value("report", nil, .text("FILE"), "Write a JSON line for each input", only: batchCommands) {
            $0.reportPath = $1
        },
        .value("jobs", "j", .count(upTo: 1024), "The number of cores to use (all)", only: batchCommands) {
            $0.batch.jobs = $1
        },
        .flag("quiet", "q", "Print no progress, warnings or summary", only: batchCommands) { $0.isQuiet = true },
        .flag("help", "h", "Show help") { $0.wantsHelp = true },
        .flag("version", nil, "Show the version") { $0.wantsVersion = true },
    ]
}
