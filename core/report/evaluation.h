#pragma once

#include "core/report/figure.h"
#include "core/rules/finding.h"
#include "core/workload/estimate.h"

namespace spinewright {

struct Report : Analysis {
    std::vector<Finding> findings;
    Figures figures;
    std::optional<Estimate> workload;

    const Figure& figure(FigureKind kind) const { return figures.at(static_cast<std::size_t>(kind)); }
    /// Without those that are waived.
    int count(Severity severity) const;
    /// "1 error · 2 warnings", or "no findings".
    std::string findingsSummary() const;
};

/// All that is derived from a design. Every view and export reads this, and computes nothing of its own.
struct Evaluation {
    Plan plan;
    Report report;
};

/// Takes a valid design. Throws Cancelled if asked to stop.
/// An `earlier` evaluation lends its analysis of the fabrics where the edit has left the wiring as it was.
Evaluation evaluate(Design design, const Evaluation* earlier = nullptr);
Evaluation reportOn(Plan made, const Evaluation* earlier = nullptr);

/// Whether the two designs differ in nothing but where the cards lie, and words that no figure or finding depends on.
bool evaluateAlike(Design a, Design b);

} // namespace spinewright
