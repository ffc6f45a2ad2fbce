#pragma once

#include "core/studies/own_or_rent.h"
#include "core/wording/workload_facts.h"

namespace spinewright {

/// "16 × a3-megagpu-8g", or "1 × TPU v5p 8×8×8".
std::string describeRental(const CloudAdvice& advice);
/// "month 14", "never" or "unknown".
std::string describeBreakEven(const OwnOrRent& costs);
/// Own against rent and, unless another provider is named, what to rent from Google Cloud and the ways to get it.
std::vector<FactSheet> cloudFacts(const CloudStudy& study, const Renting& renting, const Reference& reference);

} // namespace spinewright
