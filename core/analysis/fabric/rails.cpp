#include "core/analysis/fabric/rails.h"

#include "core/analysis/fabric/max_flow.h"

#include <numeric>

namespace spinewright {

namespace {

struct NodeLink {
    int node = 0;
    int order = 0; ///< Among the node's ports, by bank, rail and share.
    int leaf = 0;
    Capacity capacity = 0;
};

/// For each port of the part, by cage and slot, with its cages divided so.
std::vector<int> railOrderOf(const Part& node, std::uint8_t ways)
{
    std::vector<int> order;
    for (int cage = 0; cage < node.cageCount(); ++cage) {
        for (std::uint8_t slot = 0; slot < ways; ++slot) {
            const NicPort nic = nicOf(node, {static_cast<std::uint16_t>(cage), slot, ways});
            order.push_back((((firstCageOf(node, *nic.bank) * maxPortsPerCage) + nic.rail) * maxPortsPerCage) +
                            nic.share);
        }
    }
    return order;
}

/// Those that lead to a switch with a vertex, node by node and rail by rail.
std::vector<NodeLink> nodeLinksOf(const Plan& plan, const LinkRuns& links, const std::vector<int>& vertexOf)
{
    std::vector<NodeLink> found;
    std::map<std::pair<const Part*, int>, std::vector<int>> orders;
    const auto isOfNodes = [&](std::span<const Link> run) {
        return plan.devices[run.front().lower.device].role == Role::Node;
    };
    found.reserve(std::transform_reduce(links.begin(), links.end(), std::size_t{0}, std::plus(),
                                        [&](std::span<const Link> run) { return isOfNodes(run) ? run.size() : 0; }));
    for (const std::span<const Link> run : links) {
        if (!isOfNodes(run))
            continue;
        const Part* part = plan.devices[run.front().lower.device].part;
        const std::uint8_t ways = run.front().lower.port.ways;
        std::vector<int>& order = orders[{part, ways}];
        if (order.empty())
            order = railOrderOf(*part, ways);
        const Capacity speed = toCapacity(run.front().gbps);
        for (const Link& link : run)
            if (vertexOf[link.upper.device] != noIndex)
                found.push_back({link.lower.device, order[(link.lower.port.cage * ways) + link.lower.port.slot],
                                 vertexOf[link.upper.device], speed});
    }
    const auto portOf = [](const NodeLink& link) { return std::pair(link.node, link.order); };
    if (!std::ranges::is_sorted(found, {}, portOf))
        std::ranges::sort(found, {}, portOf);
    return found;
}

} // namespace

std::optional<RailFlow> flowBetweenRails(const Plan& plan, const LinkRuns& links, const FabricGraph& graph,
                                         const std::vector<int>& lost)
{
    std::vector<int> vertexOf(plan.equipmentCount(), noIndex);
    for (int vertex = 0; vertex < countOf(graph.switches); ++vertex)
        vertexOf[graph.switches[vertex]] = vertex;
    for (const int vertex : lost)
        vertexOf[graph.switches[vertex]] = noIndex;
    const std::vector<NodeLink> working = nodeLinksOf(plan, links, vertexOf);

    std::vector<Capacity> fed(graph.switches.size());
    std::vector<Capacity> drained(graph.switches.size());
    bool hasRails = false;
    for (auto first = working.begin(); first != working.end();) {
        const auto last =
            std::find_if(first, working.end(), [&](const NodeLink& link) { return link.node != first->node; });
        const auto middle = first + ((last - first) / 2);
        // One NIC has a link into each plane.
        hasRails = hasRails || last - first > plan.design.fabrics[links.front().front().fabric].planes;
        for (; first != last; ++first)
            (first < middle ? fed : drained)[first->leaf] += first->capacity;
    }
    if (!hasRails)
        return std::nullopt;
    return RailFlow{toGbps(SwitchFlow(graph).solve(fed, drained)),
                    toGbps(std::min(std::reduce(fed.begin(), fed.end()), std::reduce(drained.begin(), drained.end())))};
}

} // namespace spinewright
