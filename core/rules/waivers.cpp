#include "core/rules/waivers.h"

#include "core/base/indexing.h"
#include "core/edits/hall_edits.h"

namespace spinewright {

namespace {

template <class T>
std::vector<T> missingFrom(std::vector<T> known, std::vector<T> present)
{
    std::ranges::sort(known);
    std::erase_if(present, [&](const T& each) { return std::ranges::binary_search(known, each); });
    return present;
}

template <class T>
bool meet(const std::vector<T>& a, const std::vector<T>& b)
{
    return a.empty() || b.empty() || missingFrom(a, b).size() < b.size();
}

/// The places of the finding's subjects that the waiver does not name.
std::vector<int> unwaivedSubjects(const Plan& plan, const Waiver& waiver, const Finding& finding)
{
    const bool hasKeys = !waiver.subjectKeys.empty();
    std::vector<std::string> known = (hasKeys ? waiver.subjectKeys : waiver.subjects).items();
    std::ranges::sort(known);
    const std::vector<std::string> present = hasKeys ? finding.subjects.keys(plan) : finding.subjects.names(plan);
    std::vector<int> places = indices(countOf(present));
    std::erase_if(places, [&](int place) { return std::ranges::binary_search(known, present[place]); });
    return places;
}

std::optional<Lapse> lapseOf(const Waiver& waiver, const Finding& finding, std::vector<int> added)
{
    if (finding.severity < waiver.severity)
        return Lapse{Lapse::WorseSeverity};
    if (finding.extent && waiver.extent && exceeds(*finding.extent, *waiver.extent))
        return Lapse{Lapse::WorseFigure};
    if (!added.empty())
        return Lapse{Lapse::MoreSubjects, std::move(added)};
    return missingFrom(waiver.items, finding.items).empty() ? std::nullopt : std::optional(Lapse{Lapse::MoreItems});
}

} // namespace

void applyWaivers(const Plan& plan, std::vector<Finding>& findings)
{
    const Design& design = plan.design;
    // Findings that are covered are matched first, so that a waiver does not show as lapsed on a sibling of its own.
    std::vector<bool> isUsed(design.review.waivers.size());
    for (const bool mustCover : {true, false}) {
        for (int index = 0; index < countOf(isUsed); ++index) {
            const Waiver& waiver = design.review.waivers[index];
            for (Finding& finding : findings) {
                if (isUsed[index] || finding.waiver || finding.rule != waiver.rule ||
                    !meet(waiver.items, finding.items))
                    continue;
                std::vector<int> added = unwaivedSubjects(plan, waiver, finding);
                if (!waiver.subjects.empty() && !added.empty() && countOf(added) == finding.subjects.count())
                    continue;
                if (std::optional<Lapse> lapse = lapseOf(waiver, finding, std::move(added)); !lapse == mustCover) {
                    finding.waiver = index;
                    finding.lapse = std::move(lapse);
                    isUsed[index] = true;
                }
            }
        }
    }
    std::ranges::stable_sort(findings, {},
                             [](const Finding& finding) { return std::pair(finding.isWaived(), finding.severity); });
}

Edit waive(const Plan& plan, const Finding& finding, Waiver signedOff)
{
    Waiver waiver = std::move(signedOff);
    waiver.rule = finding.rule;
    waiver.severity = finding.severity;
    waiver.subjects = finding.subjects.names(plan);
    waiver.subjectKeys = finding.subjects.keys(plan);
    waiver.items = finding.items;
    waiver.extent = finding.extent;
    return changeDesign([waiver, earlier = finding.waiver](Design& design) {
        std::vector<Waiver>& waivers = design.review.waivers;
        if (earlier && *earlier < countOf(waivers) && waivers[*earlier].rule == waiver.rule)
            waivers[*earlier] = waiver;
        else
            waivers.push_back(waiver);
    });
}

} // namespace spinewright
