#pragma once

#include "core/analysis/fabric/fabric_graph.h"

namespace spinewright {

/// From the first half of every node's working links to the second half, with no help from the nodes.
struct RailFlow {
    Gbps carried;
    Gbps offered; ///< What the nodes' own links allow.
};

/// Absent where no node has two NICs on the fabric. `lost` are the switches, by index, that `graph` is without.
std::optional<RailFlow> flowBetweenRails(const Plan& plan, const LinkRuns& links, const FabricGraph& graph,
                                         const std::vector<int>& lost = {});

} // namespace spinewright
