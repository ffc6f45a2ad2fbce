#pragma once

#include "core/analysis/traffic/traffic_network.h"

namespace spinewright {

/// From one host's port to another's, each given by its link, or by noIndex where that is down.
struct Flow {
    int from = noIndex;
    int to = noIndex;
    double amount = 1;
};

struct RoutingChoice {
    Routing routing = Routing::Adaptive;
    int queuePairs = 1; ///< Under ECMP a flow is so many, which hash apart.
    std::uint64_t seed = 1;
};

/// Adaptive routing and packet spraying spread a flow. Anything else hashes it.
Routing routingOf(const Design& design, const Fabric& fabric);

/// The resources that flows cross. A flow of several queue pairs has as many routes, one after another.
struct Routes {
    struct Step {
        int resource = 0;
        float share = 1; ///< Of the flow.
    };
    int perFlow = 1;
    std::vector<std::pair<std::size_t, std::size_t>> ranges; ///< Of steps, by route. Empty for one with no path.
    std::vector<Step> steps;

    /// Under ECMP they are arcs, in order from the sender.
    std::span<const Step> of(int route) const
    {
        return std::span(steps).subspan(ranges[route].first, ranges[route].second - ranges[route].first);
    }
};

Routes routesOf(const TrafficNetwork& network, std::span<const Flow> flows, const RoutingChoice& choice);

/// The max-min fair rate of each route, in the capacities' unit. One with no path gets 0.
std::vector<double> fairRates(const Routes& routes, const std::vector<double>& capacities);

} // namespace spinewright
