#include "core/sizing/listed/top_tier.h"

#include "core/base/cancellation.h"
#include "core/base/partition.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/model/structure.h"

#include <algorithm>

namespace spinewright {

namespace {

/// Top switches that share their lower switches, with all the uplinks to them.
class TopSet {
public:
    TopSet(ListedFabric& fabric, const std::vector<int>& wires) : m_fabric(fabric)
    {
        for (const int id : wires) {
            const ListedFabric::Wire& wire = fabric.wires()[id];
            m_uplinks[wire.lower.device].push_back(id);
            addOnce(m_tops, wire.upper.device);
            m_waiting += wire.isSeated ? 0 : 1;
            if (!wire.isSeated)
                m_like = wire;
        }
    }

    std::optional<Error> seatAll()
    {
        if (m_waiting == 0)
            return std::nullopt;
        int free = 0;
        for (const int top : m_tops)
            free += m_room[top] = countOf(portsOf(top));
        if (free < m_waiting) {
            if (std::optional<Error> error = widen(m_waiting - free))
                return error;
            std::ranges::for_each(m_uplinks, [this](const auto& entry) { unseatExcess(entry.second); });
        }
        for (const auto& [lower, wires] : m_uplinks)
            if (!seatUplinks(wires))
                return tooWide();
        return std::nullopt;
    }

private:
    std::vector<Port> portsOf(int top) const
    {
        return m_fabric.freePorts(top, m_like.upper.port, m_like.connection, false);
    }
    int topOf(int wire) const { return m_fabric.wires()[wire].upper.device; }

    Error tooWide() const
    {
        const Design& design = m_fabric.design();
        const Connection& connection = design.connections[m_like.connection];
        if (const Group& tops = itemOf<Group>(design, connection.upper); design.partOf(tops).isPlaceholder)
            return {tr("the {} have only the ports that the list names, and those are in use. Choose a catalog part "
                       "for them first",
                       labelOf(design, tops))};
        return {tr("the {} have too few uplinks to reach all the {} that this would take. It needs another tier, "
                   "which a new design can be sized with",
                   labelOf(design, itemOf<Group>(design, connection.lower)),
                   labelOf(design, itemOf<Group>(design, connection.upper)))};
    }

    std::optional<Error> widen(int lacking)
    {
        const int group = m_fabric.member(m_like.upper.device).group;
        int most = 0;
        for (const auto& [lower, wires] : m_uplinks)
            most = std::max(most, countOf(wires));
        // Every lower switch has as many links to each top one, so their number divides its uplinks.
        while (lacking > 0 || most % countOf(m_tops) != 0) {
            if (countOf(m_tops) >= most)
                return tooWide();
            m_tops.push_back(m_added.emplace_back(m_fabric.addSwitch(group)));
            lacking -= m_room[m_tops.back()] = countOf(portsOf(m_tops.back()));
        }
        return std::nullopt;
    }

    void unseatExcess(const std::vector<int>& wires)
    {
        const int fair = divideRoundingUp(countOf(wires), countOf(m_tops));
        std::map<int, int> kept;
        for (const int wire : wires) {
            if (m_fabric.wires()[wire].isSeated && ++kept[topOf(wire)] > fair) {
                ++m_room[topOf(wire)];
                m_fabric.unseat(wire);
            }
        }
    }

    /// Each goes to a top switch that its own is wired to, or a new one: to that with the fewest links from it, and of
    /// those the emptiest.
    bool seatUplinks(const std::vector<int>& wires)
    {
        stopIfCancelled();
        std::map<int, int> links;
        for (const int wire : wires)
            links[topOf(wire)] += m_fabric.wires()[wire].isSeated ? 1 : 0;
        const std::map<int, int> usual = links;
        std::vector<int> chosen;
        for (const int wire : wires) {
            if (m_fabric.wires()[wire].isSeated)
                continue;
            const int top = std::ranges::min(m_tops, {}, [&](int each) {
                return std::tuple(m_room[each] <= 0, !usual.contains(each) && !contains(m_added, each), links[each],
                                  -m_room[each]);
            });
            ++links[top];
            --m_room[top];
            chosen.push_back(top);
        }
        // In order, so that the two links of a twin-port cage go to one switch.
        std::ranges::sort(chosen);
        auto top = chosen.begin();
        for (const int wire : wires) {
            if (m_fabric.wires()[wire].isSeated)
                continue;
            const std::vector<Port> ports = portsOf(*top);
            if (ports.empty())
                return false;
            m_fabric.seat(wire, {*top++, ports.front()});
        }
        return true;
    }

    ListedFabric& m_fabric;
    std::map<int, std::vector<int>> m_uplinks; ///< By lower switch.
    std::vector<int> m_tops;
    std::vector<int> m_added;
    std::map<int, int> m_room;
    ListedFabric::Wire m_like;
    int m_waiting = 0;
};

} // namespace

std::optional<Error> seatOnTopTier(ListedFabric& fabric)
{
    Partition sets(countOf(fabric.members()));
    std::vector<int> toTops;
    for (const ListedFabric::Member& member : fabric.members()) {
        for (const int id : member.up) {
            const ListedFabric::Wire& wire = fabric.wires()[id];
            if (fabric.isFromHost(wire) || !fabric.member(wire.upper.device).up.empty())
                continue;
            sets.join(wire.lower.device, wire.upper.device);
            toTops.push_back(id);
        }
    }
    std::map<int, std::vector<int>> bySet;
    for (const int id : toTops)
        bySet[sets.root(fabric.wires()[id].upper.device)].push_back(id);
    for (const auto& [root, wires] : bySet)
        if (std::optional<Error> error = TopSet(fabric, wires).seatAll())
            return error;
    return std::nullopt;
}

} // namespace spinewright
