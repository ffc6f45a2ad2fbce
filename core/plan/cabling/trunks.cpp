#include "core/plan/cabling/trunks.h"

#include "core/catalog/media_fit.h"
#include "core/model/structure.h"
#include "core/plan/cabling/media_choice.h"
#include "core/plan/racks/rack_slots.h"
#include "core/plan/stages.h"

namespace spinewright {
namespace {

Metres topOf(const Rack& rack)
{
    return rackUnit * rack.cabinet.heightU;
}

int portsOf(const Part& part)
{
    return part.accessory->ports.value_or(1);
}

} // namespace

Metres cordRoute(const Plan& plan, const Device& device)
{
    return std::max(Metres(), topOf(plan.racks[device.rack]) - portHeight(device)) + plan.design.hall.slack;
}

PanelPort panelPortOf(const Plan& plan, const Trunk& trunk, int end, int leg)
{
    const std::vector<int>& devices = plan.racks[trunk.racks.at(end)].devices;
    const int firstPanel = *std::ranges::find(devices, Role::Patch, [&](int id) { return plan.devices[id].role; });
    const int perPanel = portsOf(*plan.devices[firstPanel].part);
    const int port = trunk.firstPorts.at(end) + leg;
    return {firstPanel + (port / perPanel), (port % perPanel) + 1};
}

TrunkLayer::TrunkLayer(Plan& plan)
    : m_plan(plan), m_panel(accessoryOf(plan.design, Accessory::Kind::Panel)), m_ways(plan), m_mounts(mountsOf(plan)),
      m_trayHeight(trayHeightOf(plan)), m_portsTaken(plan.racks.size())
{
}

bool TrunkLayer::joinsRacksByFibre(const Link& link) const
{
    return m_mounts[link.lower.device].rack != m_mounts[link.upper.device].rack &&
           bankOfCage(*plan().devices[link.lower.device].part, link.lower.port.cage).form != CageForm::Rj45;
}

TrunkLayer::Mates& TrunkLayer::matesOf(const Part& fibre) const
{
    if (const auto known = std::ranges::find(m_mates, &fibre, &Mates::fibre); known != m_mates.end())
        return *known;
    Mates& mates = m_mates.emplace_back(Mates{.fibre = &fibre, .lastTo = std::vector<Span>(plan().racks.size())});
    for (const SharedPart& part : plan().design.parts.all())
        if (part->is(Accessory::Kind::Trunk) && !misfitBetween(*fibre.media, *part->media))
            mates.trunks.push_back(&*part);
    for (int device = countOf(m_cordRoutes); device < countOf(m_mounts); ++device)
        m_cordRoutes.push_back(cordRoute(m_plan, plan().devices[device]));
    mates.cords.resize(m_cordRoutes.size());
    std::ranges::transform(m_cordRoutes, mates.cords.begin(),
                           [&](Metres route) { return stockedLength(fibre, route); });
    return mates;
}

const TrunkLayer::Span& TrunkLayer::spanOf(const Link& link, Mates& mates) const
{
    const int from = m_mounts[link.lower.device].rack;
    const int to = m_mounts[link.upper.device].rack;
    Span& span = mates.lastTo[to];
    if (span.from == from)
        return span;
    span = {.from = from,
            .route = (m_trayHeight - topOf(plan().racks[from])) + m_ways.length(from, to) +
                     (m_trayHeight - topOf(plan().racks[to])) + plan().design.hall.slack};
    for (const Part* part : mates.trunks)
        if (const Metres* length = stockedLength(*part, span.route))
            return span = {from, part, span.route, *length};
    return span;
}

std::optional<Metres> TrunkLayer::longestPath(const std::vector<int>& links, const Part& fibre) const
{
    Mates& mates = matesOf(fibre);
    Metres longest;
    for (const int id : links) {
        const Link& link = plan().links[id];

        const Span& span = spanOf(link, mates);
        const Metres* lower = mates.cords[link.lower.device];
        const Metres* upper = mates.cords[link.upper.device];
        if (!span.part || !lower || !upper)
            return std::nullopt;
        longest = std::max(longest, *lower + span.length + *upper);
    }
    return longest;
}

int TrunkLayer::openTrunkFor(const Bundle& bundle, const Span& span)
{
    if (!m_lastOpen || m_lastOpen->first != bundle)
        m_lastOpen = &*m_open.try_emplace(bundle, noIndex).first;
    int& open = m_lastOpen->second;
    if (open != noIndex && plan().trunks[open].legs < portsOf(*bundle.part))
        return open;
    open = countOf(m_plan.trunks);
    Trunk& trunk = m_plan.trunks.edit().emplace_back(
        Trunk{bundle.part, bundle.fabric, {bundle.from, bundle.to}, span.route, span.length});
    // A trunk's spare legs are plugged in too, so it takes all its ports.
    for (const int end : {0, 1}) {
        int& taken = m_portsTaken[trunk.racks.at(end)];
        trunk.firstPorts.at(end) = std::exchange(taken, taken + portsOf(*trunk.part));
    }
    return open;
}

bool TrunkLayer::lay(Link& link, const Part& fibre)
{
    Mates& mates = matesOf(fibre);
    const Span& span = spanOf(link, mates);
    const Cords cords{*mates.cords[link.lower.device], *mates.cords[link.upper.device]};
    link.route = m_cordRoutes[link.lower.device] + span.route + m_cordRoutes[link.upper.device];
    link.length = cords[0] + span.length + cords[1];
    if (link.trunk != noIndex) {
        Trunk& trunk = m_plan.trunks[link.trunk];
        std::tie(trunk.route, trunk.length, m_plan.cords[link.cords]) = std::tie(span.route, span.length, cords);
        return trunk.part == span.part;
    }
    link.trunk = openTrunkFor({span.from, m_mounts[link.upper.device].rack, link.fabric, span.part}, span);
    link.leg = m_plan.trunks[link.trunk].legs++;
    m_plan.addCords(link, cords);
    return true;
}

void TrunkLayer::addPanels()
{
    if (!needsPanels())
        return;
    const int firstPanel = countOf(m_plan.devices);
    const auto panelsFor = [this](int ports) { return divideRoundingUp(ports, portsOf(*m_panel)); };
    m_plan.devices.edit().reserve(
        std::transform_reduce(m_portsTaken.begin(), m_portsTaken.end(), firstPanel, std::plus(), panelsFor));
    for (int id = 0; id < countOf(m_portsTaken); ++id) {
        const int ports = m_portsTaken[id];
        if (ports == 0)
            continue;
        Rack& rack = m_plan.racks[id];
        rack.devices.reserve(rack.devices.size() + panelsFor(ports));
        const Device& first = m_plan.devices[rack.devices.front()];
        Device panel{.part = m_panel,
                     .role = Role::Patch,
                     .group = first.group,
                     .scope = first.scope,
                     .index = first.index,
                     .fitting = m_plan.devices[rack.devices.back()].fitting,
                     .rack = id,
                     .u = noSlot,
                     .heightU = m_panel->heightU,
                     .power = m_panel->designPower,
                     .weight = m_panel->weight};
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
