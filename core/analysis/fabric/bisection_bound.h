#pragma once

#include "core/analysis/fabric/fabric_graph.h"

namespace spinewright {

/// A capacity that no split of the nodes into halves can go below. docs/figures.md has the proof.
Capacity bisectionLowerBound(const FabricGraph& graph);

} // namespace spinewright
