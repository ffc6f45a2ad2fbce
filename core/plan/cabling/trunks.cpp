#include "core/plan/cabling/trunks.h"

#include "core/model/structure.h"
#include "core/plan/racks/rack_slots.h"
#include "core/plan/stages.h"

namespace spinewright {
namespace {

int portsOf(const Part& part)
{
    return part.accessory->ports.value_or(1);
}

} // namespace

PanelPort panelPortOf(const Plan& plan, const Trunk& trunk, int end, int leg)
{
    const std::vector<int>& devices = plan.racks[trunk.racks.at(end)].devices;
    const int firstPanel = *std::ranges::find(devices, Role::Patch, [&](int id) { return plan.devices[id].role; });
    const int perPanel = portsOf(*plan.devices[firstPanel].part);
    const int port = trunk.firstPorts.at(end) + leg;
    return {firstPanel + (port / perPanel), (port % perPanel) + 1};
}

int TrunkLayer::openTrunkFor(const TrunkLeg& leg)
{
    const TrunkBundle& bundle = leg.bundle;
    if (!m_lastOpen || m_lastOpen->first != bundle)
        m_lastOpen = &*m_open.try_emplace(bundle, noIndex).first;
    int& open = m_lastOpen->second;
    if (open != noIndex && m_plan.trunks[open].legs < portsOf(*bundle.part))
        return open;
    open = countOf(m_plan.trunks);
    Trunk& trunk =
        m_plan.trunks.edit().emplace_back(Trunk{bundle.part, bundle.fabric, bundle.racks, leg.route, leg.length});
    // A trunk's spare legs are plugged in too, so it takes all its ports.
    for (const int end : {0, 1}) {
        int& taken = m_portsTaken[trunk.racks.at(end)];
        trunk.firstPorts.at(end) = std::exchange(taken, taken + portsOf(*trunk.part));
    }
    return open;
}

bool TrunkLayer::lay(Link& link, const TrunkLeg& leg)
{
    if (link.trunk != noIndex) {
        Trunk& trunk = m_plan.trunks[link.trunk];
        std::tie(trunk.route, trunk.length, m_plan.cords[link.cords]) = std::tie(leg.route, leg.length, leg.cords);
        return trunk.part == leg.bundle.part;
    }
    link.trunk = openTrunkFor(leg);
    link.leg = m_plan.trunks[link.trunk].legs++;
    m_plan.addCords(link, leg.cords);
    return true;
}

void TrunkLayer::addPanels()
{
    if (!needsPanels())
        return;
    const Part* part = accessoryOf(m_plan.design, Accessory::Kind::Panel);
    const int firstPanel = countOf(m_plan.devices);
    const auto panelsFor = [part](int ports) { return divideRoundingUp(ports, portsOf(*part)); };
    m_plan.devices.edit().reserve(
        std::transform_reduce(m_portsTaken.begin(), m_portsTaken.end(), firstPanel, std::plus(), panelsFor));
    for (int id = 0; id < countOf(m_portsTaken); ++id) {
        const int ports = m_portsTaken[id];
        if (ports == 0)
            continue;
        Rack& rack = m_plan.racks[id];
        rack.devices.reserve(rack.devices.size() + panelsFor(ports));
        const Device& first = m_plan.devices[rack.devices.front()];
        Device panel{.part = part,
                     .role = Role::Patch,
                     .group = first.group,
                     .scope = first.scope,
                     .index = first.index,
                     .fitting = m_plan.devices[rack.devices.back()].fitting,
                     .rack = id,
                     .u = noSlot,
                     .heightU = part->heightU,
                     .power = part->designPower,
                     .weight = part->weight};
        for (int number = 1; number <= panelsFor(ports); ++number) {
            ++panel.fitting;
            panel.name = "panel" + std::to_string(number);
            rack.devices.push_back(countOf(m_plan.devices));
            m_plan.devices.edit().push_back(panel);
        }
        // Routes are measured by now, so nothing else may move to make room.
        slotWaitingDevices(m_plan, rack);
    }
    namePanelsFrom(m_plan, firstPanel);
}

} // namespace spinewright
