#pragma once

#include "core/design/edits.h"
#include "core/plan/plan.h"

namespace spinewright {

FrozenPlan freeze(const Plan& plan);
/// Replaces the racks, names, slots, ports and cables of a plan that is wired by those that its design has frozen.
void restoreFrozen(Plan& plan);

/// Approving freezes the plan, and any other status lets it be derived again.
Edit setStatus(ReviewStatus status);

} // namespace spinewright
