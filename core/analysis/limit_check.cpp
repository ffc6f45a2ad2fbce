#include "core/analysis/limit_check.h"

#include "core/plan/floor/floor_geometry.h"
#include "core/plan/racks/measure.h"

#include "core/plan/racks/circuits.h"
#include <limits>
#include <map>
#include <ranges>

namespace spinewright {
namespace {

void judge(LimitCheck& check, const Limit& limit, int subject, const Measured& measured)
{
    check.incomplete = check.incomplete || measured.incomplete;
    if (check.worstSubject == noIndex || exceeds(measured.amount, check.worst)) {
        check.worst = measured.amount;
        check.worstSubject = subject;
    }
    if (exceeds(measured.amount, limit.allowed()))
        check.over.push_back(subject);
    else if (infoOf(limit.kind).isCapacity && measured.amount > 0 &&
             !exceeds(limit.allowed() * warningFraction, measured.amount))
        check.nearlyOver.push_back(subject);
}

/// A CDU bears on the floor and on the total power, and on nothing else that a limit measures.
std::vector<int> cabinetsUnder(const Plan& plan, const Limit& limit)
{
    const int count = infoOf(limit.kind).family == LimitFamily::Floor || limit.kind == LimitKind::HallPower
                          ? plan.cabinetCount()
                          : countOf(plan.racks);
    std::vector<int> found;
    for (int id = 0; id < count; ++id)
        if (holdsFor(plan, limit, plan.cabinet(id), {&plan.cabinet(id).row, 1}))
            found.push_back(id);
    return found;
}

LimitCheck checkSize(const Plan& plan, const Limit& limit)
{
    const auto holdsIn = [&](int hall) { return limit.holdsIn(plan.design.hallId(hall)); };
    Point needed;
    for (int hall = 0; hall < plan.design.hallCount(); ++hall) {
        const Point own = holdsIn(hall) ? floorNeeded(plan, hall) : Point();
        needed = {std::max(needed.x, own.x), std::max(needed.y, own.y)};
    }
    LimitCheck check{.worst = needed.x, .worstSubject = needed.x > 0 ? 0 : noIndex, .depthNeeded = needed.y};
    const Box walls{0, 0, limit.value, limit.depth.value_or(Metres(limit.value)).value};
    for (int id = 0; id < plan.cabinetCount(); ++id)
        if (holdsIn(plan.cabinet(id).hall) && !walls.holds(plan.cabinet(id).outline()))
            check.over.push_back(id);
    return check;
}

LimitCheck checkTemperature(const Plan& plan, const Limit& limit)
{
    LimitCheck check;
    for (const int rack : cabinetsUnder(plan, limit)) {
        for (const int id : plan.racks[rack].devices) {
            const std::optional<TemperatureRange> range = temperatureRangeOf(plan.devices[id], limit.kind);
            if (!range)
                continue;
            check.incomplete = check.incomplete || !range->most;
            if (range->most && (check.worstSubject == noIndex || *range->most < check.worst))
                std::tie(check.worst, check.worstSubject) = std::pair(*range->most, rack);
            if (!range->admits(limit.value) && (check.over.empty() || check.over.back() != rack))
                check.over.push_back(rack);
        }
    }
    return check;
}

int copyHolding(const Plan& plan, const Rack& rack, ItemId unit)
{
    int scope = rack.scope;
    while (scope > 0 && plan.unitOf(scope) != unit)
        scope = plan.scopes[scope].parent;
    return scope;
}

LimitCheck checkSums(const Plan& plan, const Limit& limit)
{
    LimitCheck check{.subject = limit.row || limit.kind == LimitKind::RowPower ? LimitCheck::Rows : LimitCheck::Scopes};
    if (check.subject == LimitCheck::Scopes && limit.unit == ItemId::None && limit.hall != ItemId::None)
        check.subject = LimitCheck::Halls;
    std::map<int, Measured> sums;
    const auto add = [&](int subject, const Rack& rack) {
        const Measured measured = measure(limit.kind, rack, plan.design.hall);
        Measured& sum = sums[subject];
        sum = {sum.amount + measured.amount, sum.incomplete || measured.incomplete};
    };
    for (const int id : cabinetsUnder(plan, limit)) {
        const Rack& rack = plan.cabinet(id);
        if (check.subject != LimitCheck::Rows) {
            add(check.subject == LimitCheck::Halls ? rack.hall : copyHolding(plan, rack, limit.unit), rack);
        } else if (!sums.contains(rack.row)) {
            for (const int neighbour : plan.rows[rack.row].cabinets)
                add(rack.row, plan.cabinet(neighbour));
        }
    }
    for (const auto& [subject, sum] : sums)
        judge(check, limit, subject, sum);
    return check;
}

} // namespace

LimitCheck checkLimit(const Plan& plan, const Limit& limit)
{
    if (limit.kind == LimitKind::HallSize)
        return checkSize(plan, limit);
    if (limit.kind == LimitKind::AirTemperature || limit.kind == LimitKind::CoolantTemperature)
        return checkTemperature(plan, limit);
    if (!infoOf(limit.kind).perRack && !limit.rack)
        return checkSums(plan, limit);
    LimitCheck check;
    for (const int id : cabinetsUnder(plan, limit))
        judge(check, limit, id, measure(limit.kind, plan.cabinet(id), plan.design.hall));
    return check;
}

double fractionUsed(const Limit& limit, const LimitCheck& check)
{
    if (limit.depth)
        return std::max(check.worst / limit.value, check.depthNeeded / limit.depth->value);
    if (limit.allowed() > 0)
        return check.worst / limit.allowed();
    return check.worst > 0 ? std::numeric_limits<double>::infinity() : 0;
}

Watts peakUnder(const Plan& plan, const Limit& limit, const std::vector<Watts>& peaks)
{
    std::map<int, Watts> sums{{0, Watts()}};
    for (const int id : cabinetsUnder(plan, limit))
        sums[copyHolding(plan, plan.cabinet(id), limit.unit)] +=
            id < countOf(peaks) ? peaks[id] : drawOf(plan.cabinet(id));
    return std::ranges::max(sums | std::views::values);
}

std::string nameOfSubject(const Plan& plan, const LimitCheck& check, int subject)
{
    if (check.subject == LimitCheck::Halls)
        return plan.design.hallName(subject);
    if (check.subject == LimitCheck::Scopes)
        return plan.placeName(subject);
    return check.subject == LimitCheck::Rows ? rowName(subject) : plan.cabinet(subject).name;
}

Point floorNeeded(const Plan& plan, int hall)
{
    const Hall& settings = plan.design.hall;
    Box needed;
    for (const Row& row : plan.rows) {
        if (row.cabinets.empty() || row.hall != hall)
            continue;
        for (const Box& aisle : aislesOf(row.outline, row.facing, settings))
            needed = needed.joined(aisle);
        needed = needed.joined(
            stripBeside(row.outline, runsAcross(row.facing) ? Facing::East : Facing::South, settings.coldAisle));
    }
    return {needed.right(), needed.bottom()};
}

std::optional<TemperatureRange> temperatureRangeOf(const Device& device, LimitKind kind)
{
    const Part& part = *device.part;
    if (device.fitting > 0 || device.state == DeviceState::Reserved)
        return std::nullopt;
    if (kind == LimitKind::AirTemperature)
        return TemperatureRange{part.minAirCelsius, part.maxAirCelsius};
    if (part.liquidFraction == 0)
        return std::nullopt;
    return part.coolant ? TemperatureRange{part.coolant->minCelsius, part.coolant->maxCelsius} : TemperatureRange();
}

} // namespace spinewright
