#include "core/analysis/traffic/routes.h"

#include "core/analysis/traffic/paths_to_leaf.h"
#include "core/base/cancellation.h"
#include "core/base/strings.h"
#include "core/model/structure.h"

#include <algorithm>
#include <numeric>
#include <queue>

namespace spinewright {

namespace {

class RouteFinder {
public:
    RouteFinder(const TrafficNetwork& network, const RoutingChoice& choice)
        : m_network(network), m_choice(choice), m_paths(network)
    {
    }

    Routes run(std::span<const Flow> flows)
    {
        m_routes.perFlow = m_choice.routing == Routing::Ecmp ? m_choice.queuePairs : 1;
        m_routes.ranges.resize(flows.size() * m_routes.perFlow);
        std::vector<std::array<int, 3>> order;
        for (int id = 0; id < countOf(flows); ++id)
            if (flows[id].from != noIndex && flows[id].to != noIndex)
                order.push_back({m_network.leafOf(flows[id].to), m_network.leafOf(flows[id].from), id});
        std::ranges::sort(order);
        int aim = noIndex;
        int source = noIndex;
        for (const auto& [to, from, id] : order) {
            if (std::exchange(aim, to) != to) {
                m_paths.aimAt(to);
                source = noIndex;
            }
            if (!m_paths.isReachedFrom(from))
                continue;
            if (m_choice.routing == Routing::Adaptive && std::exchange(source, from) != from)
                spreadFrom(from);
            for (int pair = 0; pair < m_routes.perFlow; ++pair)
                add(flows[id], (id * m_routes.perFlow) + pair);
        }
        return std::move(m_routes);
    }

private:
    void spreadFrom(int leaf)
    {
        m_spread.clear();
        m_paths.feed(leaf, 1);
        m_paths.spread([&](int resource, double share) { m_spread.push_back({resource, static_cast<float>(share)}); });
    }

    void add(const Flow& flow, int route)
    {
        std::vector<Routes::Step>& steps = m_routes.steps;
        const std::size_t first = steps.size();
        steps.push_back({upArc(flow.from)});
        steps.insert(steps.end(), m_spread.begin(), m_spread.end());
        const std::uint64_t hash = scrambled(scrambled(m_choice.seed) + route);
        for (int at = m_network.leafOf(flow.from);
             m_choice.routing == Routing::Ecmp && at != m_network.leafOf(flow.to);) {
            const TrafficNetwork::Hop hop = m_paths.hashedHop(at, hash);
            steps.push_back({hop.arc});
            at = hop.to;
        }
        steps.push_back({downArc(flow.to)});
        m_routes.ranges[route] = {first, steps.size()};
    }

    const TrafficNetwork& m_network;
    const RoutingChoice& m_choice;
    PathsToLeaf m_paths;
    std::vector<Routes::Step> m_spread; ///< Between the two leaves in hand.
    Routes m_routes;
};

} // namespace

Routing routingOf(const Design& design, const Fabric& fabric)
{
    const std::string said = lowerCased(fabric.loadBalancing);
    const auto mentions = [&](std::string_view word) { return said.find(word) != std::string::npos; };
    const Transport transport = transportOf(design, fabric);
    const bool spreads =
        said.empty() ? transport == Transport::InfiniBand || transport == Transport::UltraEthernet
                     : std::ranges::any_of(nameList("adaptive", "spray", "dlb", "flowlet", "dynamic"), mentions);
    return spreads ? Routing::Adaptive : Routing::Ecmp;
}

Routes routesOf(const TrafficNetwork& network, std::span<const Flow> flows, const RoutingChoice& choice)
{
    return RouteFinder(network, choice).run(flows);
}

// All rates rise together. When a resource fills, those that cross it stay at that level.
std::vector<double> fairRates(const Routes& routes, const std::vector<double>& capacities)
{
    std::vector<double> room = capacities;
    std::vector<double> rising(capacities.size());
    std::vector<std::size_t> first(capacities.size() + 1);
    for (const Routes::Step& step : routes.steps) {
        rising[step.resource] += step.share;
        ++first[step.resource];
    }
    std::partial_sum(first.begin(), first.end(), first.begin());
    std::vector<int> users(routes.steps.size());
    for (int route = 0; route < countOf(routes.ranges); ++route)
        for (const Routes::Step& step : routes.of(route))
            users[--first[step.resource]] = route;

    // A resource's level only ever rises, so an entry that is out of date is put back when its turn comes.
    using Entry = std::pair<double, int>;
    std::vector<Entry> entries;
    std::vector<int> left(capacities.size());
    for (int resource = 0; resource < countOf(capacities); ++resource) {
        left[resource] = static_cast<int>(first[resource + 1] - first[resource]);
        if (left[resource] > 0)
            entries.emplace_back(room[resource] / rising[resource], resource);
    }
    std::priority_queue levels(std::greater<>(), std::move(entries));
    std::vector<double> rates(routes.ranges.size());
    auto stillRising =
        std::ranges::count_if(routes.ranges, [](const auto& range) { return range.first != range.second; });
    while (!levels.empty() && stillRising > 0) {
        stopIfCancelled();
        const auto [level, resource] = levels.top();
        levels.pop();
        if (left[resource] == 0 || rising[resource] <= 0)
            continue;
        if (const double now = room[resource] / rising[resource]; now > level) {
            levels.emplace(now, resource);
            continue;
        }
        for (const int route : std::span(users).subspan(first[resource], first[resource + 1] - first[resource])) {
            if (rates[route] > 0)
                continue;
            rates[route] = level;
            --stillRising;
            for (const Routes::Step& step : routes.of(route)) {
                room[step.resource] -= level * step.share;
                rising[step.resource] -= step.share;
                --left[step.resource];
            }
        }
    }
    return rates;
}

} // namespace spinewright
