#include "core/base/allocator.h"

#include <cstdlib>
#include <memory>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace spinewright {

void tuneAllocator()
{
#ifdef __GLIBC__
    // With a heap for each thread, each keeps room for a plan of its own, which nearly doubles the peak.
    mallopt(M_ARENA_MAX, 1);
    // The next evaluation wants the same blocks again, and fresh pages cost a tenth of its time. Only the largest are
    // given back at once, as small ones would settle in their holes.
    constexpr int keptFree = 256 << 20;
    constexpr int givenBackFrom = 16 << 20;
    mallopt(M_MMAP_THRESHOLD, givenBackFrom);
    mallopt(M_TRIM_THRESHOLD, keptFree);
#endif
}

void preferLargePages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes)
{
#ifdef __GLIBC__
    constexpr std::size_t largePage = 2 << 20;
    if (std::align(largePage, largePage, block, bytes))
        madvise(block, bytes - (bytes % largePage), MADV_HUGEPAGE);
#endif
}

} // namespace spinewright
