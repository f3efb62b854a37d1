extension String {
    /// The end of a message that proposes the nearest of `choices`, if one is near enough to be a typing slip.
    package func suggestion(among choices: [String]) -> String? {
        let typed = Array(lowercased().utf8.prefix(40))
        let distances = choices.map { choice in
            typed.count > 2 && choice.utf8.starts(with: typed) ? 1 : editDistance(typed, Array(choice.utf8))
        }
        guard let least = distances.min(), least <= Swift.max(2, typed.count / 3), least < typed.count,
            let index = distances.firstIndex(of: least)
        else { return nil }
        return "; did you mean \(choices[index])?"
    }
}

private func editDistance(_ a: [UInt8], _ b: [UInt8]) -> Int {
    var row = Array(0...b.count)
    for letter in a {
        var diagonal = row[0]
        row[0] += 1
        for index in b.indices {
            let cost = min(diagonal + (letter == b[index] ? 0 : 1), row[index] + 1, row[index + 1] + 1)
            (diagonal, row[index + 1]) = (row[index + 1], cost)
        }
    }
    return row[b.count]
}
