#pragma once

#include "core/evaluation/evaluation.h"

namespace spinewright {

struct FabricFact {
    std::string label;
    std::string value; ///< "–" where it does not apply.
    std::string meaning;
};

/// A fabric's figures in words. Every fabric has the same rows in the same order, so they can stand side by side.
std::vector<FabricFact> describeFabric(const Evaluation& evaluation, int fabric);

/// "25.6 Tb/s" if the two meet, else "24 Tb/s to 25.6 Tb/s".
std::string displayRange(Gbps lower, Gbps upper);

/// How far a longer search for a proof came, and why it ended. Empty if none was made.
std::string describeProof(const Bisection& bisection);

} // namespace spinewright
