/// Adds decimals as decimals, so that relative paths close exactly and 0.1 + 0.2 is stored as 0.3.
@inlinable @inline(__always)
package func decimalSum(_ a: Double, _ b: Double) -> Double {
    guard a != 0 else { return b }
    let rounded = ((a + b) * 1e9).rounded() / 1e9
    return abs(rounded - (a + b)) <= 1e-15 * max(abs(a), abs(b)) ? rounded : a + b
}
