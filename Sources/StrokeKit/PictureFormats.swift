import StrokeFormats
import StrokeRaster

let pictureFormats: [any InkFormat] = [SVGFormat(), PNGFormat(), PDFFormat()]
