#pragma once

#include "core/wording/workload_facts.h"

namespace spinewright {

/// What `estimate` prints.
std::string estimateJson(const Estimate& estimated);
/// What `cloud --json` prints. What is not known is null.
std::string cloudJson(const CloudStudy& study);
std::string factsText(const std::vector<FactSheet>& sheets);

} // namespace spinewright
