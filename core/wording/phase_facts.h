#pragma once

#include "core/studies/phase_study.h"
#include "core/wording/facility_facts.h"

namespace spinewright {

/// Something about a phase that the tool works out.
struct GateCheck {
    std::string name;
    std::optional<bool> passes; ///< Absent where there is nothing to check it against.
    std::string detail;
};
std::array<GateCheck, 3> gateOf(const Phase& phase, const PhaseStudy& study);

/// "Passed", or "1 check fails · 2 items to tick".
std::string describeGate(const Phase& phase, const PhaseStudy& study);
/// The figures and the checks of a phase, without its list to tick.
FactSheet phaseFacts(const Design& design, const std::vector<PhaseStudy>& studies, int phase);
/// All the phases, each with its list.
std::vector<FactSheet> phaseFacts(const Design& design, const std::vector<PhaseStudy>& studies);

} // namespace spinewright
