#pragma once

#include "core/plan/cabling/routes.h"

#include <memory_resource>
#include <unordered_map>

namespace spinewright {

/// From a device's port up to the patch panels, which are measured as if at the very top of its rack.
Metres cordRoute(const Plan& plan, const Device& device);

struct PanelPort {
    int panel = noIndex; ///< A device.
    int port = 0;        ///< From 1.
};
/// Where a leg of a trunk ends, at end 0 or 1.
PanelPort panelPortOf(const Plan& plan, const Trunk& trunk, int end, int leg);

/// Runs fibres between racks as a cord, a leg of a trunk and another cord.
class TrunkLayer {
public:
    explicit TrunkLayer(Plan& plan);

    bool carries(const Link& link) const
    {
        return m_panel && (plan().design.connections[link.connection].trunked || crossesHalls(link)) &&
               joinsRacksByFibre(link);
    }
    bool crossesHalls(const Link& link) const
    {
        return m_mounts[link.lower.device].hall != m_mounts[link.upper.device].hall;
    }
    /// The longest that light would travel with this fibre on any of the links, which it carries, or nothing if some
    /// cannot be made.
    std::optional<Metres> longestPath(const std::vector<int>& links, const Part& fibre) const;
    /// Gives the link a leg of a trunk and its length. One that has a leg keeps it; false if that is of another part.
    bool lay(Link& link, const Part& fibre);
    /// Keeps a rack's panel ports up to this one for trunks that are built.
    void holdPorts(int rack, int end) { m_portsTaken[rack] = std::max(m_portsTaken[rack], end); }
    bool needsPanels() const { return std::ranges::count(m_portsTaken, 0) < std::ssize(m_portsTaken); }
    /// Puts into each rack the panels that its trunks end on.
    void addPanels();

private:
    /// The trunk that would take a fibre between two racks. Without a part, there is none.
    struct Span {
        int from = noIndex;
        const Part* part = nullptr;
        Metres route;
        Metres length;
    };
    /// What is known of a fibre.
    struct Mates {
        const Part* fibre = nullptr;
        std::vector<const Part*> trunks;
        std::vector<Span> lastTo;         ///< By rack. One rack's links lie together, so the last span to each is kept.
        std::vector<const Metres*> cords; ///< By device. Null where none is long enough.
    };
    /// What the links of one trunk have in common.
    struct Bundle {
        int from = noIndex;
        int to = noIndex;
        int fabric = noIndex;
        const Part* part = nullptr;
        bool operator==(const Bundle&) const = default;
    };
    struct BundleHash {
        std::size_t operator()(const Bundle& bundle) const noexcept
        {
            return (std::size_t{65'599} * bundle.from) + bundle.to;
        }
    };

    bool joinsRacksByFibre(const Link& link) const;
    Mates& matesOf(const Part& fibre) const;
    const Span& spanOf(const Link& link, Mates& mates) const;
    /// One with a leg to spare.
    int openTrunkFor(const Bundle& bundle, const Span& span);

    const Plan& plan() const { return m_plan; }

    Plan& m_plan;
    const Part* m_panel;
    TrayWays m_ways;
    std::vector<Mount> m_mounts;

    mutable std::vector<Metres> m_cordRoutes; ///< By device, from the first trunk on.
    mutable std::vector<Mates> m_mates;
    Metres m_trayHeight;
    std::pmr::monotonic_buffer_resource m_memory;
    std::pmr::unordered_map<Bundle, int, BundleHash> m_open{&m_memory};
    decltype(m_open)::value_type* m_lastOpen = nullptr;
    std::vector<int> m_portsTaken; ///< By rack.
};

} // namespace spinewright
