/// A list that several devices may edit at once: each item names the neighbours that it was put between.
struct ReMarkableSequence<Value> {
    struct Item {
        var id: ReMarkableID
        var left: ReMarkableID
        var right: ReMarkableID
        /// `nil` once the item is deleted. It still keeps its neighbours in order.
        var value: Value?
    }

    var items: [Item] = []

    /// The items with each after its left neighbour and before its right one. Of two with one id, the later counts.
    var ordered: [Item] {
        let positions = Dictionary(zip(items.lazy.map(\.id), 0...)) { $1 }
        let current = items.indices.filter { positions[items[$0].id] == $0 }
        var followers = [[Int]](repeating: [], count: items.count)
        var waiting = [Int](repeating: 0, count: items.count)
        for index in current {
            for case (let earlier?, let later?) in [
                (positions[items[index].left], index), (index, positions[items[index].right]),
            ] as [(Int?, Int?)] {
                followers[earlier].append(later)
                waiting[later] += 1
            }
        }
        var (order, ready) = ([Int](), current.filter { waiting[$0] == 0 })
        while !ready.isEmpty {
            ready.sort { (items[$1].id.author, items[$0].id.counter) < (items[$0].id.author, items[$1].id.counter) }
            order += ready
            ready = ready.flatMap { followers[$0] }.filter { follower in
                waiting[follower] -= 1
                return waiting[follower] == 0
            }
        }
        // Items that name each other in a circle keep the order of the file.
        return (order + current.filter { waiting[$0] > 0 }).map { items[$0] }
    }
}
