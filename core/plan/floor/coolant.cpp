#include "core/plan/floor/coolant.h"

#include "core/plan/racks/measure.h"
#include "core/plan/stages.h"

#include <cmath>

namespace spinewright {
namespace {

/// Between the data sheet's points, on the line that joins them. With no temperature stated, the most that it asks.
LitresPerMinute listedFlow(const std::vector<FlowPoint>& points, std::optional<double> celsius)
{
    const auto above = std::ranges::lower_bound(points, celsius.value_or(1e3), {}, &FlowPoint::celsius);
    if (above == points.end() || above == points.begin())
        return (above == points.end() ? points.back() : points.front()).flow;
    const FlowPoint& below = *(above - 1);
    return below.flow + (above->flow - below.flow) * ((*celsius - below.celsius) / (above->celsius - below.celsius));
}

std::optional<double> warmestSupply(const Plan& plan, const Rack& rack)
{
    std::optional<double> warmest;
    for (const int index : rack.limits)
        if (const Limit& limit = plan.design.limits[index]; limit.kind == LimitKind::CoolantTemperature)
            warmest = std::max(limit.value, warmest.value_or(limit.value));
    const CoolingPlant& plant = plan.design.hall.plant;
    return warmest || !plant.waterCelsius ? warmest : *plant.waterCelsius + plant.ratedApproach;
}

void addToLoop(const Plan& plan, int id, Loop& loop)
{
    const Rack& rack = plan.racks[id];
    loop.racks.push_back(id);
    for (const int device : rack.devices)
        loop.load.heat += plan.devices[device].toLiquid();
    loop.load.flow += coolantFlowOf(plan, rack).known;
    if (const Limit* supply = tightestOn(plan, rack, {LimitKind::CoolantTemperature}))
        loop.supplyCelsius = std::min(supply->value, loop.supplyCelsius.value_or(supply->value));
    // With no approach at all a rule speaks up, and more CDUs would not help.
    const CoolingPlant& plant = plan.design.hall.plant;
    if (plant.waterCelsius && loop.supplyCelsius)
        loop.load.capacityShare = *loop.supplyCelsius > *plant.waterCelsius
                                      ? std::min(1.0, (*loop.supplyCelsius - *plant.waterCelsius) / plant.ratedApproach)
                                      : 1;
}

/// The smallest that needs no more than four working units, or else the largest.
const Part* cduFor(const Design& design, const LoopLoad& load)
{
    if (!design.hall.cdu.empty())
        return &design.part(design.hall.cdu);
    // The size that is built stays.
    if (const Design* built = design.built(); built && built->hall.cdu.empty())
        if (const auto& cabinets = (*built->frozen)->cabinets;
            !cabinets.empty() && cabinets.back().use == RackUse::Cooling && design.parts.find(cabinets.back().part))
            return &design.part(cabinets.back().part);
    constexpr int fewUnits = 4;
    std::vector<const Part*> sizes;
    for (const SharedPart& part : design.parts.all())
        if (part->is(Accessory::Kind::Cdu))
            sizes.push_back(&*part);
    std::ranges::stable_sort(sizes, {}, [](const Part* part) { return part->accessory->heat; });
    for (const Part* part : sizes)
        if (cdusToCarry(load, *part) <= fewUnits || part == sizes.back())
            return part;
    return nullptr;
}

} // namespace

LitresPerMinute flowToCarry(Watts heat, double riseKelvin)
{
    return LitresPerMinute(60 * kilowatts(heat) / (coolantKgPerLitre * coolantKilojoulesPerKgKelvin * riseKelvin));
}

LitresPerMinute waterToCarry(Watts heat, double riseKelvin)
{
    constexpr double kilojoulesPerLitreKelvin = 4.18;
    return LitresPerMinute(60 * kilowatts(heat) / (kilojoulesPerLitreKelvin * riseKelvin));
}

Total<LitresPerMinute> coolantFlowOf(const Plan& plan, const Rack& rack)
{
    Total<LitresPerMinute> flow;
    for (const int id : rack.devices) {
        const Device& device = plan.devices[id];
        const Part& part = *device.part;
        if (part.liquidFraction == 0 || device.state == DeviceState::Reserved || rack.isDown)
            continue;
        if (!part.coolant || part.coolant->flows.empty() || plan.design.hall.plant.flowFollowsRise)
            flow.add(device.power ? std::optional(flowToCarry(device.toLiquid(), plan.design.hall.coolantRise))
                                  : std::nullopt);
        else if (device.fitting == 0)
            flow.add(listedFlow(part.coolant->flows, warmestSupply(plan, rack)) / part.nodesPerItem());
    }
    return flow;
}

bool hasColdPlates(const Rack& rack)
{
    return exceeds(rack.load.liquid.value, rack.load.doorHeat.value);
}

int loopScopeOf(const Plan& plan, const Rack& rack)
{
    const LoopScope loops = plan.design.hall.plant.loops;
    if (loops == LoopScope::Hall)
        return 0;
    return loops == LoopScope::Pod ? plan.outermost(rack.scope) : rack.scope;
}

std::vector<Loop> loopsOf(const Plan& plan)
{
    std::map<std::pair<int, int>, Loop> byPlace;
    for (int id = 0; id < plan.cabinetCount(); ++id) {
        const Rack& rack = plan.cabinet(id);
        const bool isCdu = rack.use == RackUse::Cooling;
        if (!isCdu && !hasColdPlates(rack))
            continue;
        const int scope = loopScopeOf(plan, rack);
        Loop& loop = byPlace.try_emplace({rack.hall, scope}, Loop{rack.hall, scope}).first->second;
        if (isCdu)
            loop.cdus.push_back(id);
        else
            addToLoop(plan, id, loop);
    }
    std::vector<Loop> loops;
    loops.reserve(byPlace.size());
    for (auto& [place, loop] : byPlace)
        loops.push_back(std::move(loop));
    return loops;
}

int cdusToCarry(const LoopLoad& load, const Part& cdu)
{
    const double byHeat = load.heat / cdu.accessory->heat.value_or(Watts(1)) / load.capacityShare;
    const double byFlow = cdu.accessory->flow ? load.flow / *cdu.accessory->flow : 0;
    constexpr double most = 10'000;
    return static_cast<int>(std::ceil(std::min(std::max(byHeat, byFlow), most) - 1e-9));
}

std::pair<const Part*, int> cdusFor(const Design& design, const LoopLoad& load, int hall)
{
    const bool hasNoLiquid = std::ranges::any_of(design.limits, [&](const Limit& limit) {
        return limit.kind == LimitKind::HallLiquid && limit.value == 0 && !limit.row && !limit.rack &&
               limit.unit == ItemId::None && limit.holdsIn(design.hallId(hall));
    });
    const Part* part = design.hall.hasCdus && !hasNoLiquid && load.heat.value > 0 ? cduFor(design, load) : nullptr;
    return {part, part ? design.hall.cduCount.value_or(cdusToCarry(load, *part) + 1) : 0};
}

void addCdus(Plan& plan)
{
    const Design& design = plan.design;
    const std::vector<Loop> loops = loopsOf(plan);
    // A site has one model, which suits its heaviest loop.
    const auto heaviest = std::ranges::max_element(loops, {}, [](const Loop& loop) { return loop.load.heat; });
    const Part* part = loops.empty() ? nullptr : cduFor(design, heaviest->load);
    for (const Loop& loop : loops) {
        if (!part || !cdusFor(design, loop.load, loop.hall).first)
            continue;
        const int count = std::min(design.hall.cduCount.value_or(cdusToCarry(loop.load, *part) + 1),
                                   std::max(2, cduNumbersPerHall / 2 / countOf(loops)));
        const int first = loop.hall == plan.scopes[loop.scope].hall ? 0 : (loop.hall + 1) * cduNumbersPerHall;
        for (int number = first + 1; number <= first + count; ++number)
            plan.cdus.push_back({.part = part,
                                 .cabinet = part->cabinet.value_or(Cabinet{}),
                                 .use = RackUse::Cooling,
                                 .scope = loop.scope,
                                 .number = number,
                                 .hall = loop.hall});
    }
}

} // namespace spinewright
