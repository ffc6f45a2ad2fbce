#pragma once

#include "core/analysis/fabric/fabric_graph.h"

namespace spinewright {

/// A capacity that no split of the nodes into halves can go below. docs/figures.md has the proof.
Capacity bisectionLowerBound(const FabricGraph& graph);

/// Every cut is a sum of link capacities, so a bound on one can be raised to a multiple of their common divisor.
Capacity roundedUpToCut(const FabricGraph& graph, double bound);

} // namespace spinewright
