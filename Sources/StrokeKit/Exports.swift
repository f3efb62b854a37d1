@_exported import StrokeCore
@_exported import StrokeRender
