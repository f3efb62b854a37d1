import StrokeFormats
import StrokeRaster

let vectorFormats: [any InkFormat] = [
    SVGImportFormat(), XournalFormat(), ExcalidrawFormat(), TldrawFormat(),
]
