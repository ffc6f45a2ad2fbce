#pragma once

#include "core/evaluation/evaluation.h"
#include "core/studies/own_or_rent.h"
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

/// "16 × a3-megagpu-8g", or "1 × TPU v5p 8×8×8".
std::string describeRental(const CloudAdvice& advice);
/// "month 14", "never" or "unknown".
std::string describeBreakEven(const OwnOrRent& costs);
/// What to rent, the ways to get it, how to run it, and own against rent.
std::vector<FactSheet> cloudFacts(const CloudStudy& study, const Renting& renting, const Reference& reference);

/// "H100", or "H100 and B200".
std::string acceleratorsOf(const Machine& machine);
std::string describeObstacle(const Obstacle& obstacle, const Workload& workload, const Machine& machine = {});

} // namespace spinewright
