#pragma once

#include <cstddef>

namespace spinewright {

/// For a program that evaluates again and again. Call it first, before there are threads.
void tuneAllocator();

/// For a fresh block that is about to be filled. The system takes several times as long to supply it in small pages.
void preferLargePages(void* block, std::size_t bytes);

} // namespace spinewright
