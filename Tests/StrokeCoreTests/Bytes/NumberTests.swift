import TestSupport
import Testing

private func randomDoubles(seed: UInt64, count: Int) -> [Double] {
    var random = SeededGenerator(seed: seed)
    return (0..<count).map { index in
        let plain = Double.random(in: -1...1, using: &random) * Double(powerOfTen(index % 19)) / 1000
        switch index % 5 {
        case 0: return Double(bitPattern: random.next() & ~(1 << 52))
        case 1: return Double(Float(plain))
        case 2: return (plain * 1000).rounded() / 1000
        case 3: return Double(sign: .plus, exponent: index % 70 - 15, significand: 1).nextDown
        default: return plain
        }
    }
}

@Test func printedNumbersAreTheShortestThatReadBack() {
    let powers = (-20...60).map { Double(sign: .plus, exponent: $0, significand: 1) }
    let wrong = (randomDoubles(seed: 1, count: 20_000) + powers).filter { value in
        Double(value.digits)?.bitPattern != value.bitPattern || value.digits.count > value.description.count
    }
    #expect(wrong == [])
}

@Test func parsedNumbersAgreeWithTheStandardLibrary() {
    var random = SeededGenerator(seed: 2)
    let decimals = (0..<20_000).map { _ in
        var digits = (0..<Int.random(in: 1...22, using: &random)).map { _ in String(random.next() % 10) }
        digits.insert(".", at: .random(in: 0...digits.count, using: &random))
        return digits.joined()
    }
    let halfway = ["9007199254740993", "9007199254740992.5", "4503599627370497.5", "1e-400", "0.000000000000000000001"]
    let texts = decimals + halfway + randomDoubles(seed: 3, count: 5000).map(\.description)
    // The padding lets the parser take eight bytes at a time.
    #expect(texts.filter { Double(text: $0) != Double($0) || Double(text: $0 + "         ") != Double($0) } == [])
}

@Test(arguments: [
    (1.005, 1, "1"), (-0.004, 2, "0"), (12.346, 2, "12.35"), (0.5, 3, "0.5"), (99_999_999.6, 0, "100000000"),
    (-1234567.891, 2, "-1234567.89"), (1e300, 2, "1e+300"), (.nan, 2, "0"), (0.000000012, 9, "0.000000012"),
])
func fixedPointDigits(value: Double, decimals: Int, expected: String) {
    var buffer = ByteBuffer()
    buffer.append(value, decimals: decimals)
    let text = buffer.text
    #expect(text == expected)
}

@Test(arguments: [0, 2, 7, 9])
func numbersSideBySideHaveTheDigitsThatEachHasAlone(decimals: Int) {
    var random = SeededGenerator(seed: 5)
    let odd = [0, -0.0001, 99_999_999.6, -999_999.996, 1e300, Double.nan]
    for round in 0..<300 {
        let size = [0.5, 900, 3e5, 1e9][round % 4]
        var values = SIMD4<Double>.random(in: -size...size, using: &random)
        if round % 5 == 0 { values[round % 4] = odd[round / 5 % odd.count] }
        let count = round % 3 == 0 ? 2 : 4
        var together = ByteBuffer()
        var alone = ByteBuffer()
        together.append(values, count: count, decimals: decimals)
        for index in 0..<count {
            if index > 0 { alone.append(" ") }
            alone.append(values[index], decimals: decimals)
        }
        let (text, expected) = (together.text, alone.text)
        #expect(text == expected)
    }
}
