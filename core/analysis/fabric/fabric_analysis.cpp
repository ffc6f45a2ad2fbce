#include "core/analysis/fabric/fabric_analysis.h"

#include "core/analysis/fabric/max_flow.h"
#include "core/analysis/fabric/reach.h"
#include "core/base/cancellation.h"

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
    for (const FabricGraph::Mesh& mesh : graph.meshes) {
        Capacity leaving = 0;
        for (const auto& [upper, capacity] : mesh.uplinks)
            leaving += graph.tiers[upper] > tierOf(top) ? capacity : 0;
        for (const int lower : mesh.lowers)
            up[part[lower]] += graph.tiers[lower] <= tierOf(top) ? leaving : 0;
    }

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

/// Calls `visit` with the index of each group that has hosts in the class, and with how many it has.
template <class Visit>
void forEachGroupIn(const Plan& plan, const FabricGraph::HostClass& hosts, const Visit& visit)
{
    for (auto first = hosts.hosts.begin(); first != hosts.hosts.end();) {
        const int group = plan.devices[*first].group;
        const auto last = std::lower_bound(first, hosts.hosts.end(), plan.groups[group].devices.end);
        visit(group, static_cast<int>(last - std::exchange(first, last)));
    }
}

/// Compute nodes are held to what their NICs could do; elsewhere, to what is wired.
Gbps fullBisection(const Plan& plan, const FabricGraph& graph, FabricRole role)
{
    std::vector<Gbps> fitted(plan.groups.size());
    for (int group = 0; role == FabricRole::Compute && group < countOf(fitted); ++group)
        if (const PortBank* bank = hostBank(plan.design.partOf(plan.design.groups[group]), role);
            bank && bank->portNames.empty())
            fitted[group] = bank->modes.front().gbps * nicCount(*bank);
    std::map<Gbps, int> nodesWith;
    for (const FabricGraph::HostClass& hosts : graph.nodes)
        forEachGroupIn(plan, hosts, [&](int group, int count) {
            nodesWith[std::max(fitted[group], toGbps(hosts.capacity()))] += count;
        });
    Gbps weakerHalf;
    int left = graph.nodeCount() / 2;
    for (const auto& [bandwidth, nodes] : nodesWith) {
        weakerHalf += bandwidth * std::min(left, nodes);
        left -= std::min(left, nodes);
    }
    return weakerHalf;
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
    // In parts of a cage that every number of ports divides.
    constexpr int wholeCage = 840;
    struct Use {
        int taken = 0;
        int ways = 0;
    };
    std::vector<Use> uses(plan.equipmentCount());
    for (const std::span<const Link> run : links) {
        const Use below{wholeCage / run.front().lower.port.ways, run.front().lower.port.ways};
        const Use above{wholeCage / run.front().upper.port.ways, run.front().upper.port.ways};
        for (const Link& link : run) {
            uses[link.lower.device].taken += below.taken;
            uses[link.lower.device].ways = below.ways;
            uses[link.upper.device].taken += above.taken;
            uses[link.upper.device].ways = above.ways;
        }
    }
    std::array<int, 3> spare{};
    for (int vertex = 0; vertex < countOf(graph.switches); ++vertex) {
        const int id = graph.switches[vertex];
        const auto [taken, ways] = uses[id];
        double ports = -1.0 * taken * ways / wholeCage;
        for (const PortBank& bank : plan.devices[id].part->ports)
            if (bank.roles.empty())
                ports += ways > 0 ? bank.cages * ways : nicCount(bank);
        if (plan.devices[id].state == DeviceState::Working)
            spare.at(graph.tiers[vertex] - 1) += static_cast<int>(ports + 1e-6);
    }
    return spare;
}

FabricAnalysis analyseFabric(const Plan& plan, int fabric, const LinkRuns& links)
{
    if (plan.design.fabrics[fabric].reserved)
        return {};
    const FabricGraph graph = buildFabricGraph(plan, fabric, links);
    const FabricRole role = plan.design.fabrics[fabric].role;

    const auto switchesOf = [&](Role tier) {
        return static_cast<int>(std::ranges::count_if(graph.switches, [&](int id) {
            return plan.devices[id].role == tier && plan.devices[id].state == DeviceState::Working;
        }));
    };
    FabricAnalysis analysis{.leaves = switchesOf(Role::Leaf),
                            .spines = switchesOf(Role::Spine),
                            .cores = switchesOf(Role::Core),
                            .nodes = graph.nodeCount()};
    for (const std::span<const Link> run : links) {
        TierLinks& tier = tierFor(analysis, plan, run.front());
        tier.count += countOf(run);
        tier.capacity += run.front().gbps * countOf(run);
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
        forEachGroupIn(plan, hosts, [&](int group, int count) {
            analysis.accelerators += count * plan.design.partOf(plan.design.groups[group]).acceleratorCount();
        });
    analysis.worstHops = worstHopCount(graph);
    if (analysis.betweenRails && analysis.worstHops)
        analysis.worstHops = std::max(*analysis.worstHops, worstHopsBetweenLeaves(graph));
    analysis.sparePorts = sparePorts(plan, links, graph);
    if (role != FabricRole::Storage)
        analysis.bisection = findBisection(graph);
    if (analysis.bisection)
        analysis.bottleneck = bottleneckOf(graph, *analysis.bisection);
    return analysis;
}

} // namespace

Bottleneck bottleneckOf(const FabricGraph& graph, const Bisection& bisection)
{
    if (bisection.cut.value == 0)
        return Bottleneck::NoPath;
    std::vector<int> sideOf(graph.switches.size());
    std::ranges::transform(graph.switches, sideOf.begin(), [&](int device) {
        return std::ranges::binary_search(bisection.sideSwitches, device) ? 1 : 0;
    });
    // A cut that takes any switch link is smaller than the nodes' own links, so those are not what limits it.
    std::array<Capacity, 3> cut{};
    for (const FabricGraph::Mesh& mesh : graph.meshes) {
        std::array<Capacity, 2> toSide{};
        for (const auto& [upper, capacity] : mesh.uplinks)
            toSide.at(sideOf[upper]) += capacity;
        for (const int lower : mesh.lowers)
            cut.at(std::min(graph.tiers[lower], 2)) += toSide.at(1 - sideOf[lower]);
    }
    return static_cast<Bottleneck>(std::ranges::max_element(cut) - cut.begin());
}

std::vector<FabricAnalysis> analyseFabrics(const Plan& plan)
{
    const std::vector<LinkRuns> links = linksByFabric(plan);
    std::vector<FabricAnalysis> fabrics(links.size());
    for (int fabric = 0; fabric < countOf(fabrics); ++fabric) {
        stopIfCancelled();
        fabrics[fabric] = analyseFabric(plan, fabric, links[fabric]);
    }
    return fabrics;
}

} // namespace spinewright
