import StrokeFormats
import StrokeKit

/// How the value of an option is spelled and read.
struct ValueKind<Value>: Sendable {
    var placeholder: String
    /// What a message says the option takes.
    var expectation: String
    var choices: @Sendable () -> [String] = { [] }
    var parse: @Sendable (String) throws -> Value?
}

extension ValueKind where Value == String {
    static func text(_ placeholder: String) -> ValueKind {
        ValueKind(placeholder: placeholder, expectation: "a value") { $0.isEmpty ? nil : $0 }
    }

    static var reader: ValueKind {
        ValueKind(placeholder: "FORMAT", expectation: "a format") {
            FormatRegistry.standard.readers.map { $0.name }
        } parse: {
            try FormatRegistry.standard.reader(named: $0).name
        }
    }

    static var writer: ValueKind {
        ValueKind(placeholder: "FORMAT", expectation: "a format") {
            FormatRegistry.standard.writers.map { $0.name }
        } parse: {
            try FormatRegistry.standard.writer(named: $0).name
        }
    }

    static func word(_ word: String) -> ValueKind {
        ValueKind(
            placeholder: word, expectation: word, choices: { [word] }, parse: { $0.lowercased() == word ? word : nil })
    }
}

extension ValueKind where Value == [String] {
    static var names: ValueKind {
        ValueKind(placeholder: "NAME,...", expectation: "names with commas between them") {
            $0.isEmpty ? nil : $0.split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed)
        }
    }
}

extension ValueKind where Value == Double {
    static func positive(_ placeholder: String) -> ValueKind {
        ValueKind(placeholder: placeholder, expectation: "a number above 0") {
            Double(text: $0).flatMap { $0 > 0 ? $0 : nil }
        }
    }

    static func notNegative(_ placeholder: String) -> ValueKind {
        ValueKind(placeholder: placeholder, expectation: "a number from 0") {
            Double(text: $0).flatMap { $0 >= 0 ? $0 : nil }
        }
    }
}

extension ValueKind where Value == Int {
    /// A whole number, which may end in K, M or G for powers of 1,024.
    static func count(upTo most: Int = 1 << 50) -> ValueKind {
        let expectation = most < 1 << 50 ? "a whole number from 1 to \(most)" : "a whole number such as 5000 or 64M"
        return ValueKind(placeholder: "N", expectation: expectation) { text in
            let power = ["k", "m", "g"].firstIndex(of: text.suffix(1).lowercased()).map { $0 + 1 } ?? 0
            guard let number = Int(text.dropLast(power > 0 ? 1 : 0)), number > 0, number <= most >> (10 * power) else {
                return nil
            }
            return number << (10 * power)
        }
    }
}

extension ValueKind where Value: CaseIterable & RawRepresentable<String> & Sendable {
    static var choice: ValueKind {
        let names = Value.allCases.map(\.rawValue)
        return ValueKind(placeholder: names.joined(separator: "|"), expectation: names.joined(separator: ", ")) {
            names
        } parse: { text in
            Value.allCases.first { $0.rawValue.lowercased() == text.lowercased() }
        }
    }
}

extension ValueKind where Value == InkColor {
    static var color: ValueKind {
        ValueKind(placeholder: "COLOR", expectation: "a CSS colour such as navy or #4b0082") {
            $0 == "none" ? .clear : InkColor(css: $0) ?? InkColor(css: "#" + $0)
        }
    }
}

extension ValueKind where Value == Rect {
    static var box: ValueKind {
        ValueKind(placeholder: "WxH", expectation: "a size such as 256x256") { text in
            let sides = text.lowercased().split(separator: "x", omittingEmptySubsequences: false).map {
                Double(text: $0)
            }
            guard sides.count <= 2, let width = sides[0], let height = sides[sides.count - 1], width > 0, height > 0
            else { return nil }
            return Rect(width: width, height: height)
        }
    }
}

extension ValueKind where Value == Transform {
    static var transform: ValueKind {
        ValueKind(placeholder: "LIST", expectation: "an SVG transform such as \"rotate(90) scale(2)\"") { text in
            Transform(svg: text)
        }
    }
}

extension ValueKind where Value == Selection {
    static var selection: ValueKind {
        ValueKind(placeholder: "LIST", expectation: "numbers from 1, ranges such as 2-5 or 7-, or ids") { text in
            var selection = Selection()
            for item in text.split(separator: ",").map(\.trimmed) {
                let ends = item.split(separator: "-", omittingEmptySubsequences: false)
                if item.hasPrefix("id:") {
                    selection.ids.insert(String(item.dropFirst(3)))
                } else if ends.count <= 2, let first = Int(ends[0]), first < 1 << 40,
                    let last = ends[ends.count - 1].isEmpty ? .max : Int(ends[ends.count - 1])
                {
                    guard first >= 1, first <= last else { return nil }
                    selection.numbers.append(first...last)
                } else {
                    // Numbers too large to be positions, such as Quick, Draw!'s keys, land here too.
                    selection.ids.insert(item)
                }
            }
            return selection == Selection() ? nil : selection
        }
    }
}
