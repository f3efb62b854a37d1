import StrokeRaster
import Testing

extension Trait where Self == ConditionTrait {
    static var needsCairo: Self { .enabled(if: (try? Cairo.shared.get()) != nil, "cairo is not installed") }
}

struct CairoTests {
    @Test func aMissingLibrarySaysWhatToInstall() {
        let error = #expect(throws: Diagnostic.self) { try Cairo(opening: ["libcairo-absent.so"]) }
        #expect(error?.code == .missingLibrary && error?.message.contains("install") == true)
    }
}
