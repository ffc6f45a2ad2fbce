#pragma once

#include "core/studies/traffic_study.h"
#include "core/wording/workload_facts.h"

namespace spinewright {

/// "All-reduce".
std::string titleOf(TrafficPattern pattern);

/// "8 GiB".
std::string describeBytes(double bytes);

/// "leaf3 17/1 → spine2 5/1".
std::string describeArc(const Plan& plan, int arc);

/// What the traffic gets, with what it got `before` wherever that differs, and the hottest links.
std::vector<FactSheet> trafficFacts(const Plan& plan, const TrafficRequest& request, const TrafficStudy& study,
                                    const TrafficStudy* before = nullptr);

} // namespace spinewright
