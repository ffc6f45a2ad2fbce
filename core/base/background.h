#pragma once

#include "core/base/cancellation.h"

#include <cstddef>
#include <future>

namespace spinewright {

/// Starts the work on a thread of its own where a plan has enough links to repay that. Otherwise it runs in get().
/// The future waits for the work when it is destroyed, so declare it after whatever the work reads.
template <class Work>
auto inBackground(std::size_t links, Work work)
{
    constexpr std::size_t linksWorthAThread = 2000;
    return std::async(links > linksWorthAThread ? std::launch::async : std::launch::deferred,
                      [work = std::move(work), cancellation = Cancellation::ofThisThread()] {
                          const CancellationScope scope(cancellation);
                          return work();
                      });
}

} // namespace spinewright
