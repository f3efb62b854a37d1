import Foundation
import TestSupport
import Testing

@Test func theSignatureRecipeDrawsAnUploadAndRefusesOthers() throws {
    let folder = try Folder.forDocs()
    #expect(try folder.run("Examples/Recipes/signature.sh <signature.json >signature.png").status == 0)
    // The width in a PNG's header.
    #expect(try folder.bytes("signature.png").dropFirst(16).prefix(4) == [0, 0, 2, 88])

    let cut = try folder.run("head -c 500 signature.json | Examples/Recipes/signature.sh")
    #expect(cut.status == 1 && cut.output.isEmpty && cut.errors.contains("[truncated]"))
}

@Test func theDataSetRecipeListsRejectsAndKeepsLabels() throws {
    let folder = try Folder.forDocs()
    try folder.save("data/bad.inkml", "<ink".utf8)
    #expect(try folder.run("Examples/Recipes/dataset.sh data out").status == 0)
    let rejects = try folder.text("out/rejects.jsonl").split(separator: "\n")
    #expect(rejects.count == 1 && rejects[0].contains("data/bad.inkml"))
    let labels = folder.files(in: "out/bitmaps").map { $0.prefix { $0 != "/" } }
    #expect(labels == ["cloud", "cup", "fish", "heart", "moon", "spiral"])
    #expect(try folder.text("out/samples.csv").contains(",spiral"))
    #expect(try folder.run("Examples/Recipes/dataset.sh data/bad.inkml none").status == 1)
}

@Test func theNotebookRecipeWritesAPDFAndPages() throws {
    let folder = try Folder.forDocs()
    #expect(try folder.run("mkdir books; mv book.xopp books; Examples/Recipes/notebooks.sh books out").status == 0)
    #expect(folder.files(in: "out") == ["book.pdf"] + (1...6).map { "book/page-00\($0).svg" })
}

@Test func thePlotterRecipeKeepsEachPathAndFitsTheTime() throws {
    let folder = try Folder.forDocs()
    #expect(try folder.run("Examples/Recipes/plotter.sh logo.svg out").status == 0)
    #expect(try Document(native: folder.bytes("out/ink.stroke")).drawings[0].timeRange == 0...4000)
    #expect(try folder.text("out/plot.svg").ranges(of: "<path").count == 3)
    #expect(folder.files(in: "out") == ["ink.stroke", "plot.svg", "replay.svg", "samples.csv"])
}
