import StrokeFormats

let dataFormats: [any InkFormat] = [
    InkMLFormat(),
    SignaturePadFormat(),
    SwiftUIFormat(),
    CSVFormat(),
    CSVFormat(usesTabs: true),
    SVCFormat(),
    UnipenFormat(),
    IAMFormat(),
    PencilKitFormat(),
    ReMarkableFormat(),
    ISFFormat(),
    UIMFormat(),
]
