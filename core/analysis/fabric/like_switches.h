#pragma once

#include "core/analysis/fabric/fabric_graph.h"

namespace spinewright {

/// A fabric with the switches that play the same part merged into one, as those of like pods do.
struct MergedSwitches {
    FabricGraph graph;        ///< Only its switches and trunks are set.
    std::vector<int> classOf; ///< For each switch of the whole.
    std::vector<Capacity> fed;
    std::vector<Capacity> drained;
};

/// Switches are alike if they are fed and drained alike, and have the same capacity to each class of like switches.
/// A flow through the merged fabric then divides evenly within each class, so both have the same greatest flow and
/// the same switches on the feeding side.
MergedSwitches mergeLikeSwitches(const FabricGraph& graph, const std::vector<Capacity>& fed,
                                 const std::vector<Capacity>& drained);

/// The same fabric, with the trunks of top switches that are wired alike all brought to the first of them. Distances
/// stay the same, and so does each trunk's load where traffic is split in proportion to capacity.
FabricGraph withTwinTopsJoined(const FabricGraph& graph);

} // namespace spinewright
