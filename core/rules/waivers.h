#pragma once

#include "core/rules/finding.h"

namespace spinewright {

/// Marks each finding that a waiver covers or once covered, and moves the waived ones to the end.
void applyWaivers(const Plan& plan, std::vector<Finding>& findings);

/// Replaces the finding's earlier waiver, if it has one.
/// `signedOff` has who gives it, when and why, and the finding's sentence.
Edit waive(const Plan& plan, const Finding& finding, Waiver signedOff);

} // namespace spinewright
