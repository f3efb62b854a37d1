import StrokeSystem
import Synchronization

/// Asks Linux to back glibc's heaps with huge pages. Faults on small ones take up to a fifth of a conversion.
///
/// It concerns the whole process, so it is off until a program turns it on. It is only advice, and may be ignored.
package enum HugePages {
    /// The size and alignment of a thread's heap. The main heap should grow by as much at a time.
    package static let heapSize = 64 << 20
    private static let pageSize = 2 << 20
    private static let isOn = Atomic(false)

    package static func turnOn() {
        isOn.store(true, ordering: .relaxed)
        #if canImport(Glibc)
            // Only aligned memory can be a huge page, so nearly all before the first is set aside, untouched.
            let padding = malloc(max(pageSize - nextAddress() % pageSize - 4096, 0))
            adviseHeap(from: Int(bitPattern: padding) + pageSize)
        #endif
    }

    /// Covers the calling thread's heap, which may be new or may have grown.
    static func adviseThreadHeap() {
        #if canImport(Glibc)
            if isOn.load(ordering: .relaxed) { adviseHeap(from: nextAddress()) }
        #endif
    }

    #if canImport(Glibc)
        /// Where a block would be now that is too large for the heap that a process starts with.
        private static func nextAddress() -> Int {
            let block = malloc(160 << 10)
            defer { free(block) }
            return Int(bitPattern: block)
        }

        private static func adviseHeap(from address: Int) {
            let mainEnd = Int(bitPattern: sbrk(0))
            let start = address - address % (address < mainEnd ? pageSize : heapSize)
            let size = address < mainEnd ? mainEnd - start : heapSize
            madvise(UnsafeMutableRawPointer(bitPattern: start), size, MADV_HUGEPAGE)
        }
    #endif
}
