import CMalloc
import StrokeKit
import StrokeSystem

#if canImport(Glibc)
    // Otherwise each block's buffers go back to the kernel, only to be faulted in again for the next.
    mallopt(M_MMAP_THRESHOLD, 32 << 20)
    mallopt(M_TRIM_THRESHOLD, 128 << 20)
    // Threads come and go, and each new heap would keep its own free memory.
    mallopt(M_ARENA_MAX, Int32(OrderedQueue.coreCount + 1))
    // A thread's heap grows by a system call a page, unless it is taken whole. That would count against a limit on data.
    var dataLimit = rlimit()
    let isUnlimited = getrlimit(Int32(RLIMIT_DATA.rawValue), &dataLimit) == 0 && dataLimit.rlim_cur == .max
    mallopt(M_TOP_PAD, isUnlimited ? 64 << 20 : 8 << 20)
#endif

exit(run(Array(CommandLine.arguments.dropFirst())).rawValue)
