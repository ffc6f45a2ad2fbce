#include "core/analysis/fabric/max_flow.h"

#include "core/analysis/fabric/like_switches.h"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/push_relabel_max_flow.hpp>
#include <boost/range/iterator_range.hpp>

namespace spinewright {

struct SwitchFlow::Network {
    Network(int switches, const std::vector<FabricGraph::Trunk>& trunks);
    Capacity solve(const std::vector<Capacity>& fed, const std::vector<Capacity>& drained);
    std::vector<bool> feedingSide() const;

    using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                     boost::no_property, unsigned, unsigned>;

    Graph graph;
    unsigned source = 0;
    unsigned sink = 0;
    // By edge index.
    std::vector<Capacity> capacity;
    std::vector<Capacity> residual;
    std::vector<Graph::edge_descriptor> reverse;
    // By switch.
    std::vector<unsigned> feedEdge;
    std::vector<unsigned> drainEdge;
};

SwitchFlow::Network::Network(int switches, const std::vector<FabricGraph::Trunk>& trunks)
    : source(switches), sink(source + 1)
{
    // Each arc has an empty twin, as push-relabel requires, and a vertex's arcs lie together, as the graph does.
    std::vector<unsigned> nextEdge(sink + 2, 0);
    const auto forEachArc = [&](auto visit) {
        for (const FabricGraph::Trunk& trunk : trunks) {
            visit(trunk.lower, trunk.upper, trunk.capacity);
            visit(trunk.upper, trunk.lower, trunk.capacity);
        }
        for (unsigned vertex = 0; vertex < source; ++vertex) {
            visit(source, vertex, 0);
            visit(vertex, sink, 0);
        }
    };
    forEachArc([&](unsigned from, unsigned to, Capacity) {
        ++nextEdge[from + 1];
        ++nextEdge[to + 1];
    });
    std::partial_sum(nextEdge.begin(), nextEdge.end(), nextEdge.begin());

    const unsigned edgeCount = nextEdge.back();
    capacity.resize(edgeCount);
    residual.resize(edgeCount);
    reverse.resize(edgeCount);
    forEachArc([&](unsigned from, unsigned to, Capacity carried) {
        const unsigned forward = nextEdge[from]++;
        const unsigned backward = nextEdge[to]++;
        capacity[forward] = carried;
        reverse[forward] = {to, backward};
        reverse[backward] = {from, forward};
        if (from == source)
            feedEdge.push_back(forward);
        if (to == sink)
            drainEdge.push_back(forward);
    });
    // In a pass of its own, since writing in order is several times as quick. Each vertex's next edge is now its end.
    std::vector<std::pair<unsigned, unsigned>> edges;
    edges.reserve(edgeCount);
    for (unsigned vertex = 0; vertex <= sink; ++vertex)
        while (edges.size() < nextEdge[vertex])
            edges.emplace_back(vertex, reverse[edges.size()].src);
    graph = Graph(boost::edges_are_sorted, edges.begin(), edges.end(), sink + 1);
}

Capacity SwitchFlow::Network::solve(const std::vector<Capacity>& fed, const std::vector<Capacity>& drained)
{
    // What a leaf is both fed and drained by crosses it at once, and every cut pays for it.
    Capacity direct = 0;
    for (unsigned vertex = 0; vertex < source; ++vertex) {
        const Capacity across = std::min(fed[vertex], drained[vertex]);
        direct += across;
        capacity[feedEdge[vertex]] = fed[vertex] - across;
        capacity[drainEdge[vertex]] = drained[vertex] - across;
    }
    const auto byEdge = [&](auto& values) {
        return boost::make_iterator_property_map(values.begin(), get(boost::edge_index, graph));
    };
    return direct + boost::push_relabel_max_flow(graph, source, sink, byEdge(capacity), byEdge(residual),
                                                 byEdge(reverse), get(boost::vertex_index, graph));
}

std::vector<bool> SwitchFlow::Network::feedingSide() const
{
    std::vector<bool> reached(sink + 1);
    reached[source] = true;
    for (std::vector<unsigned> pending{source}; !pending.empty();) {
        const unsigned vertex = pending.back();
        pending.pop_back();
        for (const auto& edge : boost::make_iterator_range(out_edges(vertex, graph))) {
            const unsigned next = target(edge, graph);
            if (residual[edge.idx] == 0 || reached[next])
                continue;
            reached[next] = true;
            pending.push_back(next);
        }
    }
    reached.resize(source);
    return reached;
}

SwitchFlow::SwitchFlow(const FabricGraph& graph, std::size_t mergeFrom)
    : m_graph(graph), m_merges(graph.trunkCount() >= mergeFrom),
      m_network(m_merges ? nullptr : std::make_unique<Network>(countOf(graph.switches), graph.trunks()))
{
}

SwitchFlow::~SwitchFlow() = default;

Capacity SwitchFlow::solve(const std::vector<Capacity>& fed, const std::vector<Capacity>& drained)
{
    if (!m_merges)
        return m_network->solve(fed, drained);
    std::vector<SwitchMark> marks(fed.size());
    std::ranges::transform(fed, drained, marks.begin(), [](Capacity in, Capacity out) { return SwitchMark(in, out); });
    const MergedSwitches merged = mergeLikeSwitches(m_graph, marks);
    m_network = std::make_unique<Network>(merged.classes, merged.trunks);
    m_classOf = merged.classOf;
    return m_network->solve(merged.summed(fed), merged.summed(drained));
}

std::vector<bool> SwitchFlow::feedingSide() const
{
    std::vector<bool> reached = m_network->feedingSide();
    if (!m_merges)
        return reached;
    std::vector<bool> side(m_classOf.size());
    for (std::size_t vertex = 0; vertex < side.size(); ++vertex)
        side[vertex] = reached[m_classOf[vertex]];
    return side;
}

Gbps storageFlow(const FabricGraph& graph)
{
    const auto tallyOf = [&](const std::vector<FabricGraph::HostClass>& classes) {
        std::vector<Capacity> tally(graph.switches.size());
        for (const FabricGraph::HostClass& hosts : classes)
            attach(tally, hosts, countOf(hosts.hosts));
        return tally;
    };
    return toGbps(SwitchFlow(graph).solve(tallyOf(graph.storage), tallyOf(graph.nodes)));
}

void attach(std::vector<Capacity>& tally, const FabricGraph::HostClass& hostClass, int hosts)
{
    for (const FabricGraph::Attachment& attachment : hostClass.attachments)
        tally[attachment.upper] += attachment.capacity * hosts;
}

} // namespace spinewright
