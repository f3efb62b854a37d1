import StrokeFormats
import StrokeRaster

let vectorFormats: [any InkFormat] = [SVGImportFormat()]
