#include "core/analysis/traffic/traffic_network.h"

#include "core/base/cancellation.h"
#include "core/model/structure.h"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <unordered_map>

namespace spinewright {

TrafficNetwork::TrafficNetwork(const Plan& plan)
    : m_plan(plan), m_firstHop(plan.devices.size() + 1), m_classes(plan.devices.size(), noIndex)
{
    for (const Connection& connection : plan.design.connections)
        m_isFromHost.push_back(startsAtHosts(plan.design, connection));
    m_capacities.reserve(2 * plan.links.size());
    for (const Link& link : plan.links)
        m_capacities.insert(m_capacities.end(), 2, link.gbps.value);
    findHops();
    findClasses();
    findBundles();
}

std::span<const TrafficNetwork::Hop> TrafficNetwork::hopsFrom(int device) const
{
    return std::span(m_hops).subspan(m_firstHop[device], m_firstHop[device + 1] - m_firstHop[device]);
}

void TrafficNetwork::findHops()
{
    const auto forEachArc = [&](auto visit) {
        for (int id = 0; id < countOf(m_plan.links); ++id) {
            if (isOfHost(id))
                continue;
            const Link& link = m_plan.links[id];
            visit(link.lower.device, Hop{link.upper.device, upArc(id)});
            visit(link.upper.device, Hop{link.lower.device, downArc(id)});
        }
    };
    forEachArc([&](int from, Hop) { ++m_firstHop[from + 1]; });
    std::partial_sum(m_firstHop.begin(), m_firstHop.end(), m_firstHop.begin());
    m_hops.resize(m_firstHop.back());
    std::vector<int> next = m_firstHop;
    forEachArc([&](int from, Hop hop) { m_hops[next[from]++] = hop; });
    for (int device = 0; device < countOf(m_plan.devices); ++device) {
        if (!isSwitch(m_plan.devices[device].role))
            continue;
        m_switches.push_back(device);
        std::sort(m_hops.begin() + m_firstHop[device], m_hops.begin() + m_firstHop[device + 1],
                  [](Hop a, Hop b) { return std::pair(a.to, a.arc) < std::pair(b.to, b.arc); });
    }
}

/// Visits the parallel links to each neighbour together, with their capacity.
template <class Visitor>
void TrafficNetwork::forEachTrunk(int device, Visitor visit) const
{
    for (std::span<const Hop> rest = hopsFrom(device); !rest.empty();) {
        std::size_t count = 0;
        double capacity = 0;
        for (; count < rest.size() && rest[count].to == rest.front().to; ++count)
            capacity += m_capacities[rest[count].arc];
        visit(rest.first(count), capacity);
        rest = rest.subspan(count);
    }
}

/// Splits the classes until the switches of each have like trunks to every other.
void TrafficNetwork::findClasses()
{
    std::vector<std::uint64_t> marks(m_classes.size());
    for (int link = 0; link < countOf(m_plan.links); ++link)
        if (isOfHost(link))
            marks[leafOf(link)] = scrambled(leafOf(link));
    for (std::size_t known = 0;;) {
        stopIfCancelled();
        std::unordered_map<std::uint64_t, int> numbers;
        for (const int device : m_switches)
            m_classes[device] = numbers.try_emplace(marks[device], countOf(numbers)).first->second;
        if (std::exchange(known, numbers.size()) == numbers.size()) {
            m_bundles.resize(known);
            return;
        }
        for (const int device : m_switches) {
            marks[device] = scrambled(~static_cast<std::uint64_t>(m_classes[device]));
            forEachTrunk(device, [&](std::span<const Hop> hops, double capacity) {
                marks[device] +=
                    scrambled(scrambled(m_classes[hops.front().to]) ^ std::bit_cast<std::uint64_t>(capacity));
            });
        }
    }
}

void TrafficNetwork::findBundles()
{
    std::vector<int> sizes(m_bundles.size());
    for (const int device : m_switches)
        ++sizes[m_classes[device]];
    m_bundleOf.assign(arcCount(), noIndex);
    std::vector<std::map<std::pair<int, double>, int>> places(m_bundles.size());
    for (const int device : m_switches) {
        const int own = m_classes[device];
        forEachTrunk(device, [&](std::span<const Hop> hops, double capacity) {
            const int to = m_classes[hops.front().to];
            const auto [place, isNew] = places[own].try_emplace({to, capacity}, countOf(m_bundles[own]));
            if (isNew) {
                m_bundles[own].push_back({to, capacity, 0, countOf(m_capacities)});
                m_capacities.push_back(0);
            }
            Bundle& bundle = m_bundles[own][place->second];
            bundle.trunksEach += 1.0 / sizes[own];
            m_capacities[bundle.resource] += capacity;
            for (const Hop& hop : hops)
                m_bundleOf[hop.arc] = bundle.resource;
        });
    }
}

void TrafficNetwork::spreadOverArcs(std::vector<double>& amounts) const
{
    for (int arc = 0; arc < arcCount(); ++arc)
        if (const int bundle = m_bundleOf[arc]; bundle != noIndex)
            amounts[arc] += amounts[bundle] * m_capacities[arc] / m_capacities[bundle];
    amounts.resize(arcCount());
}

} // namespace spinewright
