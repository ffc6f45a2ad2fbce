#include "core/plan/racks/pins_and_top_switches.h"

#include "core/model/structure.h"
#include "core/plan/racks/rack_slots.h"

#include <ranges>
#include <set>

namespace spinewright {
namespace {

int rackFor(const Plan& plan, RackFiller& filler, const RackKey& key, int scope, int device)
{
    const std::vector<int>& racks = filler.racksIn(scope, key.use);
    const auto numberOfRack = [&](int id) { return plan.racks[id].number; };
    const auto found = std::ranges::lower_bound(racks, key.number, {}, numberOfRack);
    return found != racks.end() && numberOfRack(*found) == key.number ? *found
                                                                      : filler.open(device, scope, key.use, key.number);
}

class LateMounter {
public:
    LateMounter(Plan& plan, RackFiller& filler) : m_plan(plan), m_design(plan.design), m_filler(filler) {}

    void run()
    {
        for (const Group& group : m_design.groups)
            if (ridesOnNodeRacks(m_plan, group))
                for (const int scope : m_plan.scopesOf(group.unit))
                    spread(group, scope);
        for (int pin = 0; pin < countOf(m_design.pins); ++pin)
            if (!follow(m_design.pins[pin]))
                m_plan.idlePins.push_back(pin);
        for (const int rack : m_racksWithArrivals)
            relieve(rack);
        for (const auto& [id, device] : m_vacated)
            if (Rack& rack = m_plan.racks[id];
                rack.stop.cause != RackStop::NothingLeft && !m_filler.stopFor(rack, m_plan.devices[device]))
                rack.stop = {RackStop::MovedOut};
    }

private:
    void bringIn(int rack, int device, int u)
    {
        if (m_plan.devices[device].rack != rack) {
            if (const int from = m_plan.devices[device].rack; from != noIndex) {
                m_filler.unmount(device);
                m_vacated.emplace_back(from, device);
            }
            m_filler.mount(rack, device);
        }
        m_plan.devices[device].u = u;
        m_racksWithArrivals.insert(rack);
    }

    void spread(const Group& group, int scope)
    {
        std::vector<int> racks;
        for (int inner = scope; inner < m_plan.scopes[scope].end; ++inner)
            std::ranges::copy(m_filler.racksIn(inner, RackUse::Compute), std::back_inserter(racks));
        std::vector<int> switches;
        const DeviceRange range = m_plan.devicesOf(group.id, scope);
        for (int id = range.begin; id < range.end; ++id)
            if (m_plan.devices[id].rack == noIndex)
                switches.push_back(id);
        for (std::size_t i = 0; i < switches.size(); ++i) {
            // A part-filled design can have a copy of a unit with switches and no nodes.
            if (racks.empty())
                racks.push_back(m_filler.open(switches[i], scope, RackUse::Network));
            bringIn(racks[((2 * i) + 1) * racks.size() / (2 * switches.size())], switches[i], noSlot);
        }
    }

    bool follow(const DevicePin& pin)
    {
        const int device = m_plan.deviceAt(pin.group, pin.device);
        const int scope = m_plan.scopeAt(pin.rack.unit, pin.rack.path);
        // A listed place waits for its device to come back, and a tray has its slot by its system's design.
        if (device == noIndex || scope == noIndex || m_plan.devices[device].part->rackScale)
            return pin.isListed;
        const int rack = rackFor(m_plan, m_filler, pin.rack, scope, device);
        const bool keepsSlot = pin.u == noSlot && m_plan.devices[device].rack == rack;
        bringIn(rack, device, keepsSlot ? m_plan.devices[device].u : pin.u);
        m_plan.devices[device].isPinned = pin.u != noSlot;
        m_held.insert(device);
        return true;
    }

    /// Top-of-rack switches and their hosts belong together, and a pinned count holds as a pinned slot does.
    bool mayLeave(const Device& device, const Rack& rack) const
    {
        const Group& group = m_plan.groupOf(device);
        return !isFixed(device) && device.fitting == 0 && useFor(device.role) == rack.use && !group.perRack &&
               topOfRackConnections(m_design, group).empty();
    }

    int nextToLeave(const Rack& rack) const
    {
        for (const int id : rack.devices | std::views::reverse)
            if (!m_held.contains(id) && mayLeave(m_plan.devices[id], rack))
                return id;
        return noIndex;
    }

    bool tryToHouse(int rackId, int device)
    {
        const Rack& rack = m_plan.racks[rackId];
        if (rack.part->rackScale || m_filler.stopFor(rack, m_plan.devices[device]))
            return false;
        m_filler.mount(rackId, device);
        m_plan.devices[device].u = noSlot;
        if (settleSlots(m_plan, rack))
            return true;
        m_filler.unmount(device);
        settleSlots(m_plan, rack);
        return false;
    }

    void rehouse(int device)
    {
        const int from = m_plan.devices[device].rack;
        const int scope = m_plan.devices[device].scope;
        const RackUse use = m_plan.racks[from].use;
        m_filler.unmount(device);
        for (const int rack : m_filler.racksIn(scope, use))
            if (rack != from && tryToHouse(rack, device))
                return;
        const int rack = m_filler.open(device, scope, use);
        m_filler.mount(rack, device);
        stackSlots(m_plan, m_plan.racks[rack]);
    }

    void relieve(int rack)
    {
        while (true) {
            std::optional<RackStop> cause = m_filler.overload(m_plan.racks[rack]);
            if (!cause && !settleSlots(m_plan, m_plan.racks[rack]))
                cause = RackStop{RackStop::Height};
            const int leaving = cause ? nextToLeave(m_plan.racks[rack]) : noIndex;
            const auto equipment =
                std::ranges::count(m_plan.racks[rack].devices, 0, [&](int id) { return m_plan.devices[id].fitting; });
            if (leaving == noIndex || equipment == 1)
                break;
            m_plan.racks[rack].stop = *cause;
            rehouse(leaving);
        }
        settleSlots(m_plan, m_plan.racks[rack]);
    }

    Plan& m_plan;
    const Design& m_design;
    RackFiller& m_filler;
    std::set<int> m_held;                       ///< Devices that a pin keeps in their rack.
    std::set<int> m_racksWithArrivals;          ///< Racks that have taken in a guest.
    std::vector<std::pair<int, int>> m_vacated; ///< Racks, each with a device that a pin took out of it.
};

} // namespace

bool ridesOnNodeRacks(const Plan& plan, const Group& group)
{
    return isSwitch(group.role) && group.mounting == Mounting::TopOfRack &&
           std::ranges::any_of(plan.design.groups, [&](const Group& other) {
               return other.role == Role::Node && isWithin(plan.design, other.unit, group.unit);
           });
}

void mountListed(Plan& plan, RackFiller& filler, int keptRacks)
{
    for (const DevicePin& pin : plan.design.pins) {
        const int device = pin.isListed ? plan.deviceAt(pin.group, pin.device) : noIndex;
        const int scope = plan.scopeAt(pin.rack.unit, pin.rack.path);
        if (device == noIndex || scope == noIndex || plan.devices[device].rack != noIndex)
            continue;
        const int rack = rackFor(plan, filler, pin.rack, scope, device);
        if (const Part* part = plan.devices[device].part;
            part->rackScale && (rack < keptRacks || plan.racks[rack].part != part ||
                                filler.stopFor(plan.racks[rack], plan.devices[device])))
            continue;
        filler.mount(rack, device);
        plan.devices[device].u = noSlot;
    }
}

void mountPinsAndTopSwitches(Plan& plan, RackFiller& filler)
{
    LateMounter(plan, filler).run();
}

} // namespace spinewright
