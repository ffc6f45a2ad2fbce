#pragma once

#include "core/evaluation/evaluation.h"

namespace spinewright {

/// Files of the first release have only the names of what is waived or failed in a saved view. If the edit renames
/// anything, these get their keys, from the evaluation of the design before it.
void keepThroughRenames(Design& edited, const Evaluation& before);

/// What is failed in the view, as it is called now.
std::vector<std::string> failureNames(const Plan& plan, const SavedView& view);

} // namespace spinewright
