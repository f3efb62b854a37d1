// Swift's Glibc module leaves out the allocator's settings.
#ifdef __linux__
#include <malloc.h>
#endif
