#pragma once

#include "core/analysis/fabric/fabric_graph.h"

namespace spinewright {

/// A fabric with the switches that play the same part merged into one, as those of like pods do.
struct MergedSwitches {
    std::vector<int> classOf; ///< For each switch of the whole.
    int classes = 0;
    std::vector<FabricGraph::Trunk> trunks; ///< Between classes.

    /// By class, from what is by switch.
    std::vector<Capacity> summed(const std::vector<Capacity>& amounts) const;
};

/// What sets a switch apart besides its trunks.
using SwitchMark = std::pair<Capacity, Capacity>;

/// Switches are alike if they have the same mark, and the same capacity to each class of like switches. A flow that
/// treats those of one mark alike then divides evenly within each class. So the merged fabric has the same greatest
/// flow, the same switches on the feeding side, and the same load for each unit of a trunk's capacity.
MergedSwitches mergeLikeSwitches(const FabricGraph& graph, const std::vector<SwitchMark>& marks);

} // namespace spinewright
