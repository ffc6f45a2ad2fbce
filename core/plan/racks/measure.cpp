#include "core/plan/racks/measure.h"

#include "core/model/structure.h"
#include "core/plan/racks/circuits.h"

namespace spinewright {
namespace {

/// What each kilogram of the rack counts for against a floor limit.
double shareOfWeight(LimitKind kind, const Rack& rack, const Hall& hall)
{
    switch (kind) {
    case LimitKind::FloorLoad:
        return 1 / rack.footprint().value;
    case LimitKind::FloorUniform:
        return 1 / spreadArea(rack, hall).value;
    case LimitKind::FloorPoint:
        return 1.0 / feetPerRack;
    case LimitKind::FloorRolling:
        return rack.part->rackScale ? 1 : 0;
    default:
        return 0;
    }
}

Measured inKilowatts(const Total<Watts>& total)
{
    return {kilowatts(total.known), total.incomplete};
}

} // namespace

Measured measure(LimitKind kind, const Rack& rack, const Hall& hall)
{
    if (kind == LimitKind::HallPower && rack.use == RackUse::Cooling)
        return {kilowatts(drawOf(rack)), !rack.part->designPower};
    switch (kind) {
    case LimitKind::RackPower:
    case LimitKind::HallPower:
    case LimitKind::RowPower:
    case LimitKind::Feeds:
        return inKilowatts(rack.load.power);
    case LimitKind::RackAir:
    case LimitKind::HallAir:
        return inKilowatts(rack.load.air());
    case LimitKind::HallLiquid:
        return inKilowatts({rack.load.liquid, rack.load.power.incomplete});
    case LimitKind::MaxHeight:
        return {rack.use == RackUse::Cooling ? 0.0 : rack.cabinet.heightU};
    default:
        break;
    }
    const double share = shareOfWeight(kind, rack, hall);
    return {rack.weight().known.value * share, share > 0 && rack.weight().incomplete};
}

SquareMetres spreadArea(const Rack& rack, const Hall& hall)
{
    const auto half = [&](Metres clear) { return std::min(clear, hall.spacing.spreadWidth) / 2; };
    return rack.spread.value_or((rack.cabinet.width + half(hall.spacing.rackGap) * 2) *
                                (rack.cabinet.depth + half(hall.coldAisle) + half(hall.hotAisle)));
}

std::optional<Kilograms> weightAllowed(const Limit& limit, const Rack& rack, const Hall& hall)
{
    const double share = shareOfWeight(limit.kind, rack, hall);
    return share > 0 ? std::optional(Kilograms(limit.value / share)) : std::nullopt;
}

bool holdsFor(const Plan& plan, const Limit& limit, const Rack& rack, std::span<const int> rows)
{
    if (!limit.holdsIn(plan.design.hallId(rack.hall)))
        return false;
    if (limit.rack)
        return limit.rack->number == rack.number && limit.rack->use == rack.use && limit.rack == plan.keyOf(rack);
    if (limit.row)
        return contains(rows, *limit.row - 1);
    return limit.depth || isWithin(plan.design, plan.unitOf(rack.scope), limit.unit);
}

std::vector<int> limitsOn(const Plan& plan, const Rack& rack, const std::vector<int>& rows)
{
    std::vector<int> found;
    for (int index = 0; index < countOf(plan.design.limits); ++index)
        if (holdsFor(plan, plan.design.limits[index], rack, rows))
            found.push_back(index);
    return found;
}

const Limit* tightestOn(const Plan& plan, const Rack& rack, std::initializer_list<LimitKind> kinds)
{
    const Limit* tightest = nullptr;
    for (const int index : rack.limits)
        if (const Limit& limit = plan.design.limits[index];
            contains(kinds, limit.kind) && (!tightest || limit.allowed() < tightest->allowed()))
            tightest = &limit;
    return tightest;
}

const Limit* feedsOf(const Plan& plan, const Rack& rack)
{
    return rack.use == RackUse::Cooling ? nullptr : tightestOn(plan, rack, {LimitKind::Feeds});
}

std::optional<Kilograms> weightAllowed(const Plan& plan, const Rack& rack)
{
    std::optional<Kilograms> least;
    for (const int index : rack.limits)
        if (const std::optional<Kilograms> weight = weightAllowed(plan.design.limits[index], rack, plan.design.hall))
            least = std::min(*weight, least.value_or(*weight));
    return least;
}

std::optional<Watts> rowPowerAllowed(const Plan& plan, const Rack& rack)
{
    std::optional<Watts> least;
    for (const int index : rack.limits)
        if (const std::optional<Watts> power = plan.design.limits[index].rowPower())
            least = std::min(*power, least.value_or(*power));
    return least;
}

} // namespace spinewright
