import StrokeFormats
import StrokeRaster

extension FormatRegistry {
    /// Every format in the package, also inside gzip.
    public static let standard: FormatRegistry = {
        var registry = FormatRegistry.native
        (registry.unwrap, registry.compress) = (Gzip.opening, Gzip.compress)
        registry.register(QuickDrawFormat())
        registry.register(QuickDrawBinaryFormat())
        for format in pictureFormats + vectorFormats + dataFormats {
            if let reader = format as? any ReadableFormat { registry.register(reader) }
            if let writer = format as? any WritableFormat { registry.register(writer) }
        }
        return registry
    }()
}
