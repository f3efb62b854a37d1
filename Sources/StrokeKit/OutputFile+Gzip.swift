import StrokeFormats

extension OutputFile {
    /// Returns what takes the file's bytes, and compresses them if `path` asks for that.
    func writer(for path: String?) -> ([UInt8]) throws -> Void {
        guard let path, path.uncompressedName != path else { return write }
        return { bytes in
            if !bytes.isEmpty { try self.write(Gzip.compress(bytes)) }
        }
    }
}

extension String {
    /// The name that a file of this name has once it is inflated.
    var uncompressedName: String {
        String(decoding: utf8.dropLast(hasExtension("gz") ? 3 : hasExtension("svgz") ? 1 : 0), as: UTF8.self)
    }
}
