#include "core/studies/network_map.h"

#include "core/analysis/analysis.h"
#include "core/studies/fabric_mapper.h"

#include <numeric>

namespace spinewright {

namespace {

bool areMappedAlike(const Plan& a, const Plan& b)
{
    const auto slot = [](const Device& device) { return std::pair(device.rack, device.u); };
    return areWiredAlike(a, b) && std::ranges::equal(a.devices, b.devices, {}, slot, slot);
}

} // namespace

std::vector<int> FabricMap::devicesIn(int tier, int pod) const
{
    std::vector<int> found = tier == tierOf(Role::Core) ? cores : std::vector<int>();
    const auto take = [&](const std::vector<int>& some) { found.insert(found.end(), some.begin(), some.end()); };
    for (int index = 0; index < countOf(pods); ++index) {
        if (pod != noIndex && index != pod)
            continue;
        if (tier == tierOf(Role::Spine))
            take(pods[index].spines);
        for (const int unit : pods[index].units)
            if (tier <= tierOf(Role::Leaf))
                take(tier == 0 ? units[unit].hosts : units[unit].leaves);
    }
    return found;
}

NetworkMap::NetworkMap(const Plan& plan, const Plan* left, const NetworkMap* earlier)
    : m_plan(&plan), m_isWhole(!left), m_hasFailed(plan.links.size())
{
    if (m_isWhole && earlier && earlier->m_isWhole && areMappedAlike(plan, earlier->plan())) {
        m_links = earlier->m_links;
        m_fabrics = earlier->m_fabrics;
        return;
    }
    m_links = std::make_shared<const LinkIndex>(plan);
    // What works keeps its order.
    for (int id = 0, next = 0; left && id < countOf(plan.links); ++id) {
        const LinkEnd& end = plan.links[id].lower;
        const bool works = next < countOf(left->links) && left->links[next].lower.device == end.device &&
                           left->links[next].lower.port == end.port;
        m_hasFailed[id] = !works;
        next += works ? 1 : 0;
    }
    m_fabrics = std::make_shared<const std::vector<FabricMap>>(mapFabrics(*this));
}

int NetworkMap::linkAt(const PortKey& port) const
{
    const int device = m_plan->deviceWith(port.device);
    for (const int id : device == noIndex ? std::span<const int>() : linksAt(device)) {
        const Link& link = m_plan->links[id];
        const Port own = nearEndOf(link, device).port;
        if (own.cage == port.cage && own.slot == port.lane)
            return id;
    }
    return noIndex;
}

} // namespace spinewright
