extension ReadOptions {
    /// Creates settings with other limits, which refuse every format but `format` if one is named.
    public init(format: String? = nil, limits: Limits) {
        self.init()
        self.format = format
        self.limits = limits
    }
}

extension WriteOptions {
    /// Creates settings for a picture.
    public init(picture: PictureOptions, limits: Limits = Limits()) {
        self.init()
        self.picture = picture
        self.limits = limits
    }
}
