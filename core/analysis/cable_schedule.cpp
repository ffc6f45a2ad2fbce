#include "core/analysis/cable_schedule.h"

#include "core/plan/cabling/cable_numbers.h"
#include "core/plan/cabling/media_choice.h"
#include "core/plan/cabling/trunks.h"

#include <fmt/format.h>

#include <map>
#include <unordered_map>

namespace spinewright {

CableSchedule::CableSchedule(const Plan& plan) : m_plan(&plan)
{
    for (const auto& [id, number] : numberCables(plan)) {
        const Link& link = plan.links[id];
        m_entries.push_back({id, number, link.trunk == noIndex ? noIndex : 0});
        if (link.trunk != noIndex)
            m_entries.push_back({id, number, 1});
    }
}

CableRun CableSchedule::trunkRun(int index) const
{
    const Trunk& trunk = m_plan->trunks[index];
    const auto endAt = [&](int end) {
        const PanelPort first = panelPortOf(*m_plan, trunk, end, 0);
        const PanelPort last = panelPortOf(*m_plan, trunk, end, trunk.part->accessory->ports.value_or(1) - 1);
        const std::string nextPanel = last.panel == first.panel ? "" : m_plan->devices[last.panel].name + ' ';
        return CableEnd{&m_plan->devices[first.panel],
                        fmt::format("rear {} to {}{}", first.port, nextPanel, last.port)};
    };
    return {CableRun::Bundle,
            fmt::format("T{:03}", trunk.number > 0 ? trunk.number : index + 1),
            trunk.fabric,
            endAt(0),
            endAt(1),
            trunk.part,
            trunk.part->media->medium,
            std::nullopt,
            trunk.route,
            trunk.length};
}

std::array<const Device*, 2> CableSchedule::devicesAt(int row) const
{
    if (row < countOf(m_entries) && m_entries[row].cordEnd == noIndex) {
        const Link& link = m_plan->links[m_entries[row].link];
        return {&m_plan->devices[link.lower.device], &m_plan->devices[link.upper.device]};
    }
    const CableRun run = at(row);
    return {run.from.device, run.to.device};
}

CableRun CableSchedule::at(int row) const
{
    if (row >= countOf(m_entries))
        return trunkRun(row - countOf(m_entries));
    const Plan& plan = *m_plan;
    const Entry& entry = m_entries[row];
    const Link& link = plan.links[entry.link];
    const LinkMedia media = link.media == noIndex ? LinkMedia() : plan.linkMedia[link.media];
    CableRun run{CableRun::Direct,
                 fmt::format("C{:04}", entry.number),
                 link.fabric,
                 {&plan.devices[link.lower.device], plan.portName(link.lower), media.lowerModule},
                 {&plan.devices[link.upper.device], plan.portName(link.upper), media.upperModule},
                 media.cable,
                 link.medium,
                 link.gbps,
                 link.route,
                 link.length,
                 entry.link};
    if (link.assembly != noIndex) {
        run.kind = CableRun::Leg;
        run.number += fmt::format(".{}", link.leg + 1);
    }
    if (entry.cordEnd != noIndex) {
        const bool isFirst = entry.cordEnd == 0;
        const PanelPort panel = panelPortOf(plan, plan.trunks[link.trunk], entry.cordEnd, link.leg);
        run.kind = CableRun::Cord;
        run.number += isFirst ? 'a' : 'b';
        run.route = cordRoute(plan, *(isFirst ? run.from : run.to).device);
        run.length = plan.cords[link.cords].at(entry.cordEnd);
        (isFirst ? run.to : run.from) = CableEnd{&plan.devices[panel.panel], std::to_string(panel.port)};
    }
    return run;
}

std::string CableSchedule::labelOf(const CableRun& run) const
{
    const auto place = [&](const CableEnd& end) {
        return fmt::format("{} U{} {} {}", m_plan->racks[end.device->rack].name, end.device->u, end.device->name,
                           end.port);
    };
    return fmt::format("{}: {} <> {}", run.number, place(run.from), place(run.to));
}

std::vector<LengthCount> countLengths(const Plan& plan)
{
    std::map<std::pair<Metres, Medium>, int> counts;
    for (const MediaCount& count : plan.media)
        if (count.length)
            counts[{*count.length, count.part->media->medium}] += count.quantity;
    std::vector<LengthCount> list;
    list.reserve(counts.size());
    for (const auto& [key, quantity] : counts)
        list.push_back({key.first, key.second, quantity});
    return list;
}

} // namespace spinewright
