#include "core/analysis/fabric/max_flow.h"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/push_relabel_max_flow.hpp>
#include <boost/range/iterator_range.hpp>

namespace spinewright {

struct SwitchFlow::Network {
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

SwitchFlow::SwitchFlow(const FabricGraph& graph) : m_network(std::make_unique<Network>())
{
    Network& net = *m_network;
    net.source = static_cast<unsigned>(graph.switches.size());
    net.sink = net.source + 1;

    // Each arc has an empty twin, as push-relabel requires, and a vertex's arcs lie together, as the graph does.
    std::vector<unsigned> nextEdge(net.sink + 2, 0);
    const auto forEachArc = [&](auto visit) {
        for (const FabricGraph::Trunk& trunk : graph.trunks) {
            visit(trunk.lower, trunk.upper, trunk.capacity);
            visit(trunk.upper, trunk.lower, trunk.capacity);
        }
        for (unsigned vertex = 0; vertex < net.source; ++vertex) {
            visit(net.source, vertex, 0);
            visit(vertex, net.sink, 0);
        }
    };
    forEachArc([&](unsigned from, unsigned to, Capacity) {
        ++nextEdge[from + 1];
        ++nextEdge[to + 1];
    });
    std::partial_sum(nextEdge.begin(), nextEdge.end(), nextEdge.begin());

    const unsigned edgeCount = nextEdge.back();
    net.capacity.resize(edgeCount);
    net.residual.resize(edgeCount);
    net.reverse.resize(edgeCount);
    forEachArc([&](unsigned from, unsigned to, Capacity capacity) {
        const unsigned forward = nextEdge[from]++;
        const unsigned backward = nextEdge[to]++;
        net.capacity[forward] = capacity;
        net.reverse[forward] = {to, backward};
        net.reverse[backward] = {from, forward};
        if (from == net.source)
            net.feedEdge.push_back(forward);
        if (to == net.sink)
            net.drainEdge.push_back(forward);
    });
    // In a pass of its own, since writing in order is several times as quick. Each vertex's next edge is now its end.
    std::vector<std::pair<unsigned, unsigned>> edges;
    edges.reserve(edgeCount);
    for (unsigned vertex = 0; vertex <= net.sink; ++vertex)
        while (edges.size() < nextEdge[vertex])
            edges.emplace_back(vertex, net.reverse[edges.size()].src);
    net.graph = Network::Graph(boost::edges_are_sorted, edges.begin(), edges.end(), net.sink + 1);
}

SwitchFlow::~SwitchFlow() = default;

Capacity SwitchFlow::solve(const std::vector<Capacity>& fed, const std::vector<Capacity>& drained)
{
    Network& net = *m_network;
    // What a leaf is both fed and drained by crosses it at once, and every cut pays for it.
    Capacity direct = 0;
    for (unsigned vertex = 0; vertex < net.source; ++vertex) {
        const Capacity across = std::min(fed[vertex], drained[vertex]);
        direct += across;
        net.capacity[net.feedEdge[vertex]] = fed[vertex] - across;
        net.capacity[net.drainEdge[vertex]] = drained[vertex] - across;
    }
    const auto byEdge = [&](auto& values) {
        return boost::make_iterator_property_map(values.begin(), get(boost::edge_index, net.graph));
    };
    return direct + boost::push_relabel_max_flow(net.graph, net.source, net.sink, byEdge(net.capacity),
                                                 byEdge(net.residual), byEdge(net.reverse),
                                                 get(boost::vertex_index, net.graph));
}

std::vector<bool> SwitchFlow::feedingSide() const
{
    const Network& net = *m_network;
    std::vector<bool> reached(net.sink + 1);
    reached[net.source] = true;
    for (std::vector<unsigned> pending{net.source}; !pending.empty();) {
        const unsigned vertex = pending.back();
        pending.pop_back();
        for (const auto& edge : boost::make_iterator_range(out_edges(vertex, net.graph))) {
            const unsigned next = target(edge, net.graph);
            if (net.residual[edge.idx] == 0 || reached[next])
                continue;
            reached[next] = true;
            pending.push_back(next);
        }
    }
    reached.resize(net.source);
    return reached;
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
        tally[attachment.leaf] += attachment.capacity * hosts;
}

} // namespace spinewright
