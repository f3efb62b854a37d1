extension Features {
    package init(usedBy header: Header) {
        self = []
        note(.fileMetadata, if: !header.metadata.isEmpty)
        note(.unknownFields, if: !header.unknownFields.isEmpty)
    }

    package init(usedBy drawing: Drawing) {
        self = []
        note(.drawingIDs, if: drawing.id != nil)
        note(.canvas, if: drawing.canvas != nil)
        note(.units, if: drawing.unitsPerInch != nil)
        note(.background, if: drawing.background != nil)
        note(.drawingMetadata, if: !drawing.metadata.isEmpty)
        note(.fileMetadata, if: drawing.source["header"]?["metadata"] != nil)
        note(.channelRanges, if: !drawing.channels.isEmpty)
        note(.groups, if: !drawing.groups.isEmpty)
        note(.unknownFields, if: !drawing.unknownFields.isEmpty)
        note(.layers, if: drawing.layers.count > 1 || drawing.layers.first?.name != nil)
        for var layer in drawing.layers {
            note(.unknownFields, if: !layer.unknownFields.isEmpty)
            (layer.name, layer.unknownFields) = (nil, [:])
            note(.layerEffects, if: layer != Layer())
        }
        for stroke in drawing.strokes { noteFeatures(of: stroke) }
    }

    private mutating func noteFeatures(of stroke: Stroke) {
        note(.time, if: stroke.samples.t != nil)
        note(.timingMark, if: stroke.samples.t != nil && stroke.timing == .synthesized)
        note(.varyingWidth, if: stroke.samples.width != nil)
        for column in stroke.samples.otherColumns {
            insert(
                column.channel == .pressure ? .pressure : column.channel == .opacity ? .varyingOpacity : .otherChannels)
        }
        note(.curves, if: stroke.curve != .midpoint)
        note(.shapes, if: stroke.isClosed || stroke.continues || stroke.fill != nil)
        note(.strokeIDs, if: stroke.id != nil)
        note(.strokeMetadata, if: !stroke.metadata.isEmpty)
        note(.unknownFields, if: !stroke.unknownFields.isEmpty || !stroke.brush.unknownFields.isEmpty)
        note(.gradients, if: stroke.brush.gradient != nil || stroke.fill?.gradient != nil)
        note(.color, if: stroke.brush.color != .black)
        note(.brushWidth, if: stroke.brush.width != nil)
        note(stroke.brush.tool == .eraser ? .erasers : .tools, if: stroke.brush.tool != .pen)
        note(.lineStyles, if: stroke.brush.join != .round || !stroke.brush.dash.isEmpty)
        note(.lineStyles, if: stroke.brush.cap != nil && stroke.brush.cap != Brush(stroke.brush.tool).resolvedCap)
        note(.lineStyles, if: stroke.brush.blend != nil && stroke.brush.blend != Brush(stroke.brush.tool).resolvedBlend)
    }

    private mutating func note(_ feature: Features, if isUsed: Bool) {
        if isUsed { insert(feature) }
    }
}
