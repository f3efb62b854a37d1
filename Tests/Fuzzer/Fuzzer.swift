import FuzzHarness
import StrokeSystem

private let format = getenv("FUZZ_FORMAT").map { String(cString: $0) }

/// The entry point that libFuzzer calls.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
    exercise(Array(UnsafeBufferPointer(start: start, count: count)), format: format)
    return 0
}
