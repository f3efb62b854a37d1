extension Diagnostic {
    /// A kind of problem. The names never change, and `Spec/diagnostics.md` lists them all.
    public struct Code: Hashable, Sendable {
        /// The stable name.
        public let name: String

        /// Creates a code, for a format that an app registers.
        public init(_ name: String) { self.name = name }

        /// The file has no bytes, or only white space.
        public static let emptyFile = Code("empty-file")
        /// The content fits no format.
        public static let unknownFormat = Code("unknown-format")
        /// The content fits several formats, or a value can be read in two ways.
        public static let ambiguous = Code("ambiguous")
        /// The file ends too early.
        public static let truncated = Code("truncated")
        /// The bytes break the rules of JSON, XML or the binary layout.
        public static let malformed = Code("malformed")
        /// A checksum does not match its data.
        public static let checksumMismatch = Code("checksum-mismatch")
        /// A required key, attribute or column is absent.
        public static let missingField = Code("missing-field")
        /// A value has the wrong type or is out of range.
        public static let invalidValue = Code("invalid-value")
        /// The columns of a stroke differ in length.
        public static let raggedColumns = Code("ragged-columns")
        /// A number is infinite or NaN.
        public static let nonFinite = Code("non-finite")
        /// The file is in a version that is too new.
        public static let unsupportedVersion = Code("unsupported-version")
        /// The file needs a feature that is not implemented.
        public static let unsupportedFeature = Code("unsupported-feature")
        /// The input or picture is beyond one of the ``Limits``.
        public static let limitExceeded = Code("limit-exceeded")
        /// A file could not be opened or read.
        public static let readFailed = Code("read-failed")
        /// A file could not be written.
        public static let writeFailed = Code("write-failed")
        /// An earlier output was kept, because the new result is incomplete.
        public static let notReplaced = Code("not-replaced")
        /// A system library that the format needs is not installed.
        public static let missingLibrary = Code("missing-library")
        /// The job needs times, and the ink has none.
        public static let untimed = Code("untimed")
        /// The options or arguments do not make sense.
        public static let usage = Code("usage")

        /// The reader left out something that the model has no place for.
        public static let notImported = Code("not-imported")
        /// The target format cannot hold something.
        public static let notExported = Code("not-exported")

        /// A drawing or stroke has no samples.
        public static let noInk = Code("no-ink")
        /// A time is earlier than the one before it.
        public static let timeStepsBack = Code("time-steps-back")
        /// Ink lies outside the canvas.
        public static let offCanvas = Code("off-canvas")
        /// A tool, colour, block or name is unknown, and a fallback is used.
        public static let unknownValue = Code("unknown-value")
        /// Two strokes or drawings share an id.
        public static let repeatedID = Code("repeated-id")
        /// A reference points at nothing.
        public static let danglingReference = Code("dangling-reference")
        /// A width, opacity or pressure is outside its range.
        public static let outOfRange = Code("out-of-range")
        /// The file bends its format's rules in a way that has one sensible reading.
        public static let irregular = Code("irregular")
        /// An option has no effect on a drawing, perhaps because it is mistyped.
        public static let unusedOption = Code("unused-option")
        /// The speed brush is wide enough to hide the drawing.
        public static let oversizedBrush = Code("oversized-brush")
    }
}
