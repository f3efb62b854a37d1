// swift-tools-version: 6.0
import PackageDescription

// Loading the runtime takes longer than converting a small file. No library depends on the command's target, so
// its flags do not keep other packages from depending on this one.
let staticRuntime = LinkerSetting.unsafeFlags(
    ["-static-stdlib", "-l_FoundationCShims", "-l_FoundationCollections"],
    .when(platforms: [.linux], configuration: .release))

let package = Package(
    name: "StrokeKit",
    platforms: [.iOS(.v18), .macOS(.v15)],
    products: [
        .library(name: "StrokeKit", targets: ["StrokeKit"]),
        .library(name: "StrokeCore", targets: ["StrokeCore"]),
        .library(name: "StrokeRender", targets: ["StrokeRender"]),
        .executable(name: "stroke", targets: ["StrokeCLI"]),
    ],
    targets: [
        .systemLibrary(name: "CLibXML2", pkgConfig: "libxml-2.0", providers: [.apt(["libxml2-dev"])]),
        .systemLibrary(name: "CZlib", providers: [.apt(["zlib1g-dev"])]),
        .systemLibrary(name: "CMalloc"),
        .target(name: "StrokeSystem"),
        .target(name: "StrokeCore", dependencies: ["StrokeSystem"]),
        .target(name: "StrokeRender", dependencies: ["StrokeCore"]),
        .target(name: "StrokeFormats", dependencies: ["StrokeCore", "StrokeRender", "CLibXML2", "CZlib"]),
        .target(name: "StrokeRaster", dependencies: ["StrokeRender", "CZlib"]),
        .target(name: "StrokeKit", dependencies: ["StrokeCore", "StrokeRender", "StrokeFormats", "StrokeRaster"]),
        .executableTarget(
            name: "StrokeCLI", dependencies: ["StrokeKit", "StrokeFormats", "CMalloc"], linkerSettings: [staticRuntime]),

        .target(name: "SyntheticInk", dependencies: ["StrokeCore"]),
        .executableTarget(name: "StrokeBench", dependencies: ["StrokeKit", "SyntheticInk"]),

        // The examples see only the public API, as any other package would.
        .executableTarget(
            name: "Gallery", dependencies: ["StrokeRender"], path: "Examples/Gallery", packageAccess: false),
        .executableTarget(
            name: "Journal", dependencies: ["StrokeRender"], path: "Examples/Journal", packageAccess: false),
        .executableTarget(name: "Tour", dependencies: ["StrokeKit"], path: "Examples/Tour", packageAccess: false),

        .target(name: "TestSupport", dependencies: ["StrokeCore", "SyntheticInk"], path: "Tests/TestSupport"),
        .target(name: "FuzzHarness", dependencies: ["StrokeKit", "CZlib"], path: "Tests/FuzzHarness"),
        .testTarget(name: "StrokeCoreTests", dependencies: ["StrokeCore", "TestSupport"]),
        .testTarget(name: "StrokeRenderTests", dependencies: ["StrokeRender", "TestSupport"]),
        .testTarget(name: "StrokeFormatsTests", dependencies: ["StrokeFormats", "TestSupport"]),
        .testTarget(name: "StrokeRasterTests", dependencies: ["StrokeRaster", "TestSupport"]),
        .testTarget(name: "StrokeKitTests", dependencies: ["StrokeKit", "TestSupport", "FuzzHarness"]),
        .testTarget(name: "StrokeCLITests", dependencies: ["TestSupport"]),
    ]
)

// The fuzzer has no `main` of its own, so it links only with `--sanitize=fuzzer`.
if Context.environment["STROKEKIT_FUZZER"] != nil {
    package.targets.append(.executableTarget(name: "Fuzzer", dependencies: ["FuzzHarness"], path: "Tests/Fuzzer"))
}
