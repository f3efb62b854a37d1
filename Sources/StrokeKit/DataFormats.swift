import StrokeFormats
import StrokeRaster

let dataFormats: [any InkFormat] = []
