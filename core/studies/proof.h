#pragma once

#include "core/evaluation/evaluation.h"

namespace spinewright {

/// Whether a fabric's bisection is a range that no longer search has been tried on.
bool canBeNarrowed(const Evaluation& evaluation);

/// The evaluation with each such range narrowed, in at most half a minute. `evaluation` must never change again.
Evaluation withBisectionsProven(const Evaluation& evaluation);

} // namespace spinewright
