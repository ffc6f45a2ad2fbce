#include "core/studies/fabric_mapper.h"

#include "core/base/cancellation.h"
#include "core/base/partition.h"
#include "core/model/structure.h"
#include "core/studies/upward_links.h"

#include <map>

namespace spinewright {
namespace {

constexpr int leafTier = tierOf(Role::Leaf);
constexpr int spineTier = tierOf(Role::Spine);
constexpr int coreTier = tierOf(Role::Core);

/// Joins switches that serve the same things below them. Sharing a few is not enough, so that a cable in the wrong
/// port does not make two units or two pods into one.
class SharedLoads {
public:
    explicit SharedLoads(int devices) : m_loads(devices), m_shared(devices), m_isListed(devices) {}

    /// The switches above one host or one unit. They are left sorted, and each only once.
    void add(std::vector<int>& switches)
    {
        if (switches != m_last) {
            std::erase_if(switches, [&](int id) { return std::exchange(m_isListed[id], 1) != 0; });
            for (const int id : switches)
                m_isListed[id] = 0;
            std::ranges::sort(switches);
            count();
            m_last = switches;
        }
        ++m_repeats;
    }

    void join(Partition& sets)
    {
        constexpr int leastShare = 4;
        count();
        for (int first = 0; first < countOf(m_shared); ++first)
            for (const auto& [second, shared] : m_shared[first])
                if (shared * leastShare >= std::min(m_loads[first], m_loads[second]))
                    sets.join(first, second);
    }

private:
    void count()
    {
        for (std::size_t i = 0; i < m_last.size(); ++i) {
            m_loads[m_last[i]] += m_repeats;
            if (i > 0)
                m_shared[m_last[i - 1]][m_last[i]] += m_repeats;
        }
        m_repeats = 0;
    }

    std::vector<int> m_last; ///< Neighbours mostly have the same, and are counted together.
    int m_repeats = 0;
    // By device.
    std::vector<int> m_loads;
    std::vector<std::map<int, int>> m_shared; ///< With each that came next in a list.
    std::vector<char> m_isListed;
};

/// The value that more than half have, if one does, and else one of them. noIndex for none.
int prevailing(const std::vector<int>& values)
{
    int leader = noIndex;
    int lead = 0;
    for (const int value : values) {
        leader = lead == 0 ? value : leader;
        lead += value == leader ? 1 : -1;
    }
    return leader;
}

class FabricMapper {
public:
    FabricMapper(const NetworkMap& network, int fabric, const LinkRuns& links)
        : m_network(network), m_plan(network.plan()), m_design(m_plan.design), m_fabric(fabric), m_links(links),
          m_sets(countOf(m_plan.devices))
    {
        m_map.places.resize(m_plan.devices.size());
    }

    FabricMap run()
    {
        findTiers();
        m_up = UpwardLinks(m_network, m_links, m_map.places);
        joinLeavesAsDrawn();
        joinLeavesAsWired();
        makeUnits();
        makePods();
        findRails();
        for (int unit = 0; unit < countOf(m_map.units); ++unit)
            finishUnit(unit);
        for (const int spine : m_tiers[spineTier])
            m_map.pods[m_map.places[spine].pod].toCores.add(m_up.sumFrom(spine));
        m_map.cores = m_tiers[coreTier];
        return std::move(m_map);
    }

private:
    void findTiers()
    {
        std::map<ItemId, int> tiers;
        for (const Connection& connection : m_design.connections) {
            if (connection.fabric != m_design.fabrics[m_fabric].id)
                continue;
            const int lower =
                startsAtHosts(m_design, connection) ? 0 : tierOf(itemOf<Group>(m_design, connection.lower).role);
            tiers[connection.lower] = std::max(tiers[connection.lower], lower);
            tiers[connection.upper] = tierOf(itemOf<Group>(m_design, connection.upper).role);
        }
        for (const Group& group : m_design.groups) {
            const DeviceRange range = tiers.contains(group.id) ? m_plan.devicesOf(group.id) : DeviceRange();
            for (int device = range.begin; device < range.end; ++device) {
                m_map.places[device].tier = tiers[group.id];
                m_tiers.at(tiers[group.id]).push_back(device);
            }
        }
        for (const int spine : m_tiers[spineTier])
            addOnce(m_scopesOfSpines, m_plan.devices[spine].scope);
    }

    bool isInDrawnUnit(int leaf) const
    {
        const int scope = m_plan.devices[leaf].scope;
        return scope != 0 && !contains(m_scopesOfSpines, scope);
    }

    /// The leaves of one copy of a drawn unit are one unit, as are those that hosts are spread over evenly.
    void joinLeavesAsDrawn()
    {
        std::vector<ItemId> spreadOver;
        for (const Connection& connection : m_design.connections)
            if (connection.pattern == Pattern::Spread)
                spreadOver.push_back(connection.upper);
        std::map<int, int> firstInScope;
        for (const int leaf : m_tiers[leafTier]) {
            const Device& device = m_plan.devices[leaf];
            if (isInDrawnUnit(leaf) || !m_up.hasHosts(leaf) || contains(spreadOver, m_plan.groupOf(device).id))
                m_sets.join(leaf, firstInScope.try_emplace(device.scope, leaf).first->second);
        }
    }

    /// Nodes decide first. A fabric manager, say, may be wired to the leaves of two units.
    void joinLeavesAsWired()
    {
        std::vector<bool> isDecided(m_plan.devices.size());
        std::vector<int> leaves;
        for (const bool areNodes : {true, false}) {
            SharedLoads loads(m_plan.equipmentCount());
            for (const int host : m_tiers[0]) {
                if ((m_plan.devices[host].role == Role::Node) != areNodes)
                    continue;
                leaves.clear();
                m_up.appendAbove(host, leafTier, leaves);
                std::erase_if(leaves, [&](int leaf) { return !areNodes && isDecided[leaf]; });
                for (const int leaf : leaves)
                    isDecided[leaf] = areNodes;
                loads.add(leaves);
            }
            loads.join(m_sets);
        }
    }

    void makeUnits()
    {
        std::map<int, int> unitOfSet;
        for (const int leaf : m_tiers[leafTier]) {
            const auto [entry, isNew] = unitOfSet.try_emplace(m_sets.root(leaf), countOf(m_map.units));
            const int scope = isInDrawnUnit(leaf) ? m_plan.devices[leaf].scope : 0;
            FabricMap::Unit& unit = isNew ? m_map.units.emplace_back() : m_map.units[entry->second];
            unit.scope = isNew || unit.scope == scope ? scope : 0;
            unit.leaves.push_back(leaf);
            m_map.places[leaf].unit = entry->second;
        }
        const int withoutLeaves = countOf(m_map.units);
        std::vector<int> units;
        for (const int host : m_tiers[0]) {
            units.clear();
            m_up.appendAbove(host, leafTier, units);
            for (int& each : units)
                each = m_map.places[each].unit;
            const int unit = units.empty() ? withoutLeaves : prevailing(units);
            m_map.units.resize(std::max(countOf(m_map.units), unit + 1));
            m_map.units[unit].hosts.push_back(host);
        }
    }

    std::vector<int> spinesAbove(const FabricMap::Unit& unit) const
    {
        std::vector<int> spines;
        for (const int leaf : unit.leaves)
            m_up.appendAbove(leaf, spineTier, spines);
        return spines;
    }

    bool hasNodes(const FabricMap::Unit& unit) const
    {
        return std::ranges::any_of(unit.hosts, [&](int host) { return m_plan.devices[host].role == Role::Node; });
    }

    /// Spines that serve the same units are a pod. The units are put in the order of their pods, with those of nodes
    /// first.
    void makePods()
    {
        const bool hasPods = !m_tiers[coreTier].empty();
        SharedLoads loads(m_plan.equipmentCount());
        std::vector<std::vector<int>> spinesOfUnit(m_map.units.size());
        for (std::size_t unit = 0; hasPods && unit < m_map.units.size(); ++unit) {
            spinesOfUnit[unit] = spinesAbove(m_map.units[unit]);
            loads.add(spinesOfUnit[unit]);
        }
        loads.join(m_sets);

        std::map<int, int> podOfSet;
        std::vector<int> setOfUnit(m_map.units.size());
        for (std::size_t unit = 0; unit < m_map.units.size(); ++unit) {
            for (int& spine : spinesOfUnit[unit])
                spine = m_sets.root(spine);
            setOfUnit[unit] = prevailing(spinesOfUnit[unit]);
            if (setOfUnit[unit] != noIndex && hasNodes(m_map.units[unit]))
                podOfSet.try_emplace(setOfUnit[unit], countOf(podOfSet));
        }
        const auto podOf = [&](int set) {
            const int pod = podOfSet.contains(set) ? podOfSet.at(set) : countOf(podOfSet);
            m_map.pods.resize(std::max(countOf(m_map.pods), pod + 1));
            m_map.pods[pod].hasNodes = pod < countOf(podOfSet);
            return pod;
        };
        m_map.pods.resize(1);
        for (std::size_t unit = 0; unit < m_map.units.size(); ++unit)
            m_map.units[unit].pod = podOf(setOfUnit[unit]);
        std::ranges::stable_sort(m_map.units, {},
                                 [this](const FabricMap::Unit& unit) { return std::pair(unit.pod, !hasNodes(unit)); });
        for (const int spine : m_tiers[spineTier]) {
            m_map.places[spine].pod = podOf(m_sets.root(spine));
            FabricMap::Pod& pod = m_map.pods[m_map.places[spine].pod];
            pod.scope =
                pod.spines.empty() || pod.scope == m_plan.devices[spine].scope ? m_plan.devices[spine].scope : 0;
            pod.spines.push_back(spine);
        }
    }

    void findRails()
    {
        std::vector<std::vector<int>> linksByRail(m_plan.equipmentCount());
        std::vector<int> railAt;
        for (const std::span<const Link> run : m_links) {
            const Device& node = m_plan.devices[run.front().lower.device];
            if (node.role != Role::Node)
                continue;
            railAt.assign(static_cast<std::size_t>(node.part->cageCount()) * maxPortsPerCage, noIndex);
            for (const Link& link : run) {
                int& rail = railAt[(link.lower.port.cage * maxPortsPerCage) + link.lower.port.slot];
                if (rail == noIndex)
                    rail = nicOf(*node.part, link.lower.port).rail;
                std::vector<int>& links = linksByRail[link.upper.device];
                if (rail >= countOf(links))
                    links.resize(rail + 1);
                ++links[rail];
            }
        }
        for (const int leaf : m_tiers[leafTier])
            setRails(m_map.places[leaf], linksByRail[leaf]);
    }

    /// A stray cable from another rail does not count.
    void setRails(FabricMap::Place& place, const std::vector<int>& links)
    {
        constexpr int leastShare = 4;
        for (int rail = 0; rail < countOf(links); ++rail) {
            if (links[rail] * leastShare < std::ranges::max(links))
                continue;
            place.firstRail = place.firstRail == noIndex ? rail : place.firstRail;
            place.lastRail = rail;
        }
        if (place.firstRail > 0 && m_design.fabrics[m_fabric].role == FabricRole::Compute)
            m_map.rails = std::max(m_map.rails, place.lastRail + 1);
    }

    void finishUnit(int index)
    {
        FabricMap::Unit& unit = m_map.units[index];
        FabricMap::Pod& pod = m_map.pods[unit.pod];
        pod.units.push_back(index);
        std::ranges::stable_sort(
            unit.hosts, {}, [&](int host) { return std::pair(m_plan.devices[host].rack, -m_plan.devices[host].u); });
        for (const int host : unit.hosts) {
            std::tie(m_map.places[host].unit, m_map.places[host].pod) = std::pair(index, unit.pod);
            const LinkSum own = m_up.sumFrom(host);
            unit.fromHosts.add(own);
            (m_plan.devices[host].role == Role::Node ? m_map.fromNodes : m_map.fromOtherHosts).add(own);
        }
        for (const int leaf : unit.leaves) {
            std::tie(m_map.places[leaf].unit, m_map.places[leaf].pod) = std::pair(index, unit.pod);
            unit.uplinks.add(m_up.sumFrom(leaf));
            pod.toCores.add(m_up.sumFrom(leaf, coreTier));
        }
        pod.fromHosts.add(unit.fromHosts);
        pod.fromLeaves.add(unit.uplinks);
    }

    const NetworkMap& m_network;
    const Plan& m_plan;
    const Design& m_design;
    int m_fabric;
    const LinkRuns& m_links;
    UpwardLinks m_up;
    FabricMap m_map;
    std::array<std::vector<int>, coreTier + 1> m_tiers;
    std::vector<int> m_scopesOfSpines;
    Partition m_sets; ///< Of leaves and of spines, by device.
};

} // namespace

std::vector<FabricMap> mapFabrics(const NetworkMap& network)
{
    const std::vector<LinkRuns> links = linksByFabric(network.plan());
    std::vector<FabricMap> maps(links.size());
    for (int fabric = 0; fabric < countOf(maps); ++fabric) {
        stopIfCancelled();
        maps[fabric] = FabricMapper(network, fabric, links[fabric]).run();
    }
    return maps;
}

} // namespace spinewright
