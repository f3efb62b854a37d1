import StrokeFormats
import StrokeRaster

extension FormatRegistry {
    /// Every format in the package, also inside gzip.
    public static let standard: FormatRegistry = {
        var registry = FormatRegistry.native
        (registry.unwrap, registry.compress) = (Gzip.opening, Gzip.compress)
        registry.register(StrokeSVGFormat())
        registry.register(SVGImportFormat())
        registry.register(SVGFormat())
        registry.register(PNGFormat())
        registry.register(PDFFormat())
        registry.register(InkMLFormat())
        registry.register(QuickDrawFormat())
        registry.register(QuickDrawBinaryFormat())
        registry.register(SignaturePadFormat())
        registry.register(SwiftUIFormat())
        registry.register(CSVFormat())
        registry.register(CSVFormat(usesTabs: true))
        registry.register(SVCFormat())
        registry.register(UnipenFormat())
        registry.register(IAMFormat())
        registry.register(PencilKitFormat())
        registry.register(ReMarkableFormat())
        registry.register(XournalFormat())
        registry.register(ExcalidrawFormat())
        registry.register(TldrawFormat())
        registry.register(ISFFormat())
        registry.register(UIMFormat())
        return registry
    }()
}
