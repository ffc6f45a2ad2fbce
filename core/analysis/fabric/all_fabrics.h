#pragma once

#include "core/analysis/fabric/fabric_analysis.h"

namespace spinewright {

/// One for each of the design's fabrics. It reads only what is wired to what.
std::vector<FabricAnalysis> analyseFabrics(const Plan& plan);

} // namespace spinewright
