#include "core/plan/replan.h"

#include "core/model/structure.h"
#include "core/plan/stages.h"

#include <cmath>
#include <span>

namespace spinewright {

namespace {

template <class Item, class Blank>
bool sameBut(const std::vector<Item>& a, const std::vector<Item>& b, Blank blank)
{
    return std::ranges::equal(a, b, [&](Item first, Item second) {
        blank(first);
        blank(second);
        return first == second;
    });
}

/// A plan points into its parts, so they must be the very same. What is only bought has no place in it.
bool haveSameParts(const Design& a, const Design& b)
{
    const auto placed = [](const Design& design) {
        std::vector<const Part*> parts;
        for (const SharedPart& part : design.parts.all())
            if (!part->isOnlyBought())
                parts.push_back(&*part);
        return parts;
    };
    return placed(a) == placed(b);
}

/// What expand() and wire() read, but for the racks that top-of-rack links depend on.
bool haveSameEquipment(const Design& a, const Design& b)
{
    const auto wiringOnly = [](Fabric& fabric) {
        fabric = {.id = fabric.id, .role = fabric.role, .planes = fabric.planes, .reserved = fabric.reserved};
    };
    return haveSameParts(a, b) && a.connections == b.connections && a.bringUp.ports == b.bringUp.ports &&
           sameBut(a.fabrics, b.fabrics, wiringOnly) &&
           sameBut(a.units, b.units,
                   [](Unit& unit) {
                       unit = {.id = unit.id, .unit = unit.unit, .count = unit.count, .total = unit.total};
                   }) &&
           sameBut(a.groups, b.groups, [](Group& group) {
               group = {.id = group.id,
                        .unit = group.unit,
                        .part = group.part,
                        .role = group.role,
                        .count = group.count,
                        .total = group.total};
           });
}

/// How much of a baseline stays depends on what is asked of the fabrics, and on where the user has put racks.
bool haveSameBaseline(const Design& a, const Design& b)
{
    return a.baseline == b.baseline && a.isAfresh == b.isAfresh &&
           (!a.baseline ||
            (a.spots == b.spots && std::ranges::equal(a.fabrics, b.fabrics, {}, &Fabric::asked, &Fabric::asked)));
}

bool fillsRacksAlike(const Limit& was, const Limit& now, const LimitLeeway& leeway)
{
    Limit same = now;
    std::tie(same.value, same.position) = std::tie(was.value, was.position);
    if (same != was || was.value == now.value)
        return same == was;
    // These decide more than when a rack is full: the rows, the PDUs or the CDUs.
    using enum LimitKind;
    if (contains(std::array{Feeds, RowPower, HallSize, CoolantTemperature}, was.kind) || was.row || was.value == 0 ||
        now.value == 0)
        return false;
    return !exceeds(leeway.mostAllowed, now.allowed()) &&
           (std::isinf(leeway.leastRefused) || exceeds(leeway.leastRefused, now.allowed()));
}

/// What place(), the automatic layout, the names and the cables' routes read, beyond the equipment.
bool haveSameRacks(const Plan& earlier, const Design& now)
{
    const Design& was = earlier.design;
    if (!areLaidOutAlike(was, now) || was.pins != now.pins || was.rackNames != now.rackNames ||
        was.bringUp.naming != now.bringUp.naming || was.frozen != now.frozen || was.limits.size() != now.limits.size())
        return false;
    // A limit on a row makes packing repeat, and the leeways are only those of the last round.
    if (std::ranges::any_of(was.limits, [](const Limit& limit) { return limit.row.has_value(); }) &&
        !std::ranges::equal(was.limits, now.limits, {}, &Limit::value, &Limit::value))
        return false;
    for (std::size_t index = 0; index < was.limits.size(); ++index)
        if (!fillsRacksAlike(was.limits[index], now.limits[index], earlier.leeways[index]))
            return false;
    return sameBut(was.units, now.units, [](Unit& unit) { unit = {.prefix = unit.prefix}; }) &&
           sameBut(was.groups, now.groups,
                   [](Group& group) { std::tie(group.position, group.label) = std::pair(Point(), ""); });
}

/// Whether the links and their ports follow from the equipment alone.
bool isWiredApartFromRacks(const Plan& earlier, const Plan& placed)
{
    const Design& design = earlier.design;
    if (design.frozen || design.baseline || placed.design.frozen ||
        std::ranges::any_of(design.fabrics, &Fabric::reserved) ||
        std::ranges::any_of(earlier.wirings, [](const Wiring& wiring) { return !wiring.faults.empty(); }))
        return false;
    const int equipment = earlier.equipmentCount();
    return std::ranges::count(design.connections, Pattern::TopOfRack, &Connection::pattern) == 0 ||
           std::ranges::equal(std::span(earlier.devices.read()).first(equipment),
                              std::span(placed.devices.read()).first(equipment), {}, &Device::rack, &Device::rack);
}

} // namespace

Replanned replan(Design design, const Plan& earlier, const WiringReader& reader)
{
    // A new member stops this compiling. Say what it changes: here, in reanalyse() and in the evaluation's
    // changedInputs().
    [[maybe_unused]] const auto& [title, description, purpose, schedulers, nextId, fabrics, units, groups, connections,
                                  limits, hall, parts, pins, spots, rackNames, keepOuts, halls, hallChoices,
                                  powerSystems, procurement, slices, phases, workload, renting, review, bringUp, frozen,
                                  baseline, isAfresh, unknown] = design;

    if (!haveSameEquipment(earlier.design, design) || !haveSameBaseline(earlier.design, design))
        return {makePlan(std::move(design), reader)};
    const bool areRacksMoved = earlier.design.spots != design.spots;
    if (haveSameRacks(earlier, design) &&
        (!areRacksMoved || (!earlier.laidOut.empty() && !design.frozen && !namesUse(design, "row") &&
                            std::ranges::none_of(design.connections, &Connection::trunked)))) {
        Plan plan = earlier.lent();
        plan.design = std::move(design);
        if (!areRacksMoved)
            return {std::move(plan), Kept::Everything};
        moveRacksAgain(plan);
        if (const std::optional<std::vector<int>> recabled = recable(plan, earlier)) {
            tallyAgain(plan, earlier, *recabled);
            return {std::move(plan), Kept::Wiring};
        }
        design = std::move(plan.design);
    }
    Plan plan = makeFloorPlan(std::move(design));
    if (!isWiredApartFromRacks(earlier, plan)) {
        finishPlan(plan, reader);
        return {std::move(plan)};
    }
    plan.wirings = earlier.wirings;
    plan.links.reserve(earlier.links.size());
    std::vector<Link>& links = plan.links.edit();
    for (const Link& link : earlier.links)
        links.push_back({.connection = link.connection,
                         .fabric = link.fabric,
                         .lower = link.lower,
                         .upper = link.upper,
                         .gbps = link.gbps,
                         .route = link.isListed ? link.route : Metres(),
                         .isListed = link.isListed,
                         .leastMedium = link.leastMedium});
    for (int id = 0; id < plan.equipmentCount(); ++id)
        plan.devices[id].links = earlier.devices[id].links;
    cable(plan);
    tally(plan);
    return {std::move(plan), Kept::Wiring};
}

} // namespace spinewright
