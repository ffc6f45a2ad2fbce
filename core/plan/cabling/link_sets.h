#pragma once

#include "core/plan/cage_numbers.h"

namespace spinewright {

// Links that share a cage, directly or through others, are a set and get one medium.

/// Sets the plan's `nextInSet`, and returns the first link of each set.
std::vector<int> findLinkSets(Plan& plan, const CageNumbers& cages);

struct WholeSets {
    std::vector<int> firsts; ///< The first link of each.
    std::vector<int> links;  ///< Of them all.
};
WholeSets setsHolding(const Plan& plan, const std::vector<int>& links);

} // namespace spinewright
