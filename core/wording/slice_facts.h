#pragma once

#include "core/wording/figure.h"

namespace spinewright {

/// "torus · 1.6 TB/s".
std::string describeSlice(const SliceAnalysis& slice);
/// The cubes, the optical circuit switches and what they did about failures. Nothing for a part without them.
std::string describeCubes(const Torus& torus, const SliceAnalysis& slice);
/// The bisection of the first slice, for a design with no compute fabric.
Figure explainSliceBisection(const Plan& plan, const Analysis& analysis);

} // namespace spinewright
