import StrokeSystem

/// The functions of the cairo graphics library. It is opened at first use, so nothing else needs it installed.
package struct Cairo: Sendable {
    typealias Handle = OpaquePointer
    typealias WriteCallback = @convention(c) (UnsafeMutableRawPointer, UnsafePointer<UInt8>, UInt32) -> Int32

    /// The values of `cairo_operator_t`.
    enum Operator: Int32 {
        case over = 2
        case destinationOut = 9
        case multiply = 14
        case screen = 15
    }

    let imageSurface: @convention(c) (_ format: Int32, _ width: Int32, _ height: Int32) -> Handle
    let imageData: @convention(c) (Handle) -> UnsafeMutableRawPointer?
    let recordingSurface: @convention(c) (_ content: Int32, _ extents: UnsafePointer<Double>) -> Handle
    let pdfSurface: @convention(c) (WriteCallback, UnsafeMutableRawPointer, Double, Double) -> Handle
    let setPageSize: @convention(c) (Handle, Double, Double) -> Void
    let setPDFMetadata: @convention(c) (Handle, Int32, UnsafePointer<CChar>) -> Void
    let flushSurface, markDirty, finishSurface, destroySurface: @convention(c) (Handle) -> Void
    let surfaceStatus, status: @convention(c) (Handle) -> Int32
    let describeStatus: @convention(c) (Int32) -> UnsafePointer<CChar>

    let context, surfacePattern: @convention(c) (Handle) -> Handle
    let destroy, save, restore, pushGroup, popGroupToSource, showPage: @convention(c) (Handle) -> Void
    let newPath, closePath, newSubPath, fill, stroke, clip: @convention(c) (Handle) -> Void
    let moveTo, lineTo, translate, scale: @convention(c) (Handle, Double, Double) -> Void
    let curveTo: @convention(c) (Handle, Double, Double, Double, Double, Double, Double) -> Void
    let arc: @convention(c) (Handle, Double, Double, Double, Double, Double) -> Void
    let rectangle, setColor: @convention(c) (Handle, Double, Double, Double, Double) -> Void
    let setLineWidth, setMiterLimit, setFontSize, paint: @convention(c) (Handle, Double) -> Void
    let setLineCap, setLineJoin, setFillRule, setOperator, setExtend: @convention(c) (Handle, Int32) -> Void
    let setDash: @convention(c) (Handle, UnsafePointer<Double>, Int32, Double) -> Void
    let setSource, mask: @convention(c) (Handle, Handle) -> Void

    let linearPattern: @convention(c) (Double, Double, Double, Double) -> Handle
    let addColorStop: @convention(c) (Handle, Double, Double, Double, Double, Double) -> Void
    let setPatternMatrix: @convention(c) (Handle, UnsafePointer<Double>) -> Void
    let destroyPattern: @convention(c) (Handle) -> Void

    let selectFont: @convention(c) (Handle, UnsafePointer<CChar>, Int32, Int32) -> Void
    let textExtents: @convention(c) (Handle, UnsafePointer<CChar>, UnsafeMutablePointer<Double>) -> Void
    let showText: @convention(c) (Handle, UnsafePointer<CChar>) -> Void

    /// The library, or the error that says what to install.
    package static let shared = Result { try Cairo(opening: usualNames) }

    #if canImport(Darwin)
        private static let usualNames = ["/opt/homebrew/lib/", "/usr/local/lib/", "/opt/local/lib/", ""].map {
            $0 + "libcairo.2.dylib"
        }
        private static let installCommand = "brew install cairo"
    #else
        private static let usualNames = ["libcairo.so.2"]
        private static let installCommand = "apt install libcairo2"
    #endif

    package init(opening names: [String]) throws {
        let missing = Diagnostic(.missingLibrary, "PNG and PDF need cairo 1.16 or later; try `\(Self.installCommand)`")
        guard let library = names.lazy.compactMap({ dlopen($0, RTLD_LAZY) }).first(where: { _ in true }) else {
            throw missing
        }
        func find<Function>(_ name: String) throws -> Function {
            guard let symbol = dlsym(library, "cairo_" + name) else { throw missing }
            return unsafeBitCast(symbol, to: Function.self)
        }
        imageSurface = try find("image_surface_create")
        imageData = try find("image_surface_get_data")
        recordingSurface = try find("recording_surface_create")
        pdfSurface = try find("pdf_surface_create_for_stream")
        setPageSize = try find("pdf_surface_set_size")
        setPDFMetadata = try find("pdf_surface_set_metadata")
        flushSurface = try find("surface_flush")
        markDirty = try find("surface_mark_dirty")
        finishSurface = try find("surface_finish")
        destroySurface = try find("surface_destroy")
        surfaceStatus = try find("surface_status")
        status = try find("status")
        describeStatus = try find("status_to_string")
        context = try find("create")
        surfacePattern = try find("pattern_create_for_surface")
        destroy = try find("destroy")
        save = try find("save")
        restore = try find("restore")
        pushGroup = try find("push_group")
        popGroupToSource = try find("pop_group_to_source")
        showPage = try find("show_page")
        newPath = try find("new_path")
        closePath = try find("close_path")
        newSubPath = try find("new_sub_path")
        fill = try find("fill")
        stroke = try find("stroke")
        clip = try find("clip")
        moveTo = try find("move_to")
        lineTo = try find("line_to")
        translate = try find("translate")
        scale = try find("scale")
        curveTo = try find("curve_to")
        arc = try find("arc")
        rectangle = try find("rectangle")
        setColor = try find("set_source_rgba")
        setLineWidth = try find("set_line_width")
        setMiterLimit = try find("set_miter_limit")
        setFontSize = try find("set_font_size")
        paint = try find("paint_with_alpha")
        setLineCap = try find("set_line_cap")
        setLineJoin = try find("set_line_join")
        setFillRule = try find("set_fill_rule")
        setOperator = try find("set_operator")
        setExtend = try find("pattern_set_extend")
        setDash = try find("set_dash")
        setSource = try find("set_source")
        mask = try find("mask")
        linearPattern = try find("pattern_create_linear")
        addColorStop = try find("pattern_add_color_stop_rgba")
        setPatternMatrix = try find("pattern_set_matrix")
        destroyPattern = try find("pattern_destroy")
        selectFont = try find("select_font_face")
        textExtents = try find("text_extents")
        showText = try find("show_text")
    }

    func check(_ status: Int32) throws {
        guard status != 0 else { return }
        throw Diagnostic(.writeFailed, "cairo could not draw the picture: \(String(cString: describeStatus(status)))")
    }
}
