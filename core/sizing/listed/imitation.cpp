#include "core/sizing/listed/imitation.h"

#include "core/base/cancellation.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/model/structure.h"
#include "core/sizing/listed/top_tier.h"

#include <algorithm>
#include <deque>
#include <set>

namespace spinewright {

namespace {

/// A device's links upwards, which another can copy.
using Uplinks = std::vector<ListedFabric::Wire>;

class Imitator {
public:
    Imitator(const Design& design, int connection)
        : m_fabric(design, design.connections[connection].fabric), m_connection(connection),
          m_hosts(indexOf<Group>(design, design.connections[connection].lower))
    {
        std::map<int, std::vector<double>> ratios;
        for (const ListedFabric::Member& member : m_fabric.members())
            if (member.above > Gbps() && member.below > Gbps())
                ratios[member.group].push_back(member.below / member.above);
        for (auto& [group, all] : ratios) {
            std::ranges::sort(all);
            m_ratios[group] = std::max(1.0, all[all.size() / 2]);
        }
    }

    Result<Design> run(int firstNew)
    {
        const Design& design = m_fabric.design();
        const std::deque<Uplinks> all = usualWays(firstNew - 1);
        std::deque<Uplinks> ways = all;
        for (int index = firstNew; index <= design.groups[m_hosts].count && !ways.empty(); ++index) {
            stopIfCancelled();
            const int host = m_fabric.deviceOf(m_hosts, index);
            if (!uplinksOf(host).empty())
                continue;
            while (ways.size() > 1 && !tryAll(host, ways.front()))
                ways.pop_front();
            if (!uplinksOf(host).empty() || tryAll(host, ways.front()))
                continue;
            // New leaves are copies of some whose pod has room, if any has.
            const auto roomy = std::ranges::find_if(all, [&](const Uplinks& way) { return hasRoomAbove(way); });
            if (!join(host, roomy == all.end() ? all.back() : *roomy))
                return Error{tr("the {} have no ports for more {}",
                                labelOf(design, itemOf<Group>(design, design.connections[m_connection].upper)),
                                labelOf(design, design.groups[m_hosts]))};
            ways.front() = uplinksOf(host);
        }
        if (const std::optional<Error> error = seatOnTopTier(m_fabric))
            return *error;
        return m_fabric.written();
    }

private:
    Uplinks uplinksOf(int device) const
    {
        Uplinks links;
        for (const int id : m_fabric.member(device).up)
            if (const ListedFabric::Wire& wire = m_fabric.wires()[id];
                !m_fabric.isFromHost(wire) || wire.connection == m_connection)
                links.push_back(wire);
        std::ranges::sort(links, {}, [](const ListedFabric::Wire& wire) {
            return std::pair(wire.lower.port.cage, wire.lower.port.slot);
        });
        return links;
    }

    /// Each set of leaves that the hosts with the usual links have. Empty if most hosts have no link here.
    std::deque<Uplinks> usualWays(int hosts)
    {
        std::map<std::pair<int, Gbps>, std::vector<Uplinks>> byKind;
        int wired = 0;
        for (int index = 1; index <= hosts; ++index) {
            Uplinks links = uplinksOf(m_fabric.deviceOf(m_hosts, index));
            if (links.empty())
                continue;
            ++wired;
            byKind[{countOf(links), std::ranges::min(links, {}, &ListedFabric::Wire::gbps).gbps}].push_back(
                std::move(links));
        }
        if (wired == 0 || 2 * wired < hosts)
            return {};
        const std::vector<Uplinks>* usual = &byKind.begin()->second;
        for (const auto& [kind, all] : byKind)
            usual = all.size() >= usual->size() ? &all : usual;
        // Hosts that share leaves may differ in how they are plugged in, and the way that most have is the right one.
        std::map<std::set<int>, std::map<std::vector<int>, std::vector<const Uplinks*>>> byLeaves;
        for (const Uplinks& links : *usual) {
            std::vector<int> leaves(links.size());
            std::ranges::transform(links, leaves.begin(),
                                   [](const ListedFabric::Wire& wire) { return wire.upper.device; });
            byLeaves[{leaves.begin(), leaves.end()}][leaves].push_back(&links);
        }
        std::deque<Uplinks> ways;
        for (const auto& [leaves, orders] : byLeaves)
            ways.push_back(*std::ranges::max_element(orders, {}, [](const auto& order) {
                                return order.second.size();
                            })->second.front());
        return ways;
    }

    /// Whether the switches above these leaves have the ports for a copy of each.
    bool hasRoomAbove(const Uplinks& way) const
    {
        std::set<int> leaves;
        std::map<int, std::size_t> needed;
        for (const ListedFabric::Wire& wire : way)
            for (const ListedFabric::Wire& uplink :
                 leaves.insert(wire.upper.device).second ? uplinksOf(wire.upper.device) : Uplinks())
                if (++needed[uplink.upper.device] >
                    m_fabric.freePorts(uplink.upper.device, uplink.upper.port, uplink.connection, false).size())
                    return false;
        return true;
    }

    /// One link like `like`, and the uplinks that its upper switch then needs. It may leave some made if it fails.
    bool link(ListedFabric::Wire like)
    {
        const int upper = like.upper.device;
        like.listed = nullptr;
        like.isSeated = m_fabric.isFromHost(like) || !m_fabric.member(upper).up.empty();
        if (like.isSeated) {
            const std::vector<Port> ports = m_fabric.freePorts(upper, like.upper.port, like.connection, false);
            if (ports.empty())
                return false;
            like.upper.port = ports.front();
        }
        m_fabric.add(like);
        while (isOverloaded(upper))
            if (!addUplinks(upper))
                return false;
        return true;
    }

    bool isOverloaded(int device) const
    {
        const ListedFabric::Member& member = m_fabric.member(device);
        const auto ratio = m_ratios.find(member.group);
        return !member.up.empty() && ratio != m_ratios.end() && exceeds(member.below / member.above, ratio->second);
    }

    /// One more to each switch above it, so that they stay even.
    bool addUplinks(int device)
    {
        std::set<int> reached;
        for (ListedFabric::Wire wire : uplinksOf(device)) {
            if (!reached.insert(wire.upper.device).second)
                continue;
            const std::vector<Port> ports = m_fabric.freePorts(device, wire.lower.port, wire.connection, true);
            if (ports.empty())
                return false;
            wire.lower.port = ports.front();
            if (!link(wire))
                return false;
        }
        return true;
    }

    bool tryAll(int device, const Uplinks& like)
    {
        const int before = countOf(m_fabric.wires());
        for (ListedFabric::Wire wire : like) {
            wire.lower.device = device;
            if (!link(wire)) {
                m_fabric.truncate(before);
                return false;
            }
        }
        return true;
    }

    int latestCopyOf(int device) const
    {
        for (auto copy = m_copies.find(device); copy != m_copies.end(); copy = m_copies.find(device))
            device = copy->second;
        return device;
    }

    /// Links the device to the same switches, or else to copies of them, which it makes if it must.
    bool join(int device, Uplinks like)
    {
        if (tryAll(device, like))
            return true;
        // First only those are copied that have no copy yet, and then all.
        for (const bool copiesAll : {false, true}) {
            std::map<int, int> next;
            for (ListedFabric::Wire& wire : like) {
                const int upper = wire.upper.device;
                const auto [entry, isNew] = next.try_emplace(upper, latestCopyOf(upper));
                if (isNew && (copiesAll || entry->second == upper)) {
                    const int copy = m_fabric.addSwitch(m_fabric.member(upper).group);
                    if (!join(copy, uplinksOf(entry->second)))
                        return false;
                    m_copies[std::exchange(entry->second, copy)] = copy;
                }
                wire.upper.device = entry->second;
            }
            if (tryAll(device, like))
                return true;
        }
        return false;
    }

    ListedFabric m_fabric;
    int m_connection;
    int m_hosts;
    std::map<int, double> m_ratios; ///< By group of switches: the most that a downlink may bring one to.
    std::map<int, int> m_copies;
};

} // namespace

Result<Design> wireLikeTheRest(const Design& design, int connection, int firstNew)
{
    return Imitator(design, connection).run(firstNew);
}

} // namespace spinewright
