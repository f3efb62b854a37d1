/// Pages of reMarkable tablets in versions 3, 5 and 6, alone or in a zipped notebook.
package struct ReMarkableFormat: ReadableFormat {
    package let name = "remarkable"
    package let summary = "reMarkable pages and notebooks"
    package let fileExtensions = ["rm", "rmdoc", "rmn", "zip"]

    package init() {}

    package func match(_ probe: Probe) -> FormatMatch {
        if probe.starts(with: ReMarkablePage.magic) || probe.starts(with: "reMarkable lines") { return .certain }
        return probe.head.starts(with: ZipArchive.magic) && ReMarkableNotebook.fits(probe.head) ? .plausible : .no
    }

    package func split(_ input: Input, options: ReadOptions, into receive: (@escaping FilePart) throws -> Void) throws {
        let bytes = try input.readToEnd(within: options.limits)
        guard bytes.starts(with: ZipArchive.magic) else {
            return try receive { try ReMarkablePage().read(bytes, into: $0) }
        }
        try ReMarkableNotebook(bytes, options: options).split(into: receive)
    }
}
