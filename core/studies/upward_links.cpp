#include "core/studies/upward_links.h"

namespace spinewright {

UpwardLinks::UpwardLinks(const NetworkMap& network, const LinkRuns& links, const std::vector<FabricMap::Place>& places)
    : m_first(network.plan().equipmentCount(), noIndex), m_last(m_first), m_hasHosts(m_first.size())
{
    for (const std::span<const Link> run : links) {
        const int lowerTier = places[run.front().lower.device].tier;
        const int upperTier = places[run.front().upper.device].tier;
        const auto [nearEnd, farEnd] =
            lowerTier < upperTier ? std::pair(&Link::lower, &Link::upper) : std::pair(&Link::upper, &Link::lower);
        const bool startsAtHosts = std::min(lowerTier, upperTier) == 0;
        const Gbps speed = run.front().gbps;
        for (auto link = run.begin(); lowerTier != upperTier && link != run.end();) {
            const int device = ((*link).*nearEnd).device;
            const int first = countOf(m_above);
            int failed = 0;
            for (; link != run.end() && ((*link).*nearEnd).device == device; ++link) {
                m_above.push_back(((*link).*farEnd).device);
                if (startsAtHosts)
                    m_hasHosts[m_above.back()] = 1;
                failed += network.hasFailed(static_cast<int>(&*link - &network.plan().links.front())) ? 1 : 0;
            }
            const int count = countOf(m_above) - first;
            add(device, {std::max(lowerTier, upperTier),
                         first,
                         {count, failed, speed * (count - failed), speed, speed, run.front().connection}});
        }
    }
}

void UpwardLinks::add(int device, const Stretch& stretch)
{
    int& toHere = m_last[device] == noIndex ? m_first[device] : m_stretches[m_last[device]].next;
    toHere = m_last[device] = countOf(m_stretches);
    m_stretches.push_back(stretch);
}

void UpwardLinks::appendAbove(int device, int tier, std::vector<int>& found) const
{
    for (int id = m_first[device]; id != noIndex; id = m_stretches[id].next)
        if (const Stretch& stretch = m_stretches[id]; stretch.tier == tier)
            found.insert(found.end(), m_above.begin() + stretch.firstAbove,
                         m_above.begin() + stretch.firstAbove + stretch.sum.links);
}

LinkSum UpwardLinks::sumFrom(int device, int leastTier) const
{
    LinkSum sum;
    for (int id = m_first[device]; id != noIndex; id = m_stretches[id].next)
        if (m_stretches[id].tier >= leastTier)
            sum.add(m_stretches[id].sum);
    return sum;
}

} // namespace spinewright
