#include "core/analysis/fabric/fabric_analysis.h"

#include "core/analysis/fabric/like_switches.h"
#include "core/analysis/fabric/max_flow.h"
#include "core/analysis/fabric/reach.h"
#include "core/base/background.h"

#include <ranges>

namespace spinewright {
namespace {

TierLinks& tierFor(FabricAnalysis& analysis, const Plan& plan, const Link& link)
{
    const Role lower = plan.devices[link.lower.device].role;
    const Role upper = plan.devices[link.upper.device].role;
    if (lower == Role::Node)
        return analysis.nodeLeaf;
    if (!isSwitch(lower) || plan.design.connections[link.connection].management)
        return analysis.otherLeaf;
    if (lower == upper)
        return analysis.sideways;
    return lower == Role::Leaf ? analysis.leafSpine : analysis.spineCore;
}

/// The worst ratio among the parts that the switches up to a tier form: single leaves, or pods.
std::optional<Oversubscription> worstBelow(const FabricGraph& graph, Role top)
{
    const std::vector<int> part = top == Role::Leaf ? indices(countOf(graph.switches)) : graph.components(tierOf(top));
    std::vector<Capacity> down(part.size());
    std::vector<Capacity> up(part.size());
    graph.forEachHostClass([&](const FabricGraph::HostClass& hosts) {
        for (const auto& [leaf, capacity] : hosts.attachments)
            down[part[leaf]] += capacity * countOf(hosts.hosts);
    });
    for (const FabricGraph::Trunk& trunk : graph.trunks)
        if (graph.tiers[trunk.lower] <= tierOf(top) && graph.tiers[trunk.upper] > tierOf(top))
            up[part[trunk.lower]] += trunk.capacity;

    Oversubscription worst;
    for (int vertex = 0; vertex < countOf(part); ++vertex) {
        worst.withoutUplinks += down[vertex] > 0 && up[vertex] == 0 ? 1 : 0;
        if (down[vertex] == 0 || up[vertex] == 0)
            continue;
        const double ratio = toGbps(down[vertex]) / toGbps(up[vertex]);
        if (exceeds(ratio, 1))
            worst.above.push_back(graph.switches[vertex]);
        if (worst.of == 0 || exceeds(ratio, worst.ratio()))
            std::tie(worst.down, worst.up, worst.device, worst.worst) =
                std::tuple(toGbps(down[vertex]), toGbps(up[vertex]), graph.switches[vertex], 0);
        if (!exceeds(worst.ratio(), ratio))
            ++worst.worst;
        ++worst.of;
    }
    return worst.of > 0 ? std::optional(worst) : std::nullopt;
}

/// Compute nodes are held to what their NICs could do; elsewhere, to what is wired.
Gbps fullBisection(const Plan& plan, const FabricGraph& graph, FabricRole role)
{
    std::vector<Gbps> bandwidths;
    for (const FabricGraph::HostClass& hosts : graph.nodes) {
        for (const int node : hosts.hosts) {
            const PortBank* bank = role == FabricRole::Compute ? hostBank(*plan.devices[node].part, role) : nullptr;
            const Gbps fitted = bank && bank->portNames.empty() ? bank->modes.front().gbps * nicCount(*bank) : Gbps();
            bandwidths.push_back(std::max(fitted, toGbps(hosts.capacity())));
        }
    }
    std::ranges::sort(bandwidths);
    return std::accumulate(bandwidths.begin(), bandwidths.begin() + (countOf(bandwidths) / 2), Gbps());
}

std::optional<StorageThroughput> storageThroughput(const Plan& plan, const FabricGraph& graph)
{
    if (graph.storage.empty() || graph.nodes.empty())
        return std::nullopt;
    StorageThroughput throughput{storageFlow(graph)};
    for (const FabricGraph::HostClass& hosts : graph.storage) {
        for (const int appliance : hosts.hosts) {
            const StorageFigures figures = plan.devices[appliance].part->storage.value_or(StorageFigures{});
            throughput.read.add(figures.read);
            throughput.write.add(figures.write);
        }
    }
    return throughput;
}

std::array<int, 3> sparePorts(const Plan& plan, const LinkRuns& links, const FabricGraph& graph)
{
    std::vector<double> cagesUsed(plan.devices.size());
    std::vector<int> ways(plan.devices.size());
    for (const Link& link : std::views::join(links)) {
        for (const LinkEnd& end : {link.lower, link.upper}) {
            cagesUsed[end.device] += 1.0 / end.port.ways;
            ways[end.device] = end.port.ways;
        }
    }
    std::array<int, 3> spare{};
    for (int vertex = 0; vertex < countOf(graph.switches); ++vertex) {
        const int id = graph.switches[vertex];
        double ports = -cagesUsed[id] * ways[id];
        for (const PortBank& bank : plan.devices[id].part->ports)
            if (bank.roles.empty())
                ports += ways[id] > 0 ? bank.cages * ways[id] : nicCount(bank);
        if (plan.devices[id].state == DeviceState::Working)
            spare.at(graph.tiers[vertex] - 1) += static_cast<int>(ports + 1e-6);
    }
    return spare;
}

} // namespace

Bottleneck bottleneckOf(const FabricGraph& graph, const Bisection& bisection)
{
    if (bisection.cut.value == 0)
        return Bottleneck::NoPath;
    const auto isOnSide = [&](int vertex) {
        return std::ranges::binary_search(bisection.sideSwitches, graph.switches[vertex]);
    };
    // A cut that takes any switch link is smaller than the nodes' own links, so those are not what limits it.
    std::array<Gbps, 3> cut{};
    for (const FabricGraph::Trunk& trunk : graph.trunks)
        if (isOnSide(trunk.lower) != isOnSide(trunk.upper))
            cut.at(std::min(graph.tiers[trunk.lower], 2)) += toGbps(trunk.capacity);
    return static_cast<Bottleneck>(std::ranges::max_element(cut) - cut.begin());
}

FabricAnalysis analyseFabric(const Plan& plan, int fabric, const LinkRuns& links)
{
    if (plan.design.fabrics[fabric].reserved)
        return {};
    const FabricGraph graph = buildFabricGraph(plan, fabric, links);
    const FabricRole role = plan.design.fabrics[fabric].role;
    auto bisection = inBackground(graph.trunks.size(),
                                  [&] { return role == FabricRole::Storage ? std::nullopt : findBisection(graph); });
    const auto switchesOf = [&](Role tier) {
        return static_cast<int>(std::ranges::count_if(graph.switches, [&](int id) {
            return plan.devices[id].role == tier && plan.devices[id].state == DeviceState::Working;
        }));
    };
    FabricAnalysis analysis{.leaves = switchesOf(Role::Leaf),
                            .spines = switchesOf(Role::Spine),
                            .cores = switchesOf(Role::Core),
                            .nodes = graph.nodeCount()};
    // A connection joins two groups, so its links are of one tier.
    std::vector<TierLinks*> tiers(plan.design.connections.size());
    for (const Link& link : std::views::join(links)) {
        TierLinks*& tier = tiers[link.connection];
        if (!tier)
            tier = &tierFor(analysis, plan, link);
        ++tier->count;
        tier->capacity += link.gbps;
    }
    analysis.worstLeaf = worstBelow(graph, Role::Leaf);
    analysis.worstPod = worstBelow(graph, Role::Spine);
    analysis.strandedHosts = strandedHosts(graph);
    if (role != FabricRole::OutOfBand)
        analysis.storage = storageThroughput(plan, graph);
    if (role != FabricRole::Storage)
        analysis.fullBisection = fullBisection(plan, graph, role);
    if (role == FabricRole::Compute)
        analysis.betweenRails = flowBetweenRails(plan, links, graph);
    if (role != FabricRole::OutOfBand)
        analysis.soleSwitches = soleSwitches(graph);
    for (const FabricGraph::HostClass& hosts : graph.nodes)
        for (const int node : hosts.hosts)
            analysis.accelerators += plan.devices[node].part->acceleratorCount();
    const FabricGraph fewer = withTwinTopsJoined(graph);
    analysis.worstHops = worstHopCount(fewer);
    if (analysis.betweenRails && analysis.worstHops)
        analysis.worstHops = std::max(*analysis.worstHops, worstHopsBetweenLeaves(fewer));
    analysis.sparePorts = sparePorts(plan, links, graph);
    analysis.bisection = bisection.get();
    if (analysis.bisection)
        analysis.bottleneck = bottleneckOf(graph, *analysis.bisection);
    return analysis;
}

} // namespace spinewright
