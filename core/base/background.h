#pragma once

#include "core/base/cancellation.h"

#include <cstddef>
#include <future>

namespace spinewright {

/// Starts the work on a thread of its own where it goes over enough links or devices to repay that. Otherwise it runs
/// in get(). The future waits for the work when it is destroyed, so declare it after whatever the work reads.
template <class Work>
auto inBackground(std::size_t items, Work work)
{
    constexpr std::size_t itemsWorthAThread = 2000;
    return std::async(items > itemsWorthAThread ? std::launch::async : std::launch::deferred,
                      [work = std::move(work), cancellation = Cancellation::ofThisThread()] {
                          const CancellationScope scope(cancellation);
                          return work();
                      });
}

} // namespace spinewright
