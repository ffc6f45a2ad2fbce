#pragma once

#include "core/analysis/workload/step_model.h"

namespace spinewright {

/// The fastest split that fits, within what the workload has fixed; if none fits, the one that divides the model most.
/// The error says why there is no split at all.
Result<Step, Obstacle> estimateStep(const Machine& machine, const Workload& workload);

/// The same, where there is a step and it fits in memory.
std::optional<Step> stepThatFits(const Machine& machine, const Workload& workload);

/// Whether the first is to be preferred.
bool isBetter(const Step& step, const Step& other);

/// Of uninterrupted training.
double daysOf(const Step& step, const Workload& workload);

} // namespace spinewright
