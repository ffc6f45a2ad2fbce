#include "core/sizing/carry_places.h"

#include "core/model/auto_fabric.h"
#include "core/model/structure.h"
#include "core/plan/baseline/built.h"
#include "core/plan/stages.h"

#include <set>

namespace spinewright {

namespace {

/// How many of the group a full copy of the unit holds.
int frameSize(const Design& design, const Group& group, ItemId unit)
{
    return deviceCountIn(design, Group{.unit = group.unit, .count = group.count}, unit);
}

bool isFramedAlike(const Design& before, const Group& was, const Design& after, const Group& now)
{
    const auto sizes = [](const Design& design, const Group& group) {
        std::vector<std::pair<ItemId, int>> all;
        for (const ItemId unit : unitChain(design, group.unit))
            all.emplace_back(unit, frameSize(design, group, unit));
        return all;
    };
    return sizes(before, was) == sizes(after, now);
}

/// A phase builds as many nodes as it did, and the units and pods that hold those.
void carryPhases(const Design& before, const Group& was, Design& after, const Group& now)
{
    for (Phase& phase : after.phases) {
        std::optional<int> nodes;
        std::erase_if(phase.counts, [&](const PhaseCount& each) {
            const bool isOfFrame = contains(unitChain(before, was.unit), each.item);
            if (each.item != was.id && !isOfFrame)
                return false;
            const int built = each.count * (isOfFrame ? frameSize(before, was, each.item) : 1);
            nodes = std::min(built, nodes.value_or(built));
            return true;
        });
        if (!nodes)
            continue;
        if (now.unit == ItemId::None || *nodes % now.count != 0)
            phase.counts.push_back({now.id, *nodes});
        for (const ItemId unit : unitChain(after, now.unit))
            phase.counts.push_back({unit, divideRoundingUp(*nodes, frameSize(after, now, unit))});
        std::ranges::sort(phase.counts, {}, &PhaseCount::item);
    }
}

class PlaceCarrier {
public:
    /// The racks are filled only where units have changed, as that takes a while.
    PlaceCarrier(const Design& before, const Design& after, bool areUnitsAlike)
        : m_was{.design = before}, m_now{.design = after}
    {
        for (Plan* plan : {&m_was, &m_now}) {
            plan->design.pins.clear();
            expand(*plan);
            if (areUnitsAlike)
                continue;
            matchWithBaseline(*plan);
            place(*plan);
        }
    }

    /// A rack is the one that has its first device now. One that only a pin makes outlives its unit's frame.
    void carry(RackKey& key) const
    {
        const int old = m_was.cabinetWith(key);
        if (const int device = old == noIndex ? noIndex : deviceNow(m_was.racks[old].devices.front());
            device != noIndex)
            key = m_now.keyOf(m_now.racks[m_now.devices[device].rack]);
        else if (key.path.empty() && !findItem<Unit>(m_now.design, key.unit))
            key.unit = ItemId::None;
    }

    bool carry(DevicePin& pin) const
    {
        const int device = deviceNow(m_was.deviceAt(pin.group, pin.device));
        if (device == noIndex)
            return false;
        pin.device = m_now.keyOf(device).address;
        carry(pin.rack);
        return true;
    }

private:
    /// A device is the one with its number through the whole design, which is what its name says.
    int deviceNow(int old) const
    {
        const ItemId group = old == noIndex ? ItemId::None : m_was.groupOf(m_was.devices[old]).id;
        if (!findItem<Group>(m_now.design, group))
            return noIndex;
        const int device = m_now.devicesOf(group).begin + old - m_was.devicesOf(group).begin;
        return device < m_now.devicesOf(group).end ? device : noIndex;
    }

    Plan m_was;
    Plan m_now;
};

} // namespace

void carryPlaces(const Design& before, Design& after)
{
    bool areUnitsAlike = true;
    for (const Group& was : before.groups) {
        if (const auto* now = findItem<Group>(after, was.id);
            now && was.role == Role::Node && !isFramedAlike(before, was, after, *now)) {
            carryPhases(before, was, after, *now);
            areUnitsAlike = false;
        }
    }
    if (after.pins.empty() && (areUnitsAlike || (after.spots.empty() && after.rackNames.empty() &&
                                                 std::ranges::none_of(after.limits, [](const Limit& limit) {
                                                     return limit.rack.has_value();
                                                 }))))
        return;
    const PlaceCarrier carrier(before, after, areUnitsAlike);
    std::vector<DevicePin> pins;
    for (DevicePin pin : after.pins)
        if (carrier.carry(pin) || !solverOf(before, pin.group))
            pins.push_back(pin);
    after.pins.assign(std::move(pins));

    // Two racks that have become one stand where the first was put.
    std::vector<RackSpot> spots;
    std::set<std::string> taken;
    for (RackSpot spot : after.spots) {
        carrier.carry(spot.rack);
        if (taken.insert(spot.rack.text()).second)
            spots.push_back(spot);
    }
    after.spots.assign(std::move(spots));
    std::vector<RackName> names;
    taken.clear();
    for (RackName named : after.rackNames) {
        carrier.carry(named.rack);
        if (taken.insert(named.rack.text()).second)
            names.push_back(named);
    }
    after.rackNames.assign(std::move(names));
    for (Limit& limit : after.limits)
        if (limit.rack)
            carrier.carry(*limit.rack);
}

} // namespace spinewright
