#include "core/analysis/traffic/loads.h"

#include "core/analysis/traffic/paths_to_leaf.h"
#include "core/base/cancellation.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace spinewright {

namespace {

double flowsIn(const Exchange& exchange)
{
    return static_cast<double>(exchange.senders.size()) * static_cast<double>(exchange.receivers.size());
}

void listFlows(const Exchange& exchange, std::vector<Flow>& flows)
{
    for (const Exchange::Member& sender : exchange.senders)
        for (const Exchange::Member& receiver : exchange.receivers)
            if (sender.domain != receiver.domain)
                flows.push_back({sender.link, receiver.link, sender.weight * receiver.weight});
}

/// Spreads traffic as adaptive routing does, leaf by leaf and without listing an exchange's flows.
class FluidLoader {
public:
    FluidLoader(const TrafficNetwork& network, Loads& loads) : m_network(network), m_loads(loads) {}

    void add(const Flow& flow)
    {
        if (flow.from == noIndex || flow.to == noIndex) {
            ++m_loads.pathless;
            return;
        }
        m_loads.amounts[upArc(flow.from)] += flow.amount;
        m_loads.amounts[downArc(flow.to)] += flow.amount;
        m_byLeaf[m_network.leafOf(flow.to)].single.push_back({m_network.leafOf(flow.from), flow.amount, 1});
    }

    void add(const Exchange& exchange)
    {
        const Side senders = sideOf(exchange.senders);
        const Side receivers = sideOf(exchange.receivers);
        loadOwnLinks(exchange.senders, receivers, upArc);
        loadOwnLinks(exchange.receivers, senders, downArc);
        m_loads.pathless += flowsIn(exchange) - (senders.all.flows * receivers.all.flows);
        m_senders.push_back(senders.byLeaf);
        for (const Source& leaf : receivers.byLeaf)
            m_byLeaf[leaf.leaf].shared.emplace_back(countOf(m_senders) - 1, leaf);
        // What stays in its domain is taken out again.
        for (const auto& [domain, sources] : senders.byDomain)
            if (const auto same = receivers.byDomain.find(domain); same != receivers.byDomain.end())
                for (const Source& to : same->second)
                    for (const Source& from : sources)
                        m_byLeaf[to.leaf].single.push_back(
                            {from.leaf, -from.amount * to.amount, -from.flows * to.flows});
    }

    void spread()
    {
        PathsToLeaf paths(m_network);
        std::vector<Source> sums(m_network.plan().devices.size());
        std::vector<int> sources;
        const auto gather = [&](const Source& source, const Source& times) {
            Source& sum = sums[source.leaf];
            if (std::exchange(sum.leaf, source.leaf) == noIndex)
                sources.push_back(source.leaf);
            sum.amount += source.amount * times.amount;
            sum.flows += source.flows * times.flows;
        };
        for (const auto& [leaf, arrivals] : m_byLeaf) {
            paths.aimAt(leaf);
            for (const Source& source : arrivals.single)
                gather(source, {leaf, 1, 1});
            for (const auto& [exchange, receivers] : arrivals.shared)
                for (const Source& source : m_senders[exchange])
                    gather(source, receivers);
            for (const int source : std::exchange(sources, {})) {
                const Source sum = std::exchange(sums[source], {});
                if (!paths.isReachedFrom(source))
                    m_loads.pathless += sum.flows;
                else if (sum.flows > 0)
                    paths.feed(source, sum.amount);
            }
            paths.spread([&](int resource, double amount) { m_loads.amounts[resource] += amount; });
        }
    }

private:
    struct Source {
        int leaf = noIndex;
        double amount = 0;
        double flows = 0;
    };
    struct Side {
        Source all;
        std::vector<Source> byLeaf;
        std::map<int, std::vector<Source>> byDomain;
    };
    struct Arrivals {
        std::vector<Source> single;
        std::vector<std::pair<int, Source>> shared; ///< Exchanges, each with its receivers on this leaf.
    };

    Side sideOf(const std::vector<Exchange::Member>& members) const
    {
        stopIfCancelled();
        Side side;
        std::map<int, Source> leaves;
        for (const Exchange::Member& member : members) {
            if (member.link == noIndex)
                continue;
            const int leaf = m_network.leafOf(member.link);
            side.byDomain[member.domain].push_back({leaf, member.weight, 1});
            for (Source* sum : {&side.all, &leaves[leaf]})
                *sum = {leaf, sum->amount + member.weight, sum->flows + 1};
        }
        for (const auto& [leaf, sum] : leaves)
            side.byLeaf.push_back(sum);
        return side;
    }

    void loadOwnLinks(const std::vector<Exchange::Member>& members, const Side& others, int (*arcOf)(int))
    {
        for (const Exchange::Member& member : members) {
            double beyond = others.all.amount;
            if (const auto same = others.byDomain.find(member.domain); same != others.byDomain.end())
                for (const Source& own : same->second)
                    beyond -= own.amount;
            if (member.link != noIndex)
                m_loads.amounts[arcOf(member.link)] += member.weight * beyond;
        }
    }

    const TrafficNetwork& m_network;
    Loads& m_loads;
    std::vector<std::vector<Source>> m_senders; ///< By exchange.
    std::map<int, Arrivals> m_byLeaf;
};

void addHashed(const TrafficNetwork& network, const std::vector<Flow>& flows, const RoutingChoice& choice, Loads& loads)
{
    const Routes routes = routesOf(network, flows, choice);
    for (int route = 0; route < countOf(routes.ranges); ++route) {
        loads.pathless += routes.of(route).empty() && route % routes.perFlow == 0 ? 1 : 0;
        for (const Routes::Step& step : routes.of(route))
            loads.amounts[step.resource] += flows[route / routes.perFlow].amount / routes.perFlow;
    }
}

} // namespace

double Loads::seconds(const TrafficNetwork& network) const
{
    double longest = 0;
    for (int arc = 0; arc < countOf(amounts); ++arc)
        longest = std::max(longest, amounts[arc] / network.capacities()[arc]);
    return longest * 8 / 1e9;
}

Loads loadsOf(const TrafficNetwork& network, const Traffic& traffic, const RoutingChoice& choice)
{
    constexpr double mostHashed = 1.2e6;
    const bool hashes = choice.routing == Routing::Ecmp;
    double routes = 0;
    double senders = 0;
    for (const Exchange& exchange : traffic.exchanges) {
        routes += flowsIn(exchange) * choice.queuePairs;
        senders += countOf(exchange.senders);
    }
    Loads loads{.amounts = std::vector<double>(network.capacities().size()),
                .isStatistical = hashes && routes > mostHashed};
    std::vector<Flow> hashed = hashes ? traffic.flows : std::vector<Flow>();
    FluidLoader fluid(network, loads);
    for (const Flow& flow : hashes ? std::span<const Flow>() : traffic.flows)
        fluid.add(flow);
    for (const Exchange& exchange : traffic.exchanges) {
        if (hashes && !loads.isStatistical)
            listFlows(exchange, hashed);
        else
            fluid.add(exchange);
    }
    fluid.spread();
    if (loads.isStatistical) {
        // Of L links with m flows each on average, the fullest has about m + √(2 m ln L) + (ln L) ÷ 3, by Bernstein's
        // bound.
        const double excess = std::log(network.arcCount()) * senders / routes;
        for (double& amount : std::span(loads.amounts).subspan(network.arcCount()))
            amount *= 1 + std::sqrt(2 * excess) + (excess / 3);
    }
    addHashed(network, hashed, choice, loads);
    network.spreadOverArcs(loads.amounts);
    return loads;
}

} // namespace spinewright
