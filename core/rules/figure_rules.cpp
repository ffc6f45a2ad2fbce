#include "core/rules/rule_context.h"

namespace spinewright {
namespace {

std::vector<ItemId> groupsUsing(const Design& design, const Part& part)
{
    std::vector<ItemId> groups;
    for (const Group& group : design.groups)
        if (group.part == part.id)
            groups.push_back(group.id);
    return groups;
}

void checkUnknown(const RuleContext& context, const Part& part)
{
    const bool lacksPower = !part.designPower && part.category != Category::Rack && part.category != Category::Fibre;
    const bool lacksWeight = !part.weight && part.isWeighed();
    if (!lacksPower && !lacksWeight)
        return;
    context.report("unknown-figure", found::UnknownFigure{&part, lacksPower, lacksWeight}, theIds({part.id}),
                   groupsUsing(context.design, part));
}

} // namespace

void checkFigures(const RuleContext& context)
{
    std::vector<const Part*> parts;
    for (const BomLine& line : context.analysis.bom)
        if (!line.isExtra && !line.part->licence)
            addOnce(parts, line.part);
    std::vector<std::string> assumed;
    std::vector<ItemId> groups;
    for (const Part* part : parts) {
        checkUnknown(context, *part);
        if (part->weakestGrade() != Grade::Assumed)
            continue;
        assumed.push_back(part->id);
        for (const ItemId group : groupsUsing(context.design, *part))
            groups.push_back(group);
    }
    if (!assumed.empty())
        context.report("assumed-figure", found::AssumedFigures{}, theIds(assumed), groups);
}

} // namespace spinewright
