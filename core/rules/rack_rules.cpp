#include "core/base/text.h"
#include "core/base/tr_format.h"
#include "core/design/hall_edits.h"
#include "core/rules/rack_findings.h"

#include <fmt/core.h>

namespace spinewright {
namespace {

void checkGroupFit(const RuleContext& context, const Group& group, const GroupPlacement& placement)
{
    const Part& part = context.design.partOf(group);

    if (part.maxPerRack && placement.mostInRack > *part.maxPerRack)
        context.report({"vendor-rack-maximum",
                        Severity::Warning,
                        tr("A rack holds {} × {}; the vendor advises at most {}", placement.mostInRack, part.name,
                           *part.maxPerRack),
                        context.namesIn(group.id),
                        {group.id},
                        Fix{tr("Unpin them"),
                            [id = group.id](Design design) {
                                design.pins.eraseIf([id](const DevicePin& pin) { return pin.group == id; });
                                return setField(id, &Group::perRack, std::nullopt)(std::move(design));
                            }},
                        {},
                        placement.mostInRack});
    const int trays = part.nodesPerItem();
    if (const int missing = (placement.racks * trays) - placement.devices.size(); part.rackScale && missing > 0)
        context.report({"part-filled-system",
                        Severity::Warning,
                        tr("A {} is bought as a whole rack of {} trays; the figures leave out {} that the BOM includes",
                           part.name, trays, counted(missing, "tray")),
                        context.namesIn(group.id),
                        {group.id},
                        Fix{tr("Use whole racks"), changeItem<Group>(group.id, [trays](Group& changed) {
                                changed.count = divideRoundingUp(changed.count, trays) * trays;
                                if (changed.total)
                                    changed.total = divideRoundingUp(*changed.total, trays) * trays;
                            })}});
}

/// Pins can put a group's devices into racks of different sizes, so each device is measured against its own.
void checkDeviceFit(const RuleContext& context, const char* rule, std::optional<Metres> Part::*needed,
                    Metres Cabinet::*offered, std::string_view words)
{
    const Plan& plan = context.plan;
    for (const Group& group : context.design.groups) {
        const Part& part = context.design.partOf(group);
        const DeviceRange range = plan.devicesOf(group.id);
        std::vector<int> devices;
        for (int id = range.begin; part.*needed && id < range.end; ++id)
            if (exceeds((part.*needed)->value, (plan.racks[plan.devices[id].rack].cabinet.*offered).value))
                devices.push_back(id);
        if (devices.empty())
            continue;
        const Cabinet& cabinet = plan.racks[plan.devices[devices.front()].rack].cabinet;
        context.report({rule,
                        Severity::Error,
                        fmt::format(fmt::runtime(words), part.name, display(part.*needed), display(cabinet.*offered)),
                        plan.deviceNames(devices),
                        {group.id}});
    }
}

std::optional<std::pair<int, int>> clashIn(const Plan& plan, const Rack& rack)
{
    for (const int pinned : rack.devices) {
        const Device& first = plan.devices[pinned];
        if (!first.isPinned)
            continue;
        for (const int other : rack.devices)
            if (const Device& second = plan.devices[other];
                other != pinned &&
                std::max(first.u, second.u) < std::min(first.u + first.heightU, second.u + second.heightU))
                return std::pair(pinned, other);
    }
    return std::nullopt;
}

void checkIdlePins(const RuleContext& context)
{
    std::vector<DevicePin> idle;
    Finding finding{.rule = "idle-pin", .severity = Severity::Note};
    for (const int index : context.plan.idlePins)
        addOnce(finding.items, idle.emplace_back(context.design.pins[index]).group);
    if (idle.empty())
        return;
    finding.message = tr("{} a device or a unit that the design no longer has, or a tray that cannot move",
                         counted(countOf(idle), "pin names", "pins name"));
    finding.fix = Fix{tr("Forget them"), changeDesign([idle](Design& design) {
                          design.pins.eraseIf([&](const DevicePin& pin) { return contains(idle, pin); });
                      })};
    context.report(std::move(finding));
}

} // namespace

void checkRacks(const RuleContext& context)
{
    const Plan& plan = context.plan;
    reportRacks(
        context, "rack-height", Severity::Error,
        [&](const Rack& rack) {
            const int needed = std::max(rack.load.usedU, plan.topOf(rack));
            return needed > rack.cabinet.heightU ? tr("needs {}U and has {}U", needed, rack.cabinet.heightU) : "";
        },
        makeRoom, [&](const Rack& rack) { return std::max(rack.load.usedU, plan.topOf(rack)) - rack.cabinet.heightU; });
    reportRacks(
        context, "rack-static-load", Severity::Error,
        [](const Rack& rack) {
            const std::optional<Kilograms>& rating = rack.cabinet.staticLoad;
            return rating && exceeds(rack.load.contents.known.value, rating->value)
                       ? tr("holds {} and is rated for {}", display(rack.load.contents), display(rating))
                       : "";
        },
        makeRoom, [](const Rack& rack) { return rack.load.contents.known / *rack.cabinet.staticLoad; });
    reportRacks(
        context, "slot-overlap", Severity::Error,
        [&](const Rack& rack) {
            const auto clash = clashIn(plan, rack);
            return clash ? tr("has {} pinned where {} is", plan.devices[clash->first].name,
                              plan.devices[clash->second].name)
                         : "";
        },
        unpinRacks);
    checkDeviceFit(context, "rack-depth", &Part::depth, &Cabinet::depth, tr("A {} is {} deep, and its rack {}"));
    checkDeviceFit(context, "rack-width", &Part::width, &Cabinet::width,
                   tr("A {} needs a rack {} wide, and has one of {}"));
    for (int index = 0; index < countOf(context.design.groups); ++index)
        checkGroupFit(context, context.design.groups[index], plan.groups[index]);
    checkIdlePins(context);
}

} // namespace spinewright
