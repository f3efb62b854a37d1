extension Stroke {
    /// The bulky fields that many strokes have in common, behind one reference that is copied before a change.
    ///
    /// Copying a stroke then touches one reference count for them instead of ten, and comparing them is often free.
    @usableFromInline struct SharedFields: Equatable, Sendable {
        @usableFromInline struct Values: Equatable, Sendable {
            @usableFromInline var brush = Brush()
            @usableFromInline var fill: Fill?
            @usableFromInline var metadata = JSONObject()
            @usableFromInline var unknownFields = JSONObject()

            @usableFromInline init() {}
        }

        /// One element, or none while all fields are at their defaults. An array already copies on write.
        @usableFromInline var box: [Values] = []

        @inlinable init() {}

        @inlinable var values: Values {
            get { box.first ?? Values() }
            _modify {
                if box.isEmpty { box = [Values()] }
                yield &box[0]
            }
        }

        @usableFromInline @inline(__always) static func == (a: SharedFields, b: SharedFields) -> Bool {
            a.box.isEmpty && b.box.isEmpty || a.hasEqualValues(to: b)
        }

        @inline(never)
        private func hasEqualValues(to other: SharedFields) -> Bool {
            box.count == other.box.count ? box == other.box : values == other.values
        }
    }
}
