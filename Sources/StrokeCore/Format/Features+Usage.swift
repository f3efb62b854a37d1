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
        var paint = Stroke.SharedFields()
        for stroke in drawing.strokes {
            noteFeatures(of: stroke)
            guard stroke.shared != paint else { continue }
            paint = stroke.shared
            noteFeatures(of: paint.values)
        }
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
        note(.shapes, if: stroke.isClosed || stroke.continues)
        note(.strokeIDs, if: stroke.id != nil)
    }

    private mutating func noteFeatures(of paint: Stroke.SharedFields.Values) {
        let brush = paint.brush
        note(.shapes, if: paint.fill != nil)
        note(.strokeMetadata, if: !paint.metadata.isEmpty)
        note(.unknownFields, if: !paint.unknownFields.isEmpty || !brush.unknownFields.isEmpty)
        note(.gradients, if: brush.gradient != nil || paint.fill?.gradient != nil)
        note(.color, if: brush.color != .black)
        note(.brushWidth, if: brush.width != nil)
        note(brush.tool == .eraser ? .erasers : .tools, if: brush.tool != .pen)
        note(.lineStyles, if: brush.join != .round || !brush.dash.isEmpty)
        note(.lineStyles, if: brush.cap != nil && brush.cap != Brush(brush.tool).resolvedCap)
        note(.lineStyles, if: brush.blend != nil && brush.blend != Brush(brush.tool).resolvedBlend)
    }

    private mutating func note(_ feature: Features, if isUsed: Bool) {
        if isUsed { insert(feature) }
    }
}
