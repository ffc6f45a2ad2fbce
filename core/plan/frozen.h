#pragma once

#include "core/plan/plan.h"

namespace spinewright {

FrozenPlan freeze(const Plan& plan);
/// Replaces the racks, names, slots, ports and cables of a plan that is wired by those that its design has frozen.
void restoreFrozen(Plan& plan);

} // namespace spinewright
