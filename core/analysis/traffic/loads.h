#pragma once

#include "core/analysis/traffic/routes.h"

namespace spinewright {

/// Each sender sends the product of their weights to each receiver of another domain. It stands for many flows.
struct Exchange {
    struct Member {
        int link = noIndex;
        int domain = 0;
        double weight = 1;
    };
    std::vector<Member> senders;
    std::vector<Member> receivers;
};

/// Amounts that are all under way at once.
struct Traffic {
    std::vector<Flow> flows;
    std::vector<Exchange> exchanges;
};

struct Loads {
    std::vector<double> amounts; ///< By arc.
    double pathless = 0;         ///< The flows that have no path.
    bool isStatistical = false;  ///< Under ECMP, an exchange had too many flows to hash one by one.

    /// How long the fullest arc takes, if the amounts are bytes.
    double seconds(const TrafficNetwork& network) const;
};

Loads loadsOf(const TrafficNetwork& network, const Traffic& traffic, const RoutingChoice& choice);

} // namespace spinewright
