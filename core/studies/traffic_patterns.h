#pragma once

#include "core/analysis/traffic/loads.h"
#include "core/studies/traffic_study.h"

#include <functional>

namespace spinewright {

/// A pattern's traffic for one seed, for a message of one byte, and what it takes beside the network.
struct PatternTraffic {
    Traffic traffic;
    int ranks = 0;
    bool areFlowsAlike = true; ///< So that each has a fair rate to show.
    /// Its time, given the network's seconds. Empty for plain flows.
    std::function<CollectiveTime(double)> timeOf;
};

/// The fabric that the pattern runs on.
Result<int> fabricFor(const Evaluation& evaluation, const TrafficRequest& request);

/// The ways in which it can be done, of which the fastest is taken.
Result<std::vector<PatternTraffic>> waysOf(const Evaluation& evaluation, const TrafficNetwork& network,
                                           const TrafficRequest& request, int fabric);

} // namespace spinewright
