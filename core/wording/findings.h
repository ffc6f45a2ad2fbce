#pragma once

#include "core/evaluation/evaluation.h"

namespace spinewright {

/// The finding as a sentence, without its full stop.
std::string messageOf(const Evaluation& evaluation, const Finding& finding);
/// What its button says.
std::string labelOf(const Fix& fix);
/// How a finding has got worse since it was waived: "its figure has got worse".
std::string describeLapse(const Plan& plan, const Finding& finding);
/// Up to three of them by name, else the first and the last.
std::string summariseSubjects(const Plan& plan, const Subjects& subjects);
/// "1 error · 2 warnings", or "no findings".
std::string summariseFindings(const Report& report);

} // namespace spinewright
