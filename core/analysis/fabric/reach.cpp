#include "core/analysis/fabric/reach.h"

#include "core/base/cancellation.h"

#include <boost/graph/biconnected_components.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <bit>
#include <map>

namespace spinewright {
namespace {

template <class Visitor>
void forEachStranded(const FabricGraph& graph, Visitor visit)
{
    if (graph.switches.empty())
        return;
    const std::vector<int> component = graph.components();
    std::vector<int> reached;
    const auto componentsOf = [&](const FabricGraph::HostClass& hosts) -> const std::vector<int>& {
        reached.clear();
        for (const FabricGraph::Attachment& attachment : hosts.attachments)
            addOnce(reached, component[attachment.upper]);
        return reached;
    };
    std::vector<int> hostsOn(component.size());
    graph.forEachHostClass([&](const FabricGraph::HostClass& hosts) {
        for (const int part : componentsOf(hosts))
            hostsOn[part] += countOf(hosts.hosts);
    });
    const auto largest = static_cast<int>(std::ranges::max_element(hostsOn) - hostsOn.begin());
    graph.forEachHostClass([&](const FabricGraph::HostClass& hosts) {
        if (!contains(componentsOf(hosts), largest))
            visit(hosts);
    });
}

/// Switches that hold the others together.
std::vector<int> articulationPoints(const FabricGraph& graph)
{
    // An arc each way stands for an edge, as this graph is directed. It is far quicker to build than an adjacency list.
    std::vector<std::pair<unsigned, unsigned>> arcs;
    for (const FabricGraph::Mesh& mesh : graph.meshes) {
        // With the trunks of two switches at each end, a mesh holds together after any one loss that the whole would.
        for (int member = 0; member < countOf(mesh.lowers); ++member) {
            const int uplinks = member < 2 ? countOf(mesh.uplinks) : std::min(2, countOf(mesh.uplinks));
            for (int uplink = 0; uplink < uplinks; ++uplink) {
                arcs.emplace_back(mesh.lowers[member], mesh.uplinks[uplink].upper);
                arcs.emplace_back(mesh.uplinks[uplink].upper, mesh.lowers[member]);
            }
        }
    }
    const boost::compressed_sparse_row_graph<> switches(boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(),
                                                        graph.switches.size());
    std::vector<std::size_t> points;
    boost::articulation_points(switches, std::back_inserter(points));
    return {points.begin(), points.end()};
}

using Bits = std::uint64_t;

std::vector<Bits> oneHopOn(const FabricGraph& graph, const std::vector<Bits>& reached)
{
    std::vector<Bits> next = reached;
    for (const FabricGraph::Mesh& mesh : graph.meshes) {
        Bits below = 0;
        for (const int lower : mesh.lowers)
            below |= reached[lower];
        Bits above = 0;
        for (const FabricGraph::Attachment& uplink : mesh.uplinks) {
            above |= reached[uplink.upper];
            next[uplink.upper] |= below;
        }
        for (const int lower : mesh.lowers)
            next[lower] |= above;
    }
    return next;
}

/// A breadth-first search from up to 64 classes at once, a bit for each.
int worstHopsFrom(const FabricGraph& graph, int firstClass)
{
    stopIfCancelled();
    const int sources = std::min(64, countOf(graph.nodes) - firstClass);
    std::vector<Bits> reached(graph.switches.size());
    std::vector<Bits> met(graph.nodes.size());
    for (int bit = 0; bit < sources; ++bit) {
        const FabricGraph::HostClass& hosts = graph.nodes[firstClass + bit];
        for (const FabricGraph::Attachment& attachment : hosts.attachments)
            reached[attachment.upper] |= Bits{1} << bit;
        // A node that is alone in its class has no other to meet there.
        if (hosts.hosts.size() == 1)
            met[firstClass + bit] = Bits{1} << bit;
    }
    int worst = 0;
    for (int hops = 1;; ++hops) {
        for (int c = 0; c < countOf(met); ++c) {
            const Bits before = met[c];
            for (const FabricGraph::Attachment& attachment : graph.nodes[c].attachments)
                met[c] |= reached[attachment.upper];
            if (met[c] != before)
                worst = hops;
        }
        std::vector<Bits> next = oneHopOn(graph, reached);
        if (next == reached)
            return worst;
        reached = std::move(next);
    }
}

} // namespace

std::vector<int> strandedHosts(const FabricGraph& graph)
{
    std::vector<int> stranded;
    forEachStranded(graph, [&](const FabricGraph::HostClass& hosts) {
        if (!hosts.attachments.empty())
            stranded.insert(stranded.end(), hosts.hosts.begin(), hosts.hosts.end());
    });
    std::ranges::sort(stranded);
    return stranded;
}

std::vector<int> cutOffNodes(const FabricGraph& graph)
{
    std::vector<int> cutOff;
    forEachStranded(graph, [&](const FabricGraph::HostClass& hosts) {
        if (std::greater_equal()(&hosts, graph.nodes.data()) &&
            std::less()(&hosts, graph.nodes.data() + graph.nodes.size()))
            cutOff.insert(cutOff.end(), hosts.hosts.begin(), hosts.hosts.end());
    });
    std::ranges::sort(cutOff);
    return cutOff;
}

std::vector<int> soleSwitches(const FabricGraph& graph)
{
    if (graph.nodes.empty())
        return {};
    std::vector<bool> isSole(graph.switches.size());
    for (const FabricGraph::HostClass& hosts : graph.nodes)
        if (hosts.attachments.size() == 1)
            isSole[hosts.attachments.front().upper] = true;
    const std::vector<int> points = articulationPoints(graph);
    const std::size_t cutOffNow = points.empty() ? 0 : cutOffNodes(graph).size();
    for (const int vertex : points)
        if (!isSole[vertex])
            isSole[vertex] = cutOffNodes(graph.without({vertex})).size() > cutOffNow;
    std::vector<int> devices;
    for (int vertex = 0; vertex < countOf(isSole); ++vertex)
        if (isSole[vertex])
            devices.push_back(graph.switches[vertex]);
    return devices;
}

std::optional<int> worstHopCount(const FabricGraph& graph)
{
    int worst = 0;
    for (int first = 0; first < countOf(graph.nodes); first += 64)
        worst = std::max(worst, worstHopsFrom(graph, first));
    return worst > 0 ? std::optional(worst) : std::nullopt;
}

int worstHopsBetweenLeaves(const FabricGraph& graph)
{
    std::vector<bool> hasNodes(graph.switches.size());
    for (const FabricGraph::HostClass& hosts : graph.nodes)
        for (const FabricGraph::Attachment& attachment : hosts.attachments)
            hasNodes[attachment.upper] = true;
    // The meshes that each switch is in, as negative numbers where it is at the upper end.
    std::vector<std::vector<int>> meshesOf(graph.switches.size());
    for (int mesh = 0; mesh < countOf(graph.meshes); ++mesh) {
        for (const int lower : graph.meshes[mesh].lowers)
            meshesOf[lower].push_back(mesh);
        for (const FabricGraph::Attachment& uplink : graph.meshes[mesh].uplinks)
            if (hasNodes[uplink.upper])
                meshesOf[uplink.upper].push_back(-1 - mesh);
    }
    // Leaves with the same neighbours are equally far from all else, so two of them stand for the rest.
    FabricGraph ends{graph.switches, graph.tiers, graph.meshes};
    std::map<std::vector<int>, int> alike;
    for (int leaf = 0; leaf < countOf(hasNodes); ++leaf)
        if (hasNodes[leaf] && ++alike[meshesOf[leaf]] <= 2)
            ends.nodes.push_back({{leaf}, {{leaf}}});
    return worstHopCount(ends).value_or(0);
}

} // namespace spinewright
