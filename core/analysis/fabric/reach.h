#pragma once

#include "core/analysis/fabric/fabric_graph.h"

namespace spinewright {

// Who reaches whom. Planes and rails are separate on purpose, so a fabric is whole if one connected part of it
// reaches every host.

/// Hosts with links but no path to the part that reaches most hosts.
std::vector<int> strandedHosts(const FabricGraph& graph);
/// Nodes that are stranded or have no link at all, ascending.
std::vector<int> cutOffNodes(const FabricGraph& graph);
/// The devices of the switches whose loss alone would cut off a node that is not cut off now.
std::vector<int> soleSwitches(const FabricGraph& graph);
/// The most switches on the shortest path between two nodes, among those that have one.
std::optional<int> worstHopCount(const FabricGraph& graph);
/// The same between any two leaves that have nodes, as a packet goes that cannot change rails in a node.
int worstHopsBetweenLeaves(const FabricGraph& graph);

} // namespace spinewright
