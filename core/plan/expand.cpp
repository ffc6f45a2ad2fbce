#include "core/model/structure.h"
#include "core/plan/stages.h"

namespace spinewright {
namespace {

void addScopesInside(Plan& plan, int scope, std::vector<int>& copiesMade)
{
    const std::vector<Unit>& units = plan.design.units;
    for (int unit = 0; unit < countOf(units); ++unit) {
        if (units[unit].unit != plan.unitOf(scope))
            continue;
        for (int copy = 1; copy <= units[unit].count && copiesMade[unit] != units[unit].total; ++copy) {
            plan.scopes.push_back({.unit = unit, .parent = scope, .copy = copy, .ordinal = ++copiesMade[unit]});
            addScopesInside(plan, countOf(plan.scopes) - 1, copiesMade);
        }
    }
    plan.scopes[scope].end = countOf(plan.scopes);
}

void addDevices(Plan& plan, int groupIndex)
{
    const Group& group = plan.design.groups[groupIndex];
    const Part& part = plan.design.partOf(group);
    Device device{.part = &part,
                  .role = group.role,
                  .group = groupIndex,
                  .heightU = part.heightU,
                  .power = part.devicePower(),
                  .weight = part.deviceWeight()};
    const int begin = countOf(plan.devices);
    for (const int scope : plan.scopesOf(group.unit)) {
        device.scope = scope;
        for (device.index = 0; device.index < group.count && countOf(plan.devices) - begin != group.total;
             ++device.index, ++device.serial)
            plan.devices.edit().push_back(device);
    }
    plan.groups.push_back({.devices = {begin, countOf(plan.devices)}});
}

} // namespace

void expand(Plan& plan)
{
    std::vector<int> copiesMade(plan.design.units.size());
    plan.scopes.emplace_back();
    addScopesInside(plan, 0, copiesMade);
    // With room for the fittings, which seldom outnumber the rest.
    std::size_t devices = 0;
    for (const Group& group : plan.design.groups)
        devices += deviceCount(plan.design, group);
    plan.devices.reserve(2 * devices);
    for (int group = 0; group < countOf(plan.design.groups); ++group)
        addDevices(plan, group);
}

} // namespace spinewright
