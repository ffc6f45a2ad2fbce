#pragma once

#include "core/plan/cabling/routes.h"

namespace spinewright {

/// From a device's port up to the patch panels, which are measured as if at the very top of its rack.
Metres cordRoute(const Plan& plan, const Device& device);

/// What the links of one trunk have in common.
struct TrunkBundle {
    std::array<int, 2> racks{noIndex, noIndex};
    int fabric = noIndex;
    const Part* part = nullptr;
    bool operator==(const TrunkBundle&) const = default;
};

/// A link as a cord, a leg of a trunk and another cord.
struct TrunkLeg {
    TrunkBundle bundle;
    Metres route; ///< Of the trunk, as is the length.
    Metres length;
    Cords cords;
};

/// Tells which links go through trunks, and measures them. It remembers its answers, so each thread needs its own.
class TrunkWays {
public:
    explicit TrunkWays(const Plan& plan);

    /// As the plan's, and quicker.
    bool crossesHalls(const Link& link) const
    {
        return m_mounts[link.lower.device].hall != m_mounts[link.upper.device].hall;
    }
    bool carries(const Link& link) const
    {
        return m_hasPanels && (m_plan.design.connections[link.connection].trunked || crossesHalls(link)) &&
               joinsRacksByFibre(link);
    }
    /// The longest that light would travel with this fibre on any of the links, which it carries, or nothing if some
    /// cannot be made.
    std::optional<Metres> longestPath(const std::vector<int>& links, const Part& fibre);
    /// Gives a link that can be made with this fibre its route and its length.
    TrunkLeg measure(Link& link, const Part& fibre);

private:
    /// The trunk that would take a fibre from a rack. Without a part, there is none.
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

    bool joinsRacksByFibre(const Link& link) const;
    Mates& matesOf(const Part& fibre);
    const Span& spanOf(const Link& link, Mates& mates) const;

    const Plan& m_plan;
    bool m_hasPanels;
    std::vector<Mount> m_mounts;
    TrayWays m_trays;
    // These wait for the first trunk, as most plans have none.
    std::vector<Metres> m_rises;      ///< By rack: from its top to the tray.
    std::vector<Metres> m_cordRoutes; ///< By device.
    std::vector<Mates> m_mates;
};

} // namespace spinewright
