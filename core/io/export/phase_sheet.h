#pragma once

#include "core/io/export/sheet.h"
#include "core/studies/phase_study.h"

namespace spinewright {

/// What to buy in each phase: a row for each part and length, and a column for each phase.
Sheet phaseSheet(const Design& design, const std::vector<PhaseStudy>& studies);
/// The same for people to read: the part's name, and its quantities.
std::vector<std::vector<std::string>> purchasesByPhase(const Design& design, const std::vector<PhaseStudy>& studies);
Result<std::string> phasesCsv(const Evaluation& evaluation);

} // namespace spinewright
