#pragma once

#include "core/analysis/workload/estimate.h"
#include "core/evaluation/evaluation.h"
#include "core/wording/facility_facts.h"

namespace spinewright {

/// "Pre-training a 70.6B model on 1.5T tokens".
std::string describeWorkload(const Workload& workload);
/// "41.2 days", "12 replicas", "does not fit" or "no estimate".
std::string headlineOf(const Estimate& estimated);
/// "tensor 8 × pipeline 2 × data 8".
std::string describeSplit(const Split& split);

/// The estimates of a design that has a workload, worded once for the window, the command line and reports.
std::vector<FactSheet> workloadFacts(const Workload& workload, const Estimate& estimated);

/// "12.3 ms" or "4.56 s". Durations that are added up take the unit and the decimals of their `sum`.
std::string describeDuration(double seconds, std::optional<double> sum = std::nullopt);

/// "41.2 days" or "5.0 hours".
std::string describeDays(double days);

/// "ECMP" or "adaptive routing".
std::string describeRouting(Routing routing);

/// "H100", or "H100 and B200".
std::string acceleratorsOf(const Machine& machine);
std::string describeObstacle(const Obstacle& obstacle, const Workload& workload, const Machine& machine = {});

} // namespace spinewright
