#pragma once

#include "core/analysis/fabric/fabric_graph.h"

namespace spinewright {

/// Max-flows across a fabric's switches. Hosts do not forward, so they enter only as what each leaf is fed and
/// drained by. The graph is built once and solved for many sets of hosts.
class SwitchFlow {
public:
    explicit SwitchFlow(const FabricGraph& graph);
    ~SwitchFlow();
    SwitchFlow(const SwitchFlow&) = delete;
    SwitchFlow& operator=(const SwitchFlow&) = delete;

    /// Both are by switch.
    Capacity solve(const std::vector<Capacity>& fed, const std::vector<Capacity>& drained);
    /// Which switches lie on the feeding side of the last solution's minimum cut.
    std::vector<bool> feedingSide() const;

private:
    struct Network;
    std::unique_ptr<Network> m_network;
};

/// The max-flow from all storage to all nodes.
Gbps storageFlow(const FabricGraph& graph);

/// Adds the links of `hosts` hosts of a class to a per-switch tally.
void attach(std::vector<Capacity>& tally, const FabricGraph::HostClass& hostClass, int hosts);

} // namespace spinewright
