#pragma once

#include "core/analysis/fabric/fabric_graph.h"

namespace spinewright {

/// Max-flows across a fabric's switches. Hosts do not forward, so they enter only as what each leaf is fed and
/// drained by. The graph is built once and solved for many sets of hosts.
class SwitchFlow {
public:
    /// The graph must outlive it. One of `mergeFrom` trunks or more is solved with its like switches merged.
    explicit SwitchFlow(const FabricGraph& graph, std::size_t mergeFrom = 200);
    ~SwitchFlow();
    SwitchFlow(const SwitchFlow&) = delete;
    SwitchFlow& operator=(const SwitchFlow&) = delete;

    /// Both are by switch.
    Capacity solve(const std::vector<Capacity>& fed, const std::vector<Capacity>& drained);
    /// Which switches lie on the feeding side of the last solution's minimum cut.
    std::vector<bool> feedingSide() const;

private:
    struct Network;
    const FabricGraph& m_graph;
    bool m_merges;
    std::unique_ptr<Network> m_network;
    std::vector<int> m_classOf;
};

/// The max-flow from all storage to all nodes.
Gbps storageFlow(const FabricGraph& graph);

/// Adds the links of `hosts` hosts of a class to a per-switch tally.
void attach(std::vector<Capacity>& tally, const FabricGraph::HostClass& hostClass, int hosts);

} // namespace spinewright
