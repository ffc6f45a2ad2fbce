#pragma once

#include "core/analysis/fabric/fabric_graph.h"

namespace spinewright {

struct Bisection {
    Gbps cut;                      ///< The smallest found, in one direction.
    Gbps lower;                    ///< Proven: no split has less.
    std::vector<int> side;         ///< The floor(n/2) nodes of the split that gives `cut`.
    std::vector<int> sideSwitches; ///< The switches that fall with them.
    Gbps cutAtNodes;               ///< The part of the cut that is nodes' own links.
    bool everySplitTried = false;

    bool exact() const { return lower == cut; }
};

/// Absent for a fabric of fewer than two nodes.
std::optional<Bisection> findBisection(const FabricGraph& graph);

} // namespace spinewright
