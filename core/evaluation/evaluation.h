#pragma once

#include "core/analysis/workload/estimate.h"
#include "core/rules/rules.h"

namespace spinewright {

struct Report : Analysis {
    std::vector<Finding> findings; ///< Worst first, and the waived ones last.

    std::optional<Estimate> workload;
    FindingsByCheck checked; ///< For the next evaluation to start from.

    /// Without those that are waived.
    int count(Severity severity) const;
};

/// All that is derived from a design, in numbers. It is the same in every language and unit system.
struct Evaluation {
    Plan plan;
    Report report;
};

/// Takes a valid design. Throws Cancelled if asked to stop.
/// An `earlier` evaluation lends whatever the edit has left as it was, and must never change again.
Evaluation evaluate(Design design, const Evaluation* earlier = nullptr);
Evaluation reportOn(Plan made, const Evaluation* earlier = nullptr);
Evaluation evaluateAsOf(const Evaluation& whole, int phase);

/// Whether the two designs differ in nothing but where the cards lie, and words that no figure or finding depends on.
bool evaluateAlike(Design a, Design b);

/// The entry of a list that runs parallel to the evaluated design's items, or null if the item is newer than it.
template <class Item, class Entry>
const Entry* entryFor(const Evaluation& evaluation, const std::vector<Entry>& entries, ItemId id)
{
    const Design& design = evaluation.plan.design;
    return findItem<Item>(design, id) ? &entries[indexOf<Item>(design, id)] : nullptr;
}

} // namespace spinewright
