import Foundation

/// A temporary folder that goes when the test lets go of it.
package final class Folder {
    package let url = FileManager.default.temporaryDirectory.appendingPathComponent("stroke-test-\(UUID())")

    package init() throws { try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true) }

    deinit { try? FileManager.default.removeItem(at: url) }

    package subscript(name: String) -> String { url.path + "/" + name }

    package func url(_ name: String) -> URL { URL(fileURLWithPath: self[name]) }

    @discardableResult
    package func save(_ name: String, _ bytes: some Sequence<UInt8>) throws -> String {
        try FileManager.default.createDirectory(
            at: url(name).deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(bytes).write(to: url(name))
        return self[name]
    }

    package func bytes(_ name: String) throws -> [UInt8] { Array(try Data(contentsOf: url(name))) }
    package func text(_ name: String) throws -> String { String(decoding: try bytes(name), as: UTF8.self) }

    /// The files below a subfolder, hidden ones too, in order.
    package func files(in name: String = "") -> [String] {
        let paths = (try? FileManager.default.subpathsOfDirectory(atPath: self[name])) ?? []
        return paths.filter { FileStatus(path: self[name] + "/" + $0)?.isFolder != true }.sorted()
    }
}

/// The top of the repository.
package let repository = URL(fileURLWithPath: #filePath).deletingLastPathComponent().deletingLastPathComponent()
    .deletingLastPathComponent()

/// The folder with the executables that were built beside the tests.
package var builtProducts: URL {
    let bundle = Bundle(for: Folder.self).bundleURL
    return bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle
}
