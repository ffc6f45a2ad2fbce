#include "core/studies/losses.h"

#include "core/analysis/fabric/max_flow.h"
#include "core/analysis/fabric/rails.h"
#include "core/analysis/fabric/reach.h"
#include "core/base/cancellation.h"
#include "core/model/structure.h"

#include <fmt/format.h>

#include <set>

namespace spinewright {
namespace {

/// For each node, what it gets to the top of the fabric when every link below each switch is busy.
std::map<int, double> sharesOf(const FabricGraph& graph, const std::vector<bool>& hasUplinks)
{
    std::vector<double> below(graph.switches.size());
    graph.forEachHostClass([&](const FabricGraph::HostClass& hosts) {
        for (const auto& [leaf, capacity] : hosts.attachments)
            below[leaf] += static_cast<double>(capacity) * countOf(hosts.hosts);
    });
    const auto isUplink = [&](const FabricGraph::Trunk& trunk) {
        return graph.tiers[trunk.upper] > graph.tiers[trunk.lower];
    };
    const std::vector<FabricGraph::Trunk> trunks = graph.trunks();
    for (const FabricGraph::Trunk& trunk : trunks)
        if (isUplink(trunk))
            below[trunk.upper] += static_cast<double>(trunk.capacity);

    std::vector<double> passed(graph.switches.size());
    for (int tier = tierOf(Role::Core); tier >= tierOf(Role::Leaf); --tier) {
        for (const FabricGraph::Trunk& trunk : trunks)
            if (isUplink(trunk) && graph.tiers[trunk.lower] == tier)
                passed[trunk.lower] += static_cast<double>(trunk.capacity) * passed[trunk.upper];
        for (int vertex = 0; vertex < countOf(passed); ++vertex)
            if (graph.tiers[vertex] == tier)
                passed[vertex] = hasUplinks[vertex] ? std::min(1.0, passed[vertex] / std::max(1.0, below[vertex])) : 1;
    }
    std::map<int, double> shares;
    for (const FabricGraph::HostClass& hosts : graph.nodes) {
        double share = 0;
        for (const auto& [leaf, capacity] : hosts.attachments)
            share += static_cast<double>(capacity) * passed[leaf];
        for (const int node : hosts.hosts)
            shares[node] = share;
    }
    return shares;
}

/// Gives switches one colour if their links, and their neighbours' links and so on, look the same.
std::vector<int> kindsOfSwitch(const FabricGraph& graph)
{
    using Signature = std::vector<std::tuple<int, Capacity, int>>;
    std::vector<int> colours = graph.tiers;
    const std::vector<FabricGraph::Trunk> trunks = graph.trunks();
    constexpr int rounds = 4;
    for (int round = 0; round < rounds; ++round) {
        std::vector<Signature> signatures(colours.size());
        for (const FabricGraph::Trunk& trunk : trunks) {
            signatures[trunk.lower].emplace_back(colours[trunk.upper], trunk.capacity, 0);
            signatures[trunk.upper].emplace_back(colours[trunk.lower], trunk.capacity, 0);
        }
        graph.forEachHostClass([&](const FabricGraph::HostClass& hosts) {
            for (const auto& [leaf, capacity] : hosts.attachments)
                signatures[leaf].emplace_back(-countOf(hosts.attachments), capacity, countOf(hosts.hosts));
        });
        std::map<std::pair<int, Signature>, int> known;
        for (int vertex = 0; vertex < countOf(colours); ++vertex) {
            std::ranges::sort(signatures[vertex]);
            colours[vertex] =
                known.try_emplace({colours[vertex], std::move(signatures[vertex])}, countOf(known)).first->second;
        }
    }
    return colours;
}

class LossSearch {
public:
    LossSearch(const Plan& plan, int fabric)
        : m_plan(plan), m_fabric(fabric), m_links(linksByFabric(plan)[fabric]),
          m_graph(buildFabricGraph(plan, fabric, m_links)), m_before(bandwidthOf(m_graph).first)
    {
    }

    void addTo(std::vector<WorstLoss>& losses, const std::vector<Role>& tiers) const
    {
        const std::vector<int> kinds = kindsOfSwitch(m_graph);
        for (const Role role : tiers) {
            WorstLoss worst{m_fabric, std::string(nameOf(role))};
            worst.of = static_cast<int>(std::ranges::count(m_graph.tiers, tierOf(role)));
            std::set<int> kindsTried;
            for (int vertex = 0; vertex < countOf(kinds); ++vertex)
                if (m_graph.tiers[vertex] == tierOf(role) &&
                    (kindsTried.insert(kinds[vertex]).second || worst.of <= tryAllUpTo))
                    consider(worst, m_plan.devices[m_graph.switches[vertex]].name, {vertex});
            if (worst.of > 0)
                losses.push_back(std::move(worst));
        }
        const Fabric& fabric = m_plan.design.fabrics[m_fabric];
        if (fabric.planes == 1)
            return;
        WorstLoss& worst = losses.emplace_back(WorstLoss{.fabric = m_fabric, .kind = "plane", .of = fabric.planes});
        for (int plane = 0; plane < fabric.planes; ++plane) {
            std::vector<int> lost = indices(countOf(kinds));
            std::erase_if(lost,
                          [&](int vertex) { return m_plan.planeOf(m_graph.switches[vertex], fabric.planes) != plane; });
            consider(worst, planeName(fabric, plane), lost);
        }
    }

    /// Of the racks that hold any of the fabric's switches. Those that hold switches of the same kinds are alike.
    void addRacksTo(std::vector<WorstLoss>& losses) const
    {
        const std::vector<int> kinds = kindsOfSwitch(m_graph);
        std::map<int, std::vector<int>> byRack;
        for (int vertex = 0; vertex < countOf(kinds); ++vertex)
            byRack[m_plan.devices[m_graph.switches[vertex]].rack].push_back(vertex);
        WorstLoss worst{.fabric = m_fabric, .kind = "rack", .of = countOf(byRack)};
        std::set<std::multiset<int>> contentsTried;
        for (const auto& [rack, vertices] : byRack) {
            std::multiset<int> contents;
            for (const int vertex : vertices)
                contents.insert(kinds[vertex]);
            if (contentsTried.insert(contents).second || worst.of <= tryAllUpTo)
                consider(worst, m_plan.racks[rack].name, vertices);
        }
        if (worst.of > 0)
            losses.push_back(std::move(worst));
    }

private:
    static constexpr int tryAllUpTo = 64;

    /// The figure and its proven lower bound.
    std::pair<Gbps, Gbps> bandwidthOf(const FabricGraph& graph) const
    {
        if (m_plan.design.fabrics[m_fabric].role == FabricRole::Storage) {
            const Gbps flow = storageFlow(graph);
            return {flow, flow};
        }
        const Bisection bisection = findBisection(graph).value_or(Bisection{});
        return {bisection.cut, bisection.lower};
    }

    void consider(WorstLoss& worst, const std::string& subject, const std::vector<int>& lost) const
    {
        stopIfCancelled();
        const FabricGraph rest = m_graph.without(lost);
        const auto [after, lower] = bandwidthOf(rest);
        NodeImpact impact = impactBetween(m_graph, rest);
        const std::optional<RailFlow> rails = m_plan.design.fabrics[m_fabric].role == FabricRole::Compute
                                                  ? flowBetweenRails(m_plan, m_links, rest, lost)
                                                  : std::nullopt;
        WorstLoss loss{
            m_fabric, worst.kind, subject, ++worst.tried,     worst.of,
            m_before, after,      lower,   std::move(impact), rails ? std::optional(rails->carried) : std::nullopt};
        const auto harm = [](const WorstLoss& each) {
            return std::tuple(each.impact.cutOff.size(), -each.after.value, -each.betweenRails.value_or(Gbps()).value,
                              each.impact.degraded.size());
        };
        if (loss.tried == 1 || harm(loss) > harm(worst))
            worst = std::move(loss);
    }

    const Plan& m_plan;
    int m_fabric;
    LinkRuns m_links;
    FabricGraph m_graph;
    Gbps m_before;
};

} // namespace

NodeImpact impactBetween(const FabricGraph& before, const FabricGraph& after)
{
    NodeImpact impact;
    std::ranges::set_difference(cutOffNodes(after), cutOffNodes(before), std::back_inserter(impact.cutOff));
    std::vector<bool> hasUplinks(before.switches.size());
    for (const FabricGraph::Trunk& trunk : before.trunks())
        if (before.tiers[trunk.upper] > before.tiers[trunk.lower])
            hasUplinks[trunk.lower] = true;
    const std::map<int, double> healthy = sharesOf(before, hasUplinks);
    for (const auto& [node, share] : sharesOf(after, hasUplinks))
        if (exceeds(healthy.at(node), share) && !std::ranges::binary_search(impact.cutOff, node))
            impact.degraded.push_back(node);
    return impact;
}

std::vector<WorstLoss> worstSingleLosses(const Plan& plan)
{
    std::vector<WorstLoss> losses;
    for (int fabric = 0; fabric < countOf(plan.design.fabrics); ++fabric) {
        reportProgress(fabric, plan.design.fabrics.size());
        if (plan.design.fabrics[fabric].role == FabricRole::OutOfBand || plan.design.fabrics[fabric].reserved)
            continue;
        const LossSearch search(plan, fabric);
        search.addTo(losses, {Role::Leaf, Role::Spine, Role::Core});
        search.addRacksTo(losses);
    }
    return losses;
}

std::vector<WorstLoss> worstLossesIn(const Plan& plan, int fabric, const std::vector<Role>& tiers)
{
    std::vector<WorstLoss> losses;
    LossSearch(plan, fabric).addTo(losses, tiers);
    return losses;
}

std::string planeName(const Fabric& fabric, int plane)
{
    return fmt::format("{}:plane{}", fabric.name, plane + 1);
}

} // namespace spinewright
