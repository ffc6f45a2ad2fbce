#include "core/wording/change_words.h"

#include "core/base/strings.h"
#include "core/catalog/describe.h"
#include "core/edits/review_edits.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/model/auto_fabric.h"
#include "core/model/structure.h"
#include "core/wording/findings.h"

#include <fmt/ranges.h>

namespace spinewright {

namespace {

/// A fabric as a line about following tells of it.
struct Outline {
    std::string leaf;
    std::optional<int> uplinks;
    std::map<Role, long long> counts;
    long long units = 0;
    long long managers = 0;
};

/// Storage counts for the fabric that sizes it `after` the edit.
Outline outlineOf(const Design& design, const Fabric* fabric, const Design& after)
{
    Outline outline;
    for (const Group& group : design.groups) {
        const Fabric* solver = group.role == Role::Storage ? solverOf(after, group.id) : fabricOf(design, group);
        if (!fabric || !solver || solver->id != fabric->id)
            continue;
        outline.counts[group.role] += deviceCount(design, group);
        if (group.role != Role::Leaf)
            continue;
        outline.units += fabric->role == FabricRole::Compute ? copiesOf(design, group.unit) : 0;
        if (const Connection* uplinks = uplinkOf(design, group.id); outline.leaf.empty() && uplinks)
            outline.uplinks = uplinks->linksEach;
        outline.leaf = design.partOf(group).name;
    }
    if (const Group* managers = fabric ? managersOf(design, *fabric) : nullptr)
        outline.managers = deviceCount(design, *managers);
    return outline;
}

std::string describeFollowing(Outline was, Outline now, bool wasOnAuto)
{
    std::vector<std::string> parts;
    const auto addDifference = [&](long long difference, const auto& noun) {
        if (difference != 0)
            parts.push_back((difference > 0 ? "+" : "−") + counted(std::abs(difference), noun));
    };
    if (was.leaf != now.leaf && !was.leaf.empty())
        parts.push_back(tr("leaves are now {}", now.leaf));
    for (const Role role : {Role::Leaf, Role::Spine, Role::Core})
        addDifference(now.counts[role] - was.counts[role], role);
    if (wasOnAuto) {
        addDifference(now.units - was.units, "unit");
        addDifference(now.counts[Role::Storage] - was.counts[Role::Storage], "appliance");
        addDifference(now.managers - was.managers, "fabric manager");
        if (now.managers != was.managers)
            parts.back() += now.managers > was.managers ? tr(" (there are spare ports for them)")
                                                        : tr(" (the subnet manager runs on a switch)");
    }
    if (was.uplinks && now.uplinks && was.uplinks != now.uplinks)
        parts.push_back(tr("{} per leaf instead of {}", counted(*now.uplinks, "uplink"), *was.uplinks));
    return fmt::to_string(fmt::join(parts, ", "));
}

template <class Change>
std::string summarise(const char* subject, const std::vector<Change>& changes)
{
    std::vector<std::string> parts;
    for (const CableChange::Kind kind : allOf<CableChange::Kind>())
        if (const auto count = static_cast<int>(std::ranges::count(changes, kind, &Change::kind)); count > 0)
            parts.push_back(tr("{} to {}", formatNumber(count), shownName(kind)));
    return parts.empty() ? "" : fmt::format("{}: {}.", subject, fmt::join(parts, ", "));
}

std::string revisionOf(const Design& design)
{
    return design.review.revision.empty() ? tr("the first revision") : tr("revision {}", design.review.revision);
}

std::string withStatus(const Design& design)
{
    const Review& review = design.review;
    if (review.approvedBy.empty())
        return fmt::format("{} ({})", revisionOf(design), lowerCased(titleOf(review.status)));
    return tr("{} (approved by {} on {})", revisionOf(design), review.approvedBy, review.approvedOn);
}

} // namespace

std::string describeFollowing(const Design& before, const Design& after)
{
    std::vector<std::string> sentences;
    if (before.frozen && !after.frozen && after.baseline)
        sentences.push_back(tr("This edit starts {}; the approved design is kept as its baseline.", revisionOf(after)));
    for (const Fabric& fabric : after.fabrics) {
        const auto* old = findItem<Fabric>(before, fabric.id);
        const bool wasOnAuto = old && old->asked;
        if (wasOnAuto && !fabric.asked)
            sentences.push_back(
                tr("The {} fabric is now drawn by hand, and is no longer resized automatically.", fabric.name));
        if (!fabric.asked && !(old && isListed(after, fabric)))
            continue;
        if (old && fabric.asked && !wasOnAuto)
            sentences.push_back(tr("The {} fabric is now on Auto: it is resized as the design changes.", fabric.name));
        if (const std::string changes =
                describeFollowing(outlineOf(before, old, after), outlineOf(after, &fabric, after), wasOnAuto);
            !changes.empty())
            sentences.push_back(fmt::format("{}: {}.", capitalised(fabric.name), changes));
    }
    return fmt::to_string(fmt::join(sentences, " "));
}

std::string describeRevision(const Design& design)
{
    return capitalised(withStatus(design));
}

std::string describeRevisions(const Design& design)
{
    return design.baseline ? tr("From {} to {}", withStatus(**design.baseline), withStatus(design))
                           : describeRevision(design);
}

std::string summariseWork(const ChangeOrder& order)
{
    std::vector<std::string> sentences{summarise(tr("Devices"), order.devices),
                                       summarise(tr("Racks and CDUs"), order.cabinets),
                                       summarise(tr("Cables"), order.cables)};
    std::erase(sentences, "");
    return sentences.empty() ? tr("No device, rack or cable changes.") : fmt::to_string(fmt::join(sentences, " "));
}

std::string cableNumberOf(const Plan& plan, const std::vector<int>& numbers, int link)
{
    if (link == noIndex)
        return {};
    return fmt::format("C{:04}{}", numbers[link],
                       plan.links[link].assembly == noIndex ? "" : fmt::format(".{}", plan.links[link].leg + 1));
}

std::vector<std::string> objectionsTo(const Evaluation& evaluation, const Design& design)
{
    std::vector<std::string> lines;
    for (const Finding& finding : evaluation.report.findings)
        if (finding.severity == Severity::Error && !finding.isWaived())
            lines.push_back(tr("Error: {}", messageOf(evaluation, finding)));
    for (const Note& note : design.review.notes)
        if (!note.isResolved)
            lines.push_back(tr("Open note on {}: {}", describeItem(design, note.item), note.text));
    return lines;
}

} // namespace spinewright
