// Writes the gallery's pictures as SVG files: swift run Gallery FOLDER

import StrokeRender

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

let folder = URL(filePath: CommandLine.arguments.dropFirst().first ?? "gallery")
try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
for (name, drawing) in try Gallery.pictures() {
    let file = folder.appending(path: name + ".svg")
    try Data(drawing.svg(PictureOptions(style: name == "spirograph" ? .outline : nil)).utf8).write(to: file)
    print(file.path)
}
