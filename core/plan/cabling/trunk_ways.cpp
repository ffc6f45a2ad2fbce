#include "core/plan/cabling/trunk_ways.h"

#include "core/model/structure.h"
#include "core/plan/cabling/media_choice.h"

namespace spinewright {

namespace {

Metres topOf(const Rack& rack)
{
    return rackUnit * rack.cabinet.heightU;
}

} // namespace

Metres cordRoute(const Plan& plan, const Device& device)
{
    return std::max(Metres(), topOf(plan.racks[device.rack]) - portHeight(device)) + plan.design.hall.slack;
}

TrunkWays::TrunkWays(const Plan& plan)
    : m_plan(plan), m_hasPanels(accessoryOf(plan.design, Accessory::Kind::Panel) != nullptr), m_mounts(mountsOf(plan)),
      m_trays(plan)
{
}

bool TrunkWays::joinsRacksByFibre(const Link& link) const
{
    return m_mounts[link.lower.device].rack != m_mounts[link.upper.device].rack &&
           bankOfCage(*m_plan.devices[link.lower.device].part, link.lower.port.cage).form != CageForm::Rj45;
}

TrunkWays::Mates& TrunkWays::matesOf(const Part& fibre)
{
    if (const auto known = std::ranges::find(m_mates, &fibre, &Mates::fibre); known != m_mates.end())
        return *known;
    if (m_mates.empty()) {
        m_rises.resize(m_plan.racks.size());
        std::ranges::transform(m_plan.racks, m_rises.begin(),
                               [tray = trayHeightOf(m_plan)](const Rack& rack) { return tray - topOf(rack); });
        m_cordRoutes.resize(m_mounts.size());
        for (int device = 0; device < countOf(m_mounts); ++device)
            m_cordRoutes[device] = cordRoute(m_plan, m_plan.devices[device]);
    }
    Mates& mates = m_mates.emplace_back(Mates{.fibre = &fibre, .lastTo = std::vector<Span>(m_plan.racks.size())});
    for (const SharedPart& part : m_plan.design.parts.all())
        if (part->is(Accessory::Kind::Trunk) && !misfitBetween(*fibre.media, *part->media))
            mates.trunks.push_back(&*part);
    mates.cords.resize(m_cordRoutes.size());
    std::ranges::transform(m_cordRoutes, mates.cords.begin(),
                           [&](Metres route) { return stockedLength(fibre, route); });
    return mates;
}

const TrunkWays::Span& TrunkWays::spanOf(const Link& link, Mates& mates) const
{
    const int from = m_mounts[link.lower.device].rack;
    const int to = m_mounts[link.upper.device].rack;
    Span& span = mates.lastTo[to];
    if (span.from == from)
        return span;
    span = {.from = from, .route = m_rises[from] + m_trays.length(from, to) + m_rises[to] + m_plan.design.hall.slack};
    for (const Part* part : mates.trunks) {
        if (const Metres* length = stockedLength(*part, span.route)) {
            std::tie(span.part, span.length) = std::tie(part, *length);
            break;
        }
    }
    return span;
}

std::optional<Metres> TrunkWays::longestPath(const std::vector<int>& links, const Part& fibre)
{
    Mates& mates = matesOf(fibre);
    Metres longest;
    for (const int id : links) {
        const Link& link = m_plan.links[id];
        const Span& span = spanOf(link, mates);
        const Metres* lower = mates.cords[link.lower.device];
        const Metres* upper = mates.cords[link.upper.device];
        if (!span.part || !lower || !upper)
            return std::nullopt;
        longest = std::max(longest, *lower + span.length + *upper);
    }
    return longest;
}

TrunkLeg TrunkWays::measure(Link& link, const Part& fibre)
{
    Mates& mates = matesOf(fibre);
    const Span& span = spanOf(link, mates);
    const Cords cords{*mates.cords[link.lower.device], *mates.cords[link.upper.device]};
    link.route = m_cordRoutes[link.lower.device] + span.route + m_cordRoutes[link.upper.device];
    link.length = cords[0] + span.length + cords[1];
    return {{{span.from, m_mounts[link.upper.device].rack}, link.fabric, span.part}, span.route, span.length, cords};
}

} // namespace spinewright
