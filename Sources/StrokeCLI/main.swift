import StrokeKit
