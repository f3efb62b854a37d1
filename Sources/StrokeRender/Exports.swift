@_exported import StrokeCore
