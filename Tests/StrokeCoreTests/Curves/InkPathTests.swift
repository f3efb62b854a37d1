import TestSupport
import Testing

struct InkPathTests {
    @Test(arguments: Stroke.Curve.allCases) func boundsHugTheCurve(curve: Stroke.Curve) throws {
        let path = Stroke(x: [0, 80, 90, 5], y: [0, -50, 70, 10], curve: curve).path
        var (extent, pen) = (Extent(), InkPath.Pen())
        for element in path.elements {
            guard let segment = pen.trace(element) else { continue }
            for step in 0...1000 { extent.add(segment.point(at: Double(step) / 1000)) }
        }
        let (bounds, walked) = (try #require(path.bounds), try #require(extent.rect))
        #expect(bounds.expanded(by: 1e-9).contains(walked) && walked.expanded(by: 1e-3).contains(bounds))
    }

    @Test(arguments: [0.001, 1, 1000]) func theDefaultWidthFollowsTheInksSize(scale: Double) {
        let drawing = Drawing([Stroke(x: [0, 400 * scale], y: [0, 225 * scale])])
        #expect(abs(drawing.defaultLineWidth / scale - 3) < 1e-9)
    }
}
