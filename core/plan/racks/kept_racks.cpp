#include "core/plan/racks/kept_racks.h"

#include "core/model/structure.h"
#include "core/plan/baseline/built.h"
#include "core/plan/racks/rack_slots.h"

namespace spinewright {

namespace {

/// A rack-scale system's own switches do not count, as they stay or go with its rack.
std::vector<bool> groupsWiredInRack(const Design& design)
{
    std::vector<bool> isSo(design.groups.size());
    for (const Group& group : design.groups)
        for (const Connection* connection : topOfRackConnections(design, group))
            if (!joinsOwnSwitches(design, *connection))
                isSo[indexOf<Group>(design, connection->lower)] = isSo[indexOf<Group>(design, connection->upper)] =
                    true;
    return isSo;
}

} // namespace

bool standsApart(const Group& group)
{
    return isSwitch(group.role) && group.mounting == Mounting::NetworkRacks;
}

bool sharesRacks(const Design& design, const Group& group)
{
    return group.role != Role::Node && !group.perRack && topOfRackConnections(design, group).empty();
}

bool takesTurns(const Design& design, const Group& group)
{
    return group.isSpread && group.count > 1 && (group.role != Role::Leaf || copiesOf(design, group.unit) == 1);
}

KeptRacks::KeptRacks(Plan& plan, RackFiller& filler) : m_plan(plan), m_filler(filler)
{
    if (!plan.design.built())
        return;
    const Design& now = plan.design;
    const Design& built = plan.built->design();
    m_areLimitsAsBuilt =
        now.hall == built.hall && std::ranges::equal(now.limits, built.limits, [](Limit limit, const Limit& old) {
            limit.position = old.position;
            return limit == old;
        });
    for (int group = 0; group < countOf(now.groups); ++group) {
        const int old = plan.built->groupWas[group];
        m_isPartAsBuilt.push_back(old != noIndex && now.partOf(now.groups[group]) == built.partOf(built.groups[old]) &&
                                  now.groups[group].perRack == built.groups[old].perRack);
    }
    m_isWiredInRack = groupsWiredInRack(now);
    m_wasWiredInRack = groupsWiredInRack(built);
    for (const DevicePin& pin : built.pins)
        if (const int was = plan.built->expanded.deviceAt(pin.group, pin.device); was != noIndex)
            m_unpinned.insert(plan.built->deviceNow[was]);
    std::map<std::pair<ItemId, std::string>, int> listed;
    for (const DevicePin& pin : now.pins) {
        m_unpinned.erase(plan.deviceAt(pin.group, pin.device));
        if (pin.isListed)
            m_mostListed[pin.group] = std::max(m_mostListed[pin.group], ++listed[{pin.group, pin.rack.text()}]);
    }
    for (int cabinet = 0; cabinet < countOf(plan.built->frozen().cabinets); ++cabinet)
        reopen(cabinet);
    m_count = countOf(plan.racks);
}

/// It may not if it no longer fits its slot, or if the user has since asked for it to stand another way.
bool KeptRacks::mayStay(int device, const FrozenCabinet& cabinet) const
{
    const Device& now = m_plan.devices[device];
    const Device& was = m_plan.built->expanded.devices[now.was];
    const Group& group = m_plan.groupOf(now);
    const Group& old = m_plan.built->expanded.groupOf(was);
    if (now.heightU != was.heightU || ((now.part->rackScale || was.part->rackScale) && now.part->id != cabinet.part))
        return false;
    // Top-of-rack switches and their hosts stand together, or the wiring fails.
    const bool isWiredInRack = m_isWiredInRack[now.group];
    if (isWiredInRack != m_wasWiredInRack[was.group] ||
        (isWiredInRack && m_plan.built->scopeNow[was.scope] != now.scope) || m_unpinned.contains(device))
        return false;
    const bool isNewlySpread = !old.isSpread && now.index % 2 == 1 && takesTurns(m_plan.design, group);
    return group.mounting == old.mounting && (!group.perRack || group.perRack == old.perRack) && !isNewlySpread;
}

void KeptRacks::reopen(int cabinet)
{
    const Built& built = *m_plan.built;
    const FrozenCabinet& old = built.frozen().cabinets[cabinet];
    std::vector<int> staying;
    for (const int was : old.devices)
        if (const int device = built.deviceNow[was]; device != noIndex && mayStay(device, old))
            staying.push_back(device);
    if (staying.empty())
        return;
    const Device first = m_plan.devices[staying.front()];
    if (built.design().part(old.part).rackScale && !first.part->rackScale)
        return;

    const bool isFramedAsBuilt =
        built.scopeNow[old.scope] != noIndex &&
        m_plan.unitOf(first.scope) == built.expanded.unitOf(built.expanded.devices[first.was].scope);
    const int scope = isFramedAsBuilt ? built.scopeNow[old.scope] : first.scope;
    const bool isNumberTaken = std::ranges::any_of(m_filler.racksIn(scope, old.use),
                                                   [&](int other) { return m_plan.racks[other].number == old.number; });
    const int id =
        m_filler.open(staying.front(), scope, old.use, isNumberTaken ? std::nullopt : std::optional(old.number));
    Rack& rack = m_plan.racks[id];
    rack.was = cabinet;
    rack.standsApart = standsApart(m_plan.groupOf(first));

    // What was approved stands as it is, even past a limit, until a limit or a part changes. Then the hosts make way.
    const bool isAsApproved = m_areLimitsAsBuilt && std::ranges::all_of(staying, [&](int device) {
                                  return m_isPartAsBuilt[m_plan.devices[device].group];
                              });
    std::ranges::stable_partition(staying, [&](int device) { return useFor(m_plan.devices[device].role) != rack.use; });
    bool hasItsOwn = false;
    for (const int device : staying) {
        Device& next = m_plan.devices[device];
        const int u = built.frozen().devices[next.was].u;
        const bool isItsOwn = useFor(next.role) == rack.use;
        if (!isAsApproved &&
            ((hasItsOwn && m_filler.stopFor(rack, next)) || u + next.heightU - 1 > rack.cabinet.heightU))
            continue;
        if (int& fit = m_plan.groups[next.group].fitInRack; isItsOwn && !hasItsOwn && fit == 0)
            fit = m_filler.roomFor(rack, next);
        hasItsOwn = hasItsOwn || isItsOwn;
        next.u = u;
        m_filler.mount(id, device);
    }
    slotFittings(rack, old);
    rack.stop = m_filler.stopFor(rack, first).value_or(RackStop{});
}

void KeptRacks::slotFittings(const Rack& rack, const FrozenCabinet& cabinet)
{
    const std::vector<FrozenDevice>& devices = m_plan.built->frozen().devices;
    auto old = std::ranges::find_if(cabinet.devices, [&](int id) { return !devices[id].part.empty(); });
    for (const int id : rack.devices) {
        Device& fitting = m_plan.devices[id];
        if (fitting.fitting == 0)
            continue;
        const bool isSame = old != cabinet.devices.end() && devices[*old].part == fitting.part->id &&
                            devices[*old].heightU == fitting.heightU;
        if (fitting.heightU > 0)
            fitting.u = isSame ? devices[*old].u : noSlot;
        old += isSame ? 1 : 0;
    }
    if (std::ranges::any_of(rack.devices, [&](int id) { return m_plan.devices[id].u == noSlot; }))
        slotWaitingDevices(m_plan, rack);
}

int KeptRacks::countOfGroup(const Rack& rack, int group) const
{
    return static_cast<int>(std::ranges::count_if(
        rack.devices, [&](int id) { return m_plan.devices[id].fitting == 0 && m_plan.devices[id].group == group; }));
}

bool KeptRacks::isFor(const Rack& rack, const Device& device) const
{
    const Group& group = m_plan.groupOf(device);
    if (rack.standsApart != standsApart(group) ||
        ((rack.part->rackScale || device.part->rackScale) && rack.part != device.part))
        return false;
    return std::ranges::none_of(rack.devices, [&](int id) {
        const Device& other = m_plan.devices[id];
        return other.fitting == 0 && other.group != device.group && useFor(other.role) == rack.use &&
               !(sharesRacks(m_plan.design, group) && sharesRacks(m_plan.design, m_plan.groupOf(other)));
    });
}

bool KeptRacks::house(int device)
{
    if (m_count == 0)
        return false;
    Device& newcomer = m_plan.devices[device];
    const Group& group = m_plan.groupOf(newcomer);
    const auto [entry, isNew] = m_withRoom.try_emplace({newcomer.group, newcomer.scope});
    std::vector<int>& racks = entry->second;
    if (isNew)
        std::ranges::copy_if(m_filler.racksIn(newcomer.scope, useFor(newcomer.role)), std::back_inserter(racks),
                             [&](int id) { return id < m_count && isFor(m_plan.racks[id], newcomer); });
    const bool isSpread = takesTurns(m_plan.design, group);
    const auto held = [&](int id) { return isSpread ? countOfGroup(m_plan.racks[id], newcomer.group) : 0; };
    while (!racks.empty()) {
        const auto emptiest = std::ranges::min_element(racks, {}, held);
        Rack& rack = m_plan.racks[*emptiest];
        if (isSpread && 2 * held(*emptiest) >= group.count)
            return false;
        // The racks of a list get no more of a group than the fullest has, and none of one that they lack.
        const auto most = m_mostListed.find(group.id);
        const int own = most == m_mostListed.end() ? 0 : countOfGroup(rack, newcomer.group);
        const bool isAsListed = most != m_mostListed.end() && !group.perRack && (own == 0 || own >= most->second);
        if (const std::optional<int> u =
                isAsListed || m_filler.stopFor(rack, newcomer) ? std::nullopt : freeSlotFor(m_plan, rack, newcomer)) {
            newcomer.u = *u;
            m_filler.mount(*emptiest, device);
            rack.stop = m_filler.stopFor(rack, newcomer).value_or(RackStop{});
            return true;
        }
        racks.erase(emptiest);
    }
    return false;
}

} // namespace spinewright
