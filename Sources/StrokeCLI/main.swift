import CMalloc
import StrokeKit
import StrokeSystem

#if canImport(Glibc)
    // Otherwise each block's buffers go back to the kernel, only to be faulted in again for the next.
    mallopt(M_MMAP_THRESHOLD, 32 << 20)
    mallopt(M_TRIM_THRESHOLD, Int32(2 * HugePages.heapSize))
    mallopt(M_TOP_PAD, Int32(HugePages.heapSize))
    HugePages.turnOn()
#endif

exit(run(Array(CommandLine.arguments.dropFirst())).rawValue)
