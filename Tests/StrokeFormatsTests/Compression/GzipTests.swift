import StrokeFormats
import TestSupport
import Testing

private let text = Array(String(repeating: "pen and ink ", count: 9000).utf8)

@Test func joinedAndPaddedGzipInflatesWhole() throws {
    #expect(try Gzip.inflate(Gzip.compress(text) + Gzip.compress([]) + Gzip.compress([1]) + [0, 0]) == text + [1])
}

@Test func damagedGzipIsRefused() {
    var flipped = Gzip.compress(text)
    flipped[flipped.count - 6] ^= 1
    var limits = Limits()
    limits.inflatedBytes = 1000
    #expect(failure { try Gzip.inflate(Gzip.compress(text).dropLast()) }?.code == .truncated)
    #expect(failure { try Gzip.inflate(flipped) }?.code == .checksumMismatch)
    #expect(failure { try Gzip.inflate(Gzip.compress(text), limits: limits) }?.code == .limitExceeded)
}
