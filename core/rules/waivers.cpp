#include "core/rules/waivers.h"

#include "core/base/indexing.h"
#include "core/base/text.h"
#include "core/base/tr_format.h"
#include "core/design/hall_edits.h"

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

/// How the finding has got worse, or nothing.
std::string worsening(const Waiver& waiver, const Finding& finding)
{
    if (finding.severity < waiver.severity)
        return tr("it has gone from {} to {}", shownName(waiver.severity), shownName(finding.severity));
    if (finding.extent && waiver.extent && exceeds(*finding.extent, *waiver.extent))
        return tr("its figure has got worse");
    if (const std::vector<std::string> added = missingFrom(waiver.subjects.items(), finding.subjects); !added.empty())
        return tr("it now takes in ") + summariseNames(added);
    return missingFrom(waiver.items, finding.items).empty() ? "" : tr("it now takes in more of the design");
}

} // namespace

void applyWaivers(const Design& design, std::vector<Finding>& findings)
{
    // Findings that are covered are matched first, so that a waiver does not show as lapsed on a sibling of its own.
    std::vector<bool> isUsed(design.review.waivers.size());
    for (const bool mustCover : {true, false}) {
        for (int index = 0; index < countOf(isUsed); ++index) {
            const Waiver& waiver = design.review.waivers[index];
            for (Finding& finding : findings) {
                if (isUsed[index] || finding.waiver || finding.rule != waiver.rule ||
                    !meet(waiver.subjects.items(), finding.subjects) || !meet(waiver.items, finding.items))
                    continue;
                if (std::string lapse = worsening(waiver, finding); lapse.empty() == mustCover) {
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

Edit waive(const Finding& finding, std::string by, std::string date, std::string reason)
{
    const Waiver waiver{finding.rule,   finding.severity, finding.message, finding.subjects, finding.items,
                        finding.extent, std::move(by),    std::move(date), std::move(reason)};
    return changeDesign([waiver, earlier = finding.waiver](Design& design) {
        std::vector<Waiver>& waivers = design.review.waivers;
        if (earlier && *earlier < countOf(waivers) && waivers[*earlier].rule == waiver.rule)
            waivers[*earlier] = waiver;
        else
            waivers.push_back(waiver);
    });
}

} // namespace spinewright
