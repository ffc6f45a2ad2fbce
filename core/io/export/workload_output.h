#pragma once

#include "core/studies/own_or_rent.h"
#include "core/wording/workload_facts.h"

namespace spinewright {

/// What `estimate` prints.
std::string estimateJson(const Workload& workload, const Estimate& estimated);
/// What `cloud --json` prints. What is not known is null.
std::string cloudJson(const CloudStudy& study);
std::string factsText(const std::vector<FactSheet>& sheets);

} // namespace spinewright
