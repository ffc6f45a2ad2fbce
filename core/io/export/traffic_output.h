#pragma once

#include "core/studies/traffic_study.h"

#include <string>

namespace spinewright {

/// What `simulate --json` prints. `before` is the same traffic with nothing failed.
std::string trafficJson(const Plan& plan, const TrafficRequest& request, const TrafficStudy& study,
                        const TrafficStudy* before = nullptr);

} // namespace spinewright
