#include "core/model/structure.h"
#include "core/plan/racks/kept_racks.h"
#include "core/plan/racks/pins_and_top_switches.h"
#include "core/plan/racks/rack_slots.h"

#include "core/plan/racks/hall_shares.h"
#include <deque>
#include <set>

namespace spinewright {
namespace {

/// Fills one rack after another, group by group.
class Packer {
public:
    Packer(Plan& plan, RackFiller& filler) : m_plan(plan), m_design(plan.design), m_filler(filler), m_kept(plan, filler)
    {
    }

    void run()
    {
        for (int rack = 0; rack < m_kept.count(); ++rack)
            replaceTopSwitches(rack);
        mountListed(m_plan, m_filler, m_kept.count());
        // Hosts go first, because their racks take in the top-of-rack switches.
        for (const bool switches : {false, true})
            for (int index = 0; index < countOf(m_design.groups); ++index)
                if (const Group& group = m_design.groups[index];
                    isSwitch(group.role) == switches && !ridesOnNodeRacks(m_plan, group))
                    placeGroup(index);
        for (int rack = m_kept.count(); rack < countOf(m_plan.racks); ++rack)
            stackSlots(m_plan, m_plan.racks[rack]);
    }

private:
    /// The free switches for the next rack of hosts in `scope`: a rack's worth from each plane of each connection.
    std::vector<int> switchesForRack(const Group& hosts, int scope, const std::vector<const Connection*>& connections)
    {
        std::vector<int> taken;
        for (const Connection* connection : connections) {
            const ItemId shared = commonUnit(m_design, hosts.unit, itemOf<Group>(m_design, connection->upper).unit);
            int outer = scope;
            while (m_plan.unitOf(outer) != shared)
                outer = m_plan.scopes[outer].parent;

            const int planes = itemOf<Fabric>(m_design, connection->fabric).planes;
            auto [waiting, isNew] = m_waiting.try_emplace({connection->upper, outer}, planes);
            const DeviceRange range = m_plan.devicesOf(connection->upper, outer);
            for (int device = range.begin; isNew && device < range.end; ++device)
                waiting->second[m_plan.planeOf(device, planes)].push_back(device);

            for (std::deque<int>& plane : waiting->second) {
                for (int count = 0; count < connection->switchesPerRack && !plane.empty(); plane.pop_front()) {
                    if (m_plan.devices[plane.front()].rack != noIndex)
                        continue;
                    taken.push_back(plane.front());
                    ++count;
                }
            }
        }
        return taken;
    }

    /// Hosts that stay while their top-of-rack switches go get the new ones in the same rack.
    void replaceTopSwitches(int rack)
    {
        const std::vector<int> held = m_plan.racks[rack].devices;
        const auto hasSwitchOf = [&](const Connection* connection) {
            return std::ranges::any_of(
                held, [&](int id) { return m_plan.groupOf(m_plan.devices[id]).id == connection->upper; });
        };
        for (const int id : held) {
            const Device host = m_plan.devices[id];
            std::vector<const Connection*> connections = topOfRackConnections(m_design, m_plan.groupOf(host));
            if (host.fitting != 0 || isSwitch(host.role) || connections.empty())
                continue;
            std::erase_if(connections, hasSwitchOf);
            if (connections.empty())
                return;
            for (const int topSwitch : switchesForRack(m_plan.groupOf(host), host.scope, connections)) {
                m_filler.mount(rack, topSwitch);
                m_plan.devices[topSwitch].u = noSlot;
            }
            slotWaitingDevices(m_plan, m_plan.racks[rack]);
            return;
        }
    }

    /// A new rack with the device, its fittings and its top-of-rack switches in it.
    int openRack(int deviceId)
    {
        const Device first = m_plan.devices[deviceId];
        const Group& group = m_plan.groupOf(first);
        const int rack = m_filler.open(deviceId, first.scope, useFor(first.role));
        m_plan.racks[rack].standsApart = standsApart(group);
        for (const int topSwitch : switchesForRack(group, first.scope, topOfRackConnections(m_design, group)))
            m_filler.mount(rack, topSwitch);
        if (m_measured.insert(first.group).second)
            m_plan.groups[first.group].fitInRack = m_filler.roomFor(m_plan.racks[rack], first);
        m_filler.mount(rack, deviceId);
        return rack;
    }

    void placeGroup(int groupIndex)
    {
        const Group& group = m_design.groups[groupIndex];
        const DeviceRange range = m_plan.groups[groupIndex].devices;
        const bool shares = sharesRacks(m_design, group);
        const int sets = takesTurns(m_design, group) ? 2 : 1;
        for (int id = range.begin; id < range.end; ++id) {
            if (m_plan.devices[id].rack != noIndex || m_kept.house(id))
                continue;
            const Filling filling{m_plan.devices[id].scope, useFor(group.role), standsApart(group),
                                  shares ? noIndex : groupIndex, m_plan.devices[id].index % sets};
            int& rack = m_open.try_emplace(filling, noIndex).first->second;
            const std::optional<RackStop> stop =
                rack == noIndex ? std::nullopt : m_filler.stopFor(m_plan.racks[rack], m_plan.devices[id]);
            if (stop)
                m_plan.racks[rack].stop = *stop;
            if (stop || rack == noIndex)
                rack = openRack(id);
            else
                m_filler.mount(rack, id);
        }
    }

    /// A scope, a use, whether the racks stand apart, the group that has them to itself, and which of two sets they
    /// are.
    using Filling = std::tuple<int, RackUse, bool, int, int>;

    Plan& m_plan;
    const Design& m_design;
    RackFiller& m_filler;
    KeptRacks m_kept;
    std::set<int> m_measured;      ///< Groups whose room in an empty rack is known.
    std::map<Filling, int> m_open; ///< The rack being filled.
    /// Top-of-rack switches not yet placed, by group and scope, then by plane.
    std::map<std::pair<ItemId, int>, std::vector<std::deque<int>>> m_waiting;
};

} // namespace

void place(Plan& plan, const RowHints& hints)
{
    shareHalls(plan);
    RackFiller filler(plan, hints);
    Packer(plan, filler).run();
    mountPinsAndTopSwitches(plan, filler);
    filler.finish();
}

} // namespace spinewright
