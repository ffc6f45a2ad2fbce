#include "core/base/text.h"
#include "core/base/tr_format.h"
#include "core/design/structure.h"
#include "core/rules/repairs.h"
#include "core/rules/rules.h"

#include <cmath>

namespace spinewright {
namespace {

void checkLeafRatio(const RuleContext& context, const Oversubscription& worst)
{
    const Device& leaf = context.plan.devices[worst.device];
    const ItemId leaves = context.plan.groupOf(leaf).id;
    const int count = countOf(worst.above);
    Finding finding{"oversubscribed",
                    Severity::Warning,
                    tr("{} oversubscribed {}{}: {} from the nodes share {} of uplinks",
                       count == 1 ? leaf.name + tr(" is") : counted(count, "leaf is", "leaves are"),
                       count > worst.worst ? tr("up to ") : "", formatRatio(worst.ratio()), display(worst.down),
                       display(worst.up)),
                    context.plan.deviceNames(worst.above),
                    {leaves}};
    finding.extent = worst.ratio();
    const Connection* uplinks = uplinkOf(context.design, leaves);
    if (uplinks && uplinks->pattern != Pattern::Explicit) {
        const Gbps speed = context.plan.wirings[indexOf<Connection>(context.design, uplinks->id)].gbps;
        finding.items = {uplinks->id};
        if (speed.value > 0)
            finding.fix =
                fixForOversubscription(context.design, *uplinks, static_cast<int>(std::ceil(worst.down / speed)));
    }
    context.report(std::move(finding));
}

void checkOversubscription(const RuleContext& context, const FabricAnalysis& analysis)
{
    if (analysis.worstLeaf && exceeds(analysis.worstLeaf->ratio(), 1))
        checkLeafRatio(context, *analysis.worstLeaf);
    if (analysis.worstPod && analysis.podIsWorse() && exceeds(analysis.worstPod->ratio(), 1)) {
        const int leaf = analysis.worstPod->device;
        context.report(
            {"oversubscribed-pods",
             Severity::Note,
             tr("Traffic between pods is oversubscribed {}; schedule jobs by topology, so that each stays in a pod",
                formatRatio(analysis.worstPod->ratio())),
             {context.plan.devices[leaf].name},
             context.groupsOf({leaf})});
        context.findings.back().extent = analysis.worstPod->ratio();
    }
}

void checkSplit(const RuleContext& context, const Fabric& fabric, const FabricAnalysis& analysis)
{
    const std::vector<int>& stranded = analysis.strandedHosts;
    if (stranded.empty())
        return;
    context.report({"split-fabric", Severity::Warning,
                    tr("The {} fabric is split: {} no path to the rest", fabric.name,
                       counted(countOf(stranded), "host has", "hosts have")),
                    context.plan.deviceNames(stranded), context.groupsOf(stranded)});
}

void checkSoleSwitches(const RuleContext& context, const Fabric& fabric, const FabricAnalysis& analysis)
{
    const std::vector<int>& sole = analysis.soleSwitches;
    if (sole.empty())
        return;
    const std::string which = sole.size() == 1 ? context.plan.devices[sole[0]].name
                                               : tr("any one of ") + counted(countOf(sole), "switch", "switches");
    context.report({"single-switch", Severity::Warning,
                    tr("Losing {} cuts nodes off the {} fabric", which, fabric.name), context.plan.deviceNames(sole),
                    context.groupsOf(sole)});
}

/// Bisection lets traffic change rails inside a node, which takes scale-up links.
void checkRails(const RuleContext& context, const Fabric& fabric, const FabricAnalysis& analysis)
{
    if (!analysis.betweenRails)
        return;
    const Gbps carried = analysis.betweenRails->carried;
    std::vector<ItemId> groups = context.groupsWith(Role::Node);
    std::erase_if(groups,
                  [&](ItemId id) { return !joins(context.design, itemOf<Group>(context.design, id), fabric.role); });
    bool lacksScaleUp = false;
    for (const ItemId id : groups) {
        const Part& part = context.design.partOf(itemOf<Group>(context.design, id));
        if (!part.accelerators || part.accelerators->scaleUp)
            continue;
        lacksScaleUp = true;
        if (carried == Gbps())
            context.report({"no-path-between-rails",
                            Severity::Warning,
                            tr("The fabric has no path between rails, and a {} has no scale-up links to make up for it",
                               part.name),
                            context.namesIn(id),
                            {id}});
    }
    if (!analysis.bisection || !analysis.hasLessBetweenRails() || carried == analysis.betweenRails->offered ||
        (lacksScaleUp && carried == Gbps()))
        return;
    // A rail-only fabric is a choice. Spines that join nothing are not.
    const bool hasLostSpines = carried == Gbps() && std::ranges::any_of(context.design.groups, [&](const Group& group) {
                                   return group.role == Role::Spine && fabricOf(context.design, group) == &fabric;
                               });
    context.report({"less-between-rails", lacksScaleUp || hasLostSpines ? Severity::Warning : Severity::Note,
                    tr("The {} fabric carries {} between rails; its bisection of {} holds only for traffic that "
                       "changes rails inside a node",
                       fabric.name, display(carried), display(analysis.bisection->cut)),
                    context.namesIn(groups.front()), groups});
    context.findings.back().extent = (analysis.bisection->cut - carried).value;
}

void checkGenerations(const RuleContext& context, const Fabric& fabric)
{
    std::vector<std::string> models;
    std::vector<ItemId> groups;
    for (const ItemId id : context.connectionsOf(fabric)) {
        const Group& lower = itemOf<Group>(context.design, itemOf<Connection>(context.design, id).lower);
        if (const std::optional<Accelerators>& accelerators = context.design.partOf(lower).accelerators) {
            addOnce(models, accelerators->model);
            addOnce(groups, lower.id);
        }
    }
    if (models.size() > 1)
        context.report({"mixed-gpus", Severity::Warning,
                        tr("{} kinds of GPU share the {} fabric; a job that spans them runs at the slowest one's pace",
                           models.size(), fabric.name),
                        models, groups});
}

void checkPurpose(const RuleContext& context)
{
    const Fabric* compute = fabricWithRole(context.design, FabricRole::Compute);
    const std::vector<ItemId> groups = context.groupsWith(Role::Node);
    const int nodes = context.analysis.totals.hostNodes();
    if (groups.empty())
        return;
    if (context.design.purpose == Purpose::Training && nodes > 1 && (!compute || compute->reserved))
        context.report({"no-compute-fabric", Severity::Warning,
                        tr("Training across {} needs a compute fabric, and none is built", counted(nodes, "node")),
                        context.namesIn(groups[0]), groups});
    if (context.design.purpose == Purpose::Inference && !compute)
        context.report(
            {"no-room-for-fabric", Severity::Warning,
             tr("No ports or rack space are reserved for a compute fabric for the {}, and one is costly to add later",
                counted(nodes, "node")),
             context.namesIn(groups[0]), groups});
}

} // namespace

void checkFabrics(const RuleContext& context)
{
    for (int index = 0; index < countOf(context.design.fabrics); ++index) {
        const Fabric& fabric = context.design.fabrics[index];
        checkSplit(context, fabric, context.analysis.fabrics[index]);
        checkSoleSwitches(context, fabric, context.analysis.fabrics[index]);
        if (fabric.role != FabricRole::Compute)
            continue;
        checkOversubscription(context, context.analysis.fabrics[index]);
        checkRails(context, fabric, context.analysis.fabrics[index]);
        checkGenerations(context, fabric);
    }
    checkPurpose(context);
}

} // namespace spinewright
