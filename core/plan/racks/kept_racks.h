#pragma once

#include "core/plan/racks/rack_filler.h"

#include <set>

namespace spinewright {

/// The baseline's racks that still hold something. They are the first of the plan's, and nothing in them is restacked.
class KeptRacks {
public:
    /// Opens them, and puts back each device that can stay.
    KeptRacks(Plan& plan, RackFiller& filler);

    int count() const { return m_count; }
    /// Mounts a new device in a free slot of one of them, if one that is for its like has room.
    bool house(int device);

private:
    bool mayStay(int device, const FrozenCabinet& cabinet) const;
    void reopen(int cabinet);
    void slotFittings(const Rack& rack, const FrozenCabinet& cabinet);
    bool isFor(const Rack& rack, const Device& device) const;
    int countOfGroup(const Rack& rack, int group) const;

    Plan& m_plan;
    RackFiller& m_filler;
    int m_count = 0;
    bool m_areLimitsAsBuilt = false;
    std::vector<bool> m_isPartAsBuilt; ///< By group.
    std::vector<bool> m_isWiredInRack;
    std::vector<bool> m_wasWiredInRack;                         ///< By the baseline's group.
    std::set<int> m_unpinned;                                   ///< Devices that only a pin held where they are built.
    std::map<ItemId, int> m_mostListed;                         ///< Of each group, in one rack.
    std::map<std::pair<int, int>, std::vector<int>> m_withRoom; ///< By group and scope.
};

bool standsApart(const Group& group);
/// Whether the group's racks may hold other groups too.
bool sharesRacks(const Design& design, const Group& group);
/// Whether the group's switches take turns between two sets of racks. The leaves of a repeated unit do not: the other
/// units have the rest of their tier.
bool takesTurns(const Design& design, const Group& group);

} // namespace spinewright
