import Foundation
import TestSupport
import Testing

@Test(arguments: DocsPage.all + DocsPage.files(in: "Spec").filter { $0.hasSuffix(".md") }.map(DocsPage.init))
func everyLinkInTheManualLeadsSomewhere(page: DocsPage) throws {
    for link in try page.text.matches(of: #/\]\(([^):#]*)(?:#([^)]+))?\)/#) {
        let target = link.1.isEmpty ? page.url : page.url.deletingLastPathComponent().appending(path: link.1)
        #expect(FileManager.default.fileExists(atPath: target.path), "\(link.0)")
        guard let anchor = link.2, let text = try? String(contentsOf: target, encoding: .utf8) else { continue }
        let anchors = text.split(separator: "\n").filter { $0.hasPrefix("#") }.map { heading in
            heading.drop { $0 == "#" }.dropFirst().lowercased().replacing(" ", with: "-")
                .filter { $0.isLetter || $0.isNumber || $0 == "-" || $0 == "_" }
        }
        #expect(anchors.contains(String(anchor)), "\(link.0)")
    }
}
