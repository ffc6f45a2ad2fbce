#pragma once

#include "core/analysis/fabric/fabric_graph.h"
#include "core/studies/network_map.h"

namespace spinewright {

/// For each device, those of one fabric's links that lead from it to a higher tier. They are found in one pass in the
/// plan's order, as going from each device to its links takes several times as long.
class UpwardLinks {
public:
    UpwardLinks() = default;
    /// Of the `places`, only the tiers are read.
    UpwardLinks(const NetworkMap& network, const LinkRuns& links, const std::vector<FabricMap::Place>& places);

    /// Appends the far end of each link from the device to this tier.
    void appendAbove(int device, int tier, std::vector<int>& found) const;
    LinkSum sumFrom(int device, int leastTier = 0) const;
    bool hasHosts(int device) const { return m_hasHosts[device] != 0; }

private:
    /// Links that lie together in the plan, and lead from one device to one tier.
    struct Stretch {
        int tier = 0;
        int firstAbove = 0; ///< In m_above, which has a device for each of its links.
        LinkSum sum;
        int next = noIndex; ///< The device's next stretch.
    };

    void add(int device, const Stretch& stretch);

    std::vector<Stretch> m_stretches;
    std::vector<int> m_above;
    // By device.
    std::vector<int> m_first;
    std::vector<int> m_last;
    std::vector<char> m_hasHosts;
};

} // namespace spinewright
