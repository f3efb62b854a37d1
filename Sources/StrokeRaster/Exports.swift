@_exported import StrokeRender
