#pragma once

#include "core/report/comparison.h"
#include "core/report/facility_facts.h"

namespace spinewright {

/// Something about a phase that the tool works out.
struct GateCheck {
    std::string name;
    std::optional<bool> passes; ///< Absent where there is nothing to check it against.
    std::string detail;
};

/// The design by the end of one phase.
struct PhaseStudy {
    Totals totals;
    std::string bisection;
    Cost addedCost;
    std::vector<BomChange> added;
    std::vector<double> limitsUsed; ///< The share of each of the design's limits.
    std::vector<GateCheck> gate;
};

Evaluation evaluateAsOf(const Evaluation& whole, int phase);
/// One for each of the design's phases. The evaluation may be as of any.
std::vector<PhaseStudy> studyPhases(const Evaluation& evaluation);

/// "Passed", or "1 check fails · 2 items to tick".
std::string describeGate(const Phase& phase, const PhaseStudy& study);
/// The figures and the checks of a phase, without its list to tick.
FactSheet phaseFacts(const Design& design, const std::vector<PhaseStudy>& studies, int phase);
/// All the phases, each with its list.
std::vector<FactSheet> phaseFacts(const Design& design, const std::vector<PhaseStudy>& studies);

} // namespace spinewright
