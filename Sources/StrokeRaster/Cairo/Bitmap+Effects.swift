extension Bitmap {
    private typealias Color = SIMD4<Float>

    /// Approaches a Gaussian with three box filters, whose ends have fractional weights to give the exact variance.
    func blur(deviation: Double) {
        let variance = Float(deviation * deviation / 3)
        let reach = (((12 * variance + 1).squareRoot() - 1) / 2).rounded(.down)
        let endWeight =
            (2 * reach + 1) * (variance - reach * (reach + 1) / 3) / (2 * ((reach + 1) * (reach + 1) - variance))
        let (radius, scale) = (Int(reach), 1 / (2 * reach + 1 + 2 * endWeight))

        withPixels { pixels in
            for (lines, lineStep, count, step) in [(height, width, width, 1), (width, 1, height, width)] {
                let inner = radius + 1..<radius + 1 + count
                var values = [Color](repeating: .zero, count: inner.upperBound + radius + 1)
                var blurred = values
                for line in 0..<lines {
                    let start = line * lineStep - inner.lowerBound * step
                    for index in inner { values[index] = Color(pixels[start + index * step]) }
                    for _ in 0..<3 {
                        var sum = values[...(2 * radius)].reduce(.zero, +)
                        for index in inner {
                            let leaving = values[index - radius - 1]
                            sum += values[index + radius] - leaving
                            blurred[index] = (sum + (leaving + values[index + radius + 1]) * endWeight) * scale
                        }
                        swap(&values, &blurred)
                    }
                    for index in inner { pixels[start + index * step] = Self.pixel(values[index]) }
                }
            }
        }
    }

    /// Uses the weights of SVG's `saturate` filter.
    func saturate(by amount: Double) {
        withPixels { pixels in
            for index in pixels.indices where pixels[index].w > 0 {
                let color = Color(pixels[index])
                let grey = (color * Color(0.072, 0.715, 0.213, 0)).sum()
                var changed = grey + (color - grey) * Float(amount)
                changed.w = color.w
                pixels[index] = Self.pixel(changed)
            }
        }
    }

    /// No premultiplied component may exceed the alpha.
    private static func pixel(_ color: Color) -> Pixel {
        func byte(_ value: Float) -> UInt8 { UInt8(max(min(value, color.w, 255), 0) + 0.5) }
        return Pixel(byte(color.x), byte(color.y), byte(color.z), byte(color.w))
    }
}
