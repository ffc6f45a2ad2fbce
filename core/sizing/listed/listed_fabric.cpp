#include "core/sizing/listed/listed_fabric.h"

#include "core/base/cancellation.h"
#include "core/model/structure.h"

#include <algorithm>

namespace spinewright {

ListedFabric::ListedFabric(const Design& design, ItemId fabric) : m_design(design)
{
    for (const Group& group : design.groups)
        m_counts.push_back(group.count);
    for (const Connection& connection : design.connections)
        m_startsAtHosts.push_back(startsAtHosts(design, connection));
    std::map<std::tuple<int, std::string_view, Gbps>, std::optional<Port>> ports;
    const auto endOf = [&](int group, const ExplicitEnd& end, Gbps gbps) -> std::optional<End> {
        const auto [known, isNew] = ports.try_emplace({group, end.port, gbps});
        if (isNew)
            known->second = portNamed(design.partOf(design.groups[group]), end.port, gbps);
        const std::optional<Port>& port = known->second;
        if (!port || end.device.index > m_counts[group])
            return std::nullopt;
        return End{deviceOf(group, end.device.index), *port};
    };
    for (int index = 0; index < countOf(design.connections); ++index) {
        const Connection& connection = design.connections[index];
        const int below = indexOf<Group>(design, connection.lower);
        const int above = indexOf<Group>(design, connection.upper);
        if (connection.fabric != fabric)
            continue;
        std::vector<ExplicitLink>& faulty = m_faulty[index];
        for (const ExplicitLink& link : connection.links) {
            stopIfCancelled();
            const std::optional<End> lower = endOf(below, link.lower, link.gbps);
            const std::optional<End> upper = endOf(above, link.upper, link.gbps);
            if (lower && upper)
                add({index, *lower, *upper, link.gbps, &link, true, link.leastMedium});
            else
                faulty.push_back(link);
        }
    }
}

int ListedFabric::deviceOf(int group, int index)
{
    const auto [entry, isNew] = m_byIndex.try_emplace({group, index}, countOf(m_members));
    if (isNew)
        m_members.push_back({group, index});
    return entry->second;
}

int ListedFabric::addSwitch(int group)
{
    return deviceOf(group, ++m_counts[group]);
}

std::vector<Port> ListedFabric::freePorts(int device, Port like, int connection, bool fromTheEnd) const
{
    const Part& part = partOf(device);
    const Member& owner = m_members[device];
    const PortBank& bank = bankOfCage(part, like.cage);
    const PortPool pool{&bank, poolFor(part, bank, {}).firstCage, like.ways};
    // A cage's links share its module or its cable, so one that is in use is the last resort.
    std::array<std::vector<Port>, 3> ranks;
    for (int step = 0; step < pool.size(); ++step) {
        const int cage = fromTheEnd ? bank.cages - 1 - (step / pool.ways) : step / pool.ways;
        const Port port = pool.port((cage * pool.ways) + (step % pool.ways));
        const auto used = owner.taken.find(port.cage);
        if (used == owner.taken.end()) {
            ranks[1].push_back(port);
        } else if (used->second.front().ways == port.ways && !contains(used->second, port)) {
            const auto opened = owner.openedFor.find(port.cage);
            ranks.at(opened != owner.openedFor.end() && opened->second == connection ? 0 : 2).push_back(port);
        }
    }
    for (const int rank : {1, 2})
        std::ranges::copy(ranks.at(rank), std::back_inserter(ranks[0]));
    return std::move(ranks[0]);
}

bool ListedFabric::goesUp(const Wire& wire) const
{
    const auto roleOf = [&](End end) { return m_design.groups[m_members[end.device].group].role; };
    return isFromHost(wire) || roleOf(wire.lower) != roleOf(wire.upper);
}

void ListedFabric::take(End end, int connection)
{
    Member& owner = m_members[end.device];
    std::vector<Port>& cage = owner.taken[end.port.cage];
    if (cage.empty() && connection != noIndex)
        owner.openedFor[end.port.cage] = connection;
    cage.push_back(end.port);
}

void ListedFabric::release(End end)
{
    std::map<int, std::vector<Port>>& taken = m_members[end.device].taken;
    std::erase(taken[end.port.cage], end.port);
    if (taken[end.port.cage].empty())
        taken.erase(end.port.cage);
}

void ListedFabric::add(const Wire& wire)
{
    const int opener = wire.listed ? noIndex : wire.connection;
    take(wire.lower, opener);
    if (wire.isSeated)
        take(wire.upper, opener);
    if (goesUp(wire)) {
        m_members[wire.lower.device].up.push_back(countOf(m_wires));
        m_members[wire.lower.device].above += wire.gbps;
        m_members[wire.upper.device].below += wire.gbps;
    }
    m_wires.push_back(wire);
}

void ListedFabric::truncate(int wires)
{
    for (; countOf(m_wires) > wires; m_wires.pop_back()) {
        const Wire& wire = m_wires.back();
        release(wire.lower);
        if (wire.isSeated)
            release(wire.upper);
        m_members[wire.lower.device].up.pop_back();
        Gbps& above = m_members[wire.lower.device].above;
        Gbps& below = m_members[wire.upper.device].below;
        std::tie(above, below) = std::pair(above - wire.gbps, below - wire.gbps);
    }
}

void ListedFabric::seat(int wire, End upper)
{
    take(upper, m_wires[wire].connection);
    std::tie(m_wires[wire].upper, m_wires[wire].isSeated) = std::pair(upper, true);
}

void ListedFabric::unseat(int wire)
{
    release(m_wires[wire].upper);
    std::tie(m_wires[wire].listed, m_wires[wire].isSeated) = std::pair(nullptr, false);
}

Design ListedFabric::written() const
{
    Design design = m_design;
    for (int group = 0; group < countOf(m_counts); ++group)
        design.groups[group].count = m_counts[group];
    const auto endOf = [&](End end) {
        return ExplicitEnd{{{}, m_members[end.device].index}, portName(partOf(end.device), end.port)};
    };
    std::map<int, std::vector<ExplicitLink>> lists = m_faulty;
    for (const Wire& wire : m_wires)
        lists[wire.connection].push_back(
            wire.listed ? *wire.listed
                        : ExplicitLink{endOf(wire.lower), endOf(wire.upper), wire.gbps, {}, wire.leastMedium});
    for (auto& [connection, links] : lists)
        design.connections[connection].links.assign(std::move(links));
    return design;
}

} // namespace spinewright
