import StrokeFormats
import StrokeRaster

let vectorFormats: [any InkFormat] = [
    SVGImportFormat(), StrokeSVGFormat(), XournalFormat(), ExcalidrawFormat(), TldrawFormat(),
]
