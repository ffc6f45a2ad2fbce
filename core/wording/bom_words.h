#pragma once

#include "core/analysis/bom.h"

namespace spinewright {

/// The part's description, with the length where there is one.
std::string descriptionOf(const BomLine& line);
/// "compute leaves, compute spines".
std::string usedIn(const Plan& plan, const BomLine& line);
/// "1,200.00 EUR + 80.00 USD", or "no prices".
std::string describeSums(const Cost& cost);
/// The same, with how many lines it lacks.
std::string describeCost(const Cost& cost);

} // namespace spinewright
