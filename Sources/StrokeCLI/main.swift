import CMalloc
import StrokeKit
import StrokeSystem

#if canImport(Glibc)
    // Otherwise each block's buffers go back to the kernel, only to be faulted in again for the next.
    mallopt(M_MMAP_THRESHOLD, 32 << 20)
    mallopt(M_TRIM_THRESHOLD, Int32(2 * HugePages.heapSize))
    // Threads come and go, and each new heap would keep its own free memory.
    mallopt(M_ARENA_MAX, Int32(OrderedQueue.coreCount + 1))
    // Whole heaps are taken untouched, but would count against a limit on data.
    var dataLimit = rlimit()
    let isUnlimited = getrlimit(Int32(RLIMIT_DATA.rawValue), &dataLimit) == 0 && dataLimit.rlim_cur == .max
    mallopt(M_TOP_PAD, isUnlimited ? Int32(HugePages.heapSize) : 8 << 20)
    if isUnlimited { HugePages.turnOn() }
#endif

exit(run(Array(CommandLine.arguments.dropFirst())).rawValue)
