#include "core/plan/stages.h"

#include "core/base/background.h"
#include "core/base/cancellation.h"
#include "core/model/structure.h"
#include "core/plan/baseline/built.h"
#include "core/plan/floor/power_paths.h"
#include "core/plan/frozen.h"

namespace spinewright {
namespace {

/// A reserved fabric has been placed and wired to prove that it fits. Only its rack slots remain.
void setAsideReserved(Plan& plan)
{
    if (std::ranges::none_of(plan.design.fabrics, &Fabric::reserved))
        return;
    for (const Group& group : plan.design.groups) {
        const Fabric* fabric = fabricOf(plan.design, group);
        const DeviceRange range = plan.devicesOf(group.id);
        for (int id = range.begin; fabric && fabric->reserved && id < range.end; ++id) {
            plan.devices[id].state = DeviceState::Reserved;
            plan.devices[id].power = Watts();
            plan.devices[id].weight = Kilograms();
        }
    }
    std::erase_if(plan.links.edit(), [&](const Link& link) {
        return plan.devices[link.lower.device].state == DeviceState::Reserved ||
               plan.devices[link.upper.device].state == DeviceState::Reserved;
    });
}

/// A limit on a row decides how its racks are filled, which decides what racks are in the row. So with such a limit,
/// and only then, the racks are filled and laid out again until their rows stay the same.
void placeOnFloor(Plan& plan)
{
    const bool limitsRows =
        std::ranges::any_of(plan.design.limits, [](const Limit& limit) { return limit.row.has_value(); });
    const Plan unplaced = limitsRows ? plan : Plan();
    constexpr int freeRounds = 6;
    constexpr int mostRounds = 24;
    RowHints hints;
    for (int round = 1;; ++round) {
        place(plan, hints);
        addCdus(plan);
        if (plan.built)
            matchVacatedCabinets(plan);
        layOutFloor(plan);
        if (limitsRows)
            plan.laidOut = {};
        if (!limitsRows || round == mostRounds)
            return;
        const RowHints used = hints;
        for (const Rack& rack : plan.racks) {
            std::vector<int>& rows = hints[{rack.scope, rack.use, rack.number}];
            // A rack that keeps changing rows ends up meeting the limits of them all.
            if (round <= freeRounds)
                rows.clear();
            addOnce(rows, rack.row);
        }
        if (hints == used)
            return;
        plan = unplaced;
    }
}

Plan expanded(Design design)
{
    Plan plan{.design = std::move(design)};
    expand(plan);
    matchWithBaseline(plan);
    return plan;
}

void placeAndName(Plan& plan)
{
    placeOnFloor(plan);
    spreadOverTrains(plan);
    assignNames(plan);
}

/// The groups' devices alone, for work that goes on while the plan gains its fittings.
Plan equipmentOf(const Plan& plan)
{
    Plan equipment{.design = plan.design, .scopes = plan.scopes, .groups = plan.groups};
    equipment.devices.edit().assign(plan.devices.begin(), plan.devices.begin() + plan.equipmentCount());
    return equipment;
}

/// Top-of-rack links follow the racks, listed links speak of devices by name, and built ones stay with their racks.
bool canWireBeforePlacing(const Plan& plan)
{
    return !plan.built && std::ranges::none_of(plan.design.connections, [](const Connection& connection) {
        return connection.pattern == Pattern::TopOfRack || connection.pattern == Pattern::Explicit;
    });
}

void placeWhileWiring(Plan& plan)
{
    Plan wired = equipmentOf(plan);
    auto wiring = inBackground(wired.devices.size(), [&wired] { wire(wired); });
    placeAndName(plan);
    wiring.get();
    plan.links = std::move(wired.links);
    plan.wirings = std::move(wired.wirings);
    for (int id = 0; id < plan.equipmentCount(); ++id)
        plan.devices[id].links = wired.devices[id].links;
}

void equip(Plan& plan, const WiringReader& reader)
{
    setAsideReserved(plan);
    if (plan.design.frozen) {
        restoreFrozen(plan);
        tally(plan);
        if (reader)
            reader(plan);
        return;
    }
    Plan wired;
    if (reader) {
        wired = equipmentOf(plan);
        // Cabling moves no link, and writes nothing that the reader may read.
        wired.links.borrow(plan.links);
    }
    auto reading = inBackground(wired.links.size(), [&] {
        if (reader)
            reader(wired);
    });
    cable(plan);
    tally(plan);
    reading.get();
}

} // namespace

Plan makeFloorPlan(Design design)
{
    Plan plan = expanded(std::move(design));
    placeAndName(plan);
    return plan;
}

Plan makePlan(Design design, const WiringReader& reader)
{
    Plan plan = expanded(std::move(design));
    if (canWireBeforePlacing(plan)) {
        placeWhileWiring(plan);
    } else {
        placeAndName(plan);
        wire(plan);
    }
    stopIfCancelled();
    equip(plan, reader);
    return plan;
}

void finishPlan(Plan& plan, const WiringReader& reader)
{
    wire(plan);
    equip(plan, reader);
}

Wiring wiringOf(Design design, ItemId connection)
{
    const ItemId fabric = itemOf<Connection>(design, connection).fabric;
    Plan plan = makeFloorPlan(std::move(design));
    std::erase_if(plan.design.connections, [&](const Connection& other) { return other.fabric != fabric; });
    wire(plan);
    return plan.wirings[indexOf<Connection>(plan.design, connection)];
}

} // namespace spinewright
