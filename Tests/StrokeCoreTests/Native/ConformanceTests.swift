import Foundation
import TestSupport
import Testing

private let spec = repository.appendingPathComponent("Spec")

private func names(in folder: String) -> [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: spec.appendingPathComponent(folder).path)) ?? []).sorted()
}

private func vector(_ path: String) throws -> Document {
    try Document(contentsOf: spec.appendingPathComponent("vectors/" + path), formats: .native)
}

private func page(_ path: String) throws -> String {
    try String(contentsOf: repository.appendingPathComponent(path), encoding: .utf8)
}

@Test func theVectorsAreThere() {
    #expect(names(in: "vectors/valid").count >= 70)
    #expect(names(in: "vectors/invalid").count >= 35)
}

@Test(arguments: names(in: "vectors/valid").filter { $0.hasSuffix(".stroke") })
func validVectorsHoldTheSameDocument(name: String) throws {
    // Printed digits tell every bit of a sample, which `==` does not for negative zero.
    let expected = try vector("valid/\(name).json").bytes(as: "json")
    #expect(try vector("valid/\(name)").bytes(as: "json") == expected)
    #expect(try Document(native: Document(native: expected).bytes(as: "stroke")).bytes(as: "json") == expected)
}

@Test(arguments: names(in: "vectors/invalid"))
func invalidVectorsAreRefusedWithTheirCode(name: String) {
    #expect(failure { try vector("invalid/\(name)") }?.code.name == String(name.prefix { $0 != "." }))
}

@Test func theAnnotatedDumpIsItsVector() throws {
    let example = try #require(page("Spec/binary.md").components(separatedBy: "## Example").last)
    let bytes = example.matches(of: /(?m)^\| `([0-9A-F ]+)`/).flatMap { $0.1.split(separator: " ") }.map {
        UInt8($0, radix: 16)
    }
    #expect(try bytes == Array(Data(contentsOf: spec.appendingPathComponent("vectors/valid/line.stroke"))))
}

@Test func everyDiagnosticCodeIsSpecified() throws {
    let codes = try page("Sources/StrokeCore/Diagnostics/Diagnostic+Code.swift").matches(of: /Code\("([a-z-]+)"\)/).map(
        \.1)
    let specified = try page("Spec/diagnostics.md")
    #expect(codes.count > 25)
    #expect(codes.filter { !specified.contains("`\($0)`") } == [])
}
