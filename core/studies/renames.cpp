#include "core/studies/renames.h"

#include "core/studies/failure.h"

namespace spinewright {

void keepThroughRenames(Design& edited, const Evaluation& before)
{
    const Design& was = before.plan.design;
    const auto namesOfGroup = [](const Group& group) { return std::tie(group.names, group.deviceNames); };
    if (std::ranges::equal(was.groups, edited.groups, {}, namesOfGroup, namesOfGroup) &&
        std::ranges::equal(was.units, edited.units, {}, &Unit::prefix, &Unit::prefix))
        return;
    for (SavedView& view : edited.review.views)
        if (view.failureKeys.empty())
            view.failureKeys = failuresNamed(before.plan, view.failures);
    if (edited.review.waivers != was.review.waivers)
        return;
    for (const Finding& finding : before.report.findings)
        if (finding.isWaived() && edited.review.waivers[*finding.waiver].subjectKeys.empty())
            edited.review.waivers[*finding.waiver].subjectKeys = finding.subjects.keys(before.plan);
}

std::vector<std::string> failureNames(const Plan& plan, const SavedView& view)
{
    std::vector<std::string> names = view.failures;
    for (std::size_t index = 0; index < std::min(names.size(), view.failureKeys.size()); ++index)
        names[index] = nameOf(plan, view.failureKeys[index]).value_or(names[index]);
    return names;
}

} // namespace spinewright
