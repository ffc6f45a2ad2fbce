#pragma once

#include "core/plan/cabling/trunk_ways.h"

#include <memory_resource>
#include <unordered_map>

namespace spinewright {

struct PanelPort {
    int panel = noIndex; ///< A device.
    int port = 0;        ///< From 1.
};
/// Where a leg of a trunk ends, at end 0 or 1.
PanelPort panelPortOf(const Plan& plan, const Trunk& trunk, int end, int leg);

/// Bundles links into trunks, and gives those their ports on patch panels.
class TrunkLayer {
public:
    explicit TrunkLayer(Plan& plan) : m_plan(plan), m_portsTaken(plan.racks.size()) {}

    /// Gives the link a leg of a trunk. One that has a leg keeps it; false if that is of another part.
    bool lay(Link& link, const TrunkLeg& leg);
    /// Keeps a rack's panel ports up to this one for trunks that are built.
    void holdPorts(int rack, int end) { m_portsTaken[rack] = std::max(m_portsTaken[rack], end); }
    bool needsPanels() const { return std::ranges::count(m_portsTaken, 0) < std::ssize(m_portsTaken); }
    /// Puts into each rack the panels that its trunks end on.
    void addPanels();

private:
    struct BundleHash {
        std::size_t operator()(const TrunkBundle& bundle) const noexcept
        {
            return (std::size_t{65'599} * bundle.racks[0]) + bundle.racks[1];
        }
    };

    /// One with a leg to spare.
    int openTrunkFor(const TrunkLeg& leg);

    Plan& m_plan;
    std::pmr::monotonic_buffer_resource m_memory;
    std::pmr::unordered_map<TrunkBundle, int, BundleHash> m_open{&m_memory};
    decltype(m_open)::value_type* m_lastOpen = nullptr;
    std::vector<int> m_portsTaken; ///< By rack.
};

} // namespace spinewright
