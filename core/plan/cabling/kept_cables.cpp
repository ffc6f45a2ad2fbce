#include "core/plan/cabling/kept_cables.h"

#include "core/plan/baseline/built.h"
#include "core/plan/cabling/tray_paths.h"

namespace spinewright {

namespace {

std::vector<std::pair<int, Box>> columnsOf(const Design& design)
{
    std::vector<std::pair<int, Box>> columns;
    for (const KeepOut& keepOut : design.keepOuts)
        if (keepOut.kind == KeepOut::Kind::Column)
            columns.emplace_back(design.hallIndex(keepOut.hall), keepOut.area);
    return columns;
}

} // namespace

bool KeptCables::isUnmoved(const Link& link) const
{
    if (!m_isUnmoved[link.lower.device] || !m_isUnmoved[link.upper.device])
        return false;
    if (!m_plan.crossesHalls(link))
        return true;
    const Built& built = *m_plan.built;
    const auto builtHall = [&](const LinkEnd& end) {
        return m_frozen.cabinets[built.cabinetOf[m_plan.devices.read()[end.device].was]].hall;
    };
    return routeBetweenHalls(built.design(), builtHall(link.lower), builtHall(link.upper)) ==
           routeBetweenHalls(m_plan.design, m_plan.hallOf(link.lower), m_plan.hallOf(link.upper));
}

KeptCables::KeptCables(Plan& plan, TrunkLayer& trunks)
    : m_plan(plan), m_frozen(plan.built->frozen()),
      m_keeps(plan.design.built() && plan.design.hall.media == plan.built->design().hall.media),
      m_isUnmoved(plan.devices.size()), m_trunkNow(m_frozen.trunks.size(), noIndex)
{
    for (const Connection& connection : plan.design.connections) {
        const auto* built = findItem<Connection>(plan.built->design(), connection.id);
        m_isChosenAnew.push_back(built && built->media.isAny() && !connection.media.isAny());
    }
    const auto routing = [](const Hall& hall) {
        return std::tuple(hall.trayAboveRack, hall.slack, hall.crossTrayPitch);
    };
    if (routing(plan.design.hall) != routing(plan.built->design().hall) ||
        columnsOf(plan.design) != columnsOf(plan.built->design()))
        return;
    for (int id = 0; id < countOf(plan.devices); ++id)
        m_isUnmoved[id] = sitsAsBuilt(plan, plan.devices[id]) && standsAsBuilt(plan, plan.racks[plan.devices[id].rack]);
    if (!m_keeps || m_frozen.trunks.empty())
        return;
    for (const Link& link : plan.links.read()) {
        if (link.was == noIndex || !builtOf(link).trunk || !stillReaches(link))
            continue;
        const FrozenTrunk& trunk = m_frozen.trunks[*builtOf(link).trunk];
        const int ports = plan.built->design().part(trunk.part).accessory->ports.value_or(1);
        trunks.holdPorts(plan.devices[link.lower.device].rack, trunk.firstPorts[0] + ports);
        trunks.holdPorts(plan.devices[link.upper.device].rack, trunk.firstPorts[1] + ports);
    }
}

/// Absent where it has no cable, or the design no longer has its parts.
std::optional<LinkMedia> KeptCables::mediaOf(const FrozenLink& built)
{
    if (m_last && m_last->cable == built.cable && m_last->lower.module == built.lower.module &&
        m_last->upper.module == built.upper.module)
        return m_lastMedia;
    bool isWhole = !built.cable.empty();
    const auto partWith = [&](const std::string& id) -> const Part* {
        const SharedPart* part = m_plan.design.parts.find(id);
        isWhole = isWhole && (id.empty() || (part && (*part)->media));
        return part ? &**part : nullptr;
    };
    const LinkMedia media{partWith(built.cable), partWith(built.lower.module), partWith(built.upper.module)};
    m_last = &built;
    return m_lastMedia = isWhole ? std::optional(media) : std::nullopt;
}

bool KeptCables::stillReaches(const Link& link) const
{
    const FrozenLink& built = builtOf(link);
    // Going back from a choice by hand asks for other parts, as making one does.
    if (m_isChosenAnew[link.connection])
        return false;
    if (built.trunk)
        return m_trunkWays.carries(link) && isUnmoved(link) &&
               m_plan.design.parts.find(m_frozen.trunks[*built.trunk].part);
    return !m_trunkWays.carries(link) && (isUnmoved(link) || !exceeds(link.route.value, built.length.value));
}

std::optional<LinkMedia> KeptCables::usableMediaOf(const Link& link)
{
    const std::optional<LinkMedia> media =
        m_keeps && link.was != noIndex && stillReaches(link) ? mediaOf(builtOf(link)) : std::nullopt;
    const bool isChosenByHand = m_plan.design.connections[link.connection].media.isAny();
    return media && (isChosenByHand || !m_fit.misfitOf(link, *media, builtOf(link).length)) ? media : std::nullopt;
}

void KeptCables::restore(Link& link, const LinkMedia& media)
{
    const FrozenLink& built = builtOf(link);
    link.medium = media.cable->media->medium;
    link.media = m_plan.numberOf(media);
    std::tie(link.length, link.number, link.leg) = std::tie(built.length, built.number, built.leg);
    if (isUnmoved(link))
        link.route = built.route;
    if (!built.trunk)
        return;
    int& id = m_trunkNow[*built.trunk];
    if (id == noIndex) {
        const FrozenTrunk& old = m_frozen.trunks[*built.trunk];
        id = countOf(m_plan.trunks);
        m_plan.trunks.edit().push_back(
            {.part = &m_plan.design.part(old.part),
             .fabric = link.fabric,
             .racks = {m_plan.devices[link.lower.device].rack, m_plan.devices[link.upper.device].rack},
             .route = old.route,
             .length = old.length,
             .firstPorts = {old.firstPorts[0], old.firstPorts[1]},
             .number = old.number > 0 ? old.number : *built.trunk + 1});
    }
    link.trunk = id;
    ++m_plan.trunks[id].legs;
    m_plan.addCords(link, {built.lower.cord, built.upper.cord});
}

bool KeptCables::keepAll(std::span<const int> links)
{
    if (!std::ranges::all_of(links, [&](int id) { return usableMediaOf(m_plan.links[id]).has_value(); }))
        return false;
    for (const int id : links) {
        Link& link = m_plan.links[id];
        restore(link, mediaOf(builtOf(link)).value_or(LinkMedia()));
        link.assembly = builtOf(link).assembly ? links.front() : noIndex;
    }
    return true;
}

const Part* KeptCables::fibreAmong(std::span<const int> links)
{
    for (const int id : links)
        if (const std::optional<LinkMedia> media = usableMediaOf(m_plan.links[id]); media && media->lowerModule)
            return media->cable;
    return nullptr;
}

bool KeptCables::keepIfAlike(Link& link, const LinkMedia& media)
{
    if (usableMediaOf(link) != media)
        return false;
    restore(link, media);
    return true;
}

void KeptCables::keepAssembly(std::span<const int> links)
{
    const auto first = std::ranges::find_if(links, [&](int id) { return m_plan.links[id].was != noIndex; });
    if (!m_keeps || first == links.end())
        return;
    const FrozenLink& built = builtOf(m_plan.links[*first]);
    if (mediaOf(built) != m_plan.linkMedia[m_plan.links[*first].media] || m_plan.links[*first].length > built.length)
        return;
    std::vector<int> legs;
    for (const int id : links)
        if (const Link& link = m_plan.links[id]; link.was != noIndex)
            legs.push_back(builtOf(link).leg);
    int free = 0;
    for (const int id : links) {
        Link& link = m_plan.links[id];
        while (contains(legs, free))
            ++free;
        std::tie(link.length, link.number, link.leg) =
            std::tuple(built.length, built.number, link.was == noIndex ? free++ : builtOf(link).leg);
    }
}

void KeptCables::countRecabled()
{
    const Built& built = *m_plan.built;
    std::vector<char> stays(m_frozen.links.size());
    for (const Link& link : m_plan.links.read())
        if (link.was != noIndex && link.number > 0)
            stays[link.was] = 1;
    m_plan.recabled.assign(m_plan.design.fabrics.size(), 0);
    for (int was = 0; was < countOf(stays); ++was) {
        const FrozenLink& link = m_frozen.links[was];
        if (stays[was] != 0 || built.deviceNow[link.lower.device] == noIndex)
            continue;
        if (built.deviceNow[link.upper.device] == noIndex && !isHost(built.expanded.devices[link.lower.device].role))
            continue;
        if (const auto* fabric =
                findItem<Fabric>(m_plan.design, itemOf<Connection>(built.design(), link.connection).fabric))
            ++m_plan.recabled[indexOf<Fabric>(m_plan.design, fabric->id)];
    }
}

void KeptCables::numberThoseAlike()
{
    std::map<int, int> assemblies; // Each one's number, or 0 if any leg differs.
    for (Link& link : m_plan.links) {
        const FrozenLink* built =
            link.was == noIndex || link.media == noIndex || link.trunk != noIndex ? nullptr : &builtOf(link);
        if (built && !built->trunk && built->leg == link.leg && built->length == link.length &&
            mediaOf(*built) == m_plan.linkMedia[link.media])
            link.number = built->number;
        if (link.assembly != noIndex && assemblies.try_emplace(link.assembly, link.number).first->second != link.number)
            assemblies[link.assembly] = 0;
    }
    for (Link& link : m_plan.links)
        if (link.assembly != noIndex)
            link.number = assemblies[link.assembly];
}

void KeptCables::finish()
{
    if (!m_keeps)
        numberThoseAlike();
    for (int id = 0; id < countOf(m_plan.links); ++id)
        if (const Link& link = m_plan.links.read()[id];
            !link.medium && link.was != noIndex && builtOf(link).cable.empty())
            m_plan.links[id].number = builtOf(link).number;
    int trunks = m_plan.lastTrunk;
    for (Trunk& trunk : m_plan.trunks)
        if (trunk.number == 0)
            trunk.number = ++trunks;
    countRecabled();
}

} // namespace spinewright
