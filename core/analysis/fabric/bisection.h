#pragma once

#include "core/analysis/fabric/fabric_graph.h"

#include <chrono>

namespace spinewright {

/// Why a longer search for a proof ended, if one was made.
enum class ProofEnd { NotTried, Closed, NoFurther, OutOfTime, TooLarge };
constexpr auto namesOf(ProofEnd)
{
    return nameList("not-tried", "closed", "no-further", "out-of-time", "too-large");
}

struct Bisection {
    Gbps cut;                      ///< The smallest found, in one direction.
    Gbps lower;                    ///< Proven: no split has less.
    std::vector<int> side;         ///< The floor(n/2) nodes of the split that gives `cut`.
    std::vector<int> sideSwitches; ///< The switches that fall with them.
    Gbps cutAtNodes;               ///< The part of the cut that is nodes' own links.
    bool everySplitTried = false;
    ProofEnd proof = ProofEnd::NotTried;

    bool exact() const { return lower == cut; }
};

/// Absent for a fabric of fewer than two nodes.
std::optional<Bisection> findBisection(const FabricGraph& graph);

/// The same with far more effort on both ends of the range, for up to `limit`. The fabric has two nodes or more.
Bisection proveBisection(const FabricGraph& graph, std::chrono::milliseconds limit);

} // namespace spinewright
