#include "core/plan/cabling/set_in_hand.h"

#include "core/model/structure.h"

namespace spinewright {

SetInHand::SetInHand(const Plan& plan, const CageNumbers& numbers, TrunkWays& trunkWays)
    : m_plan(plan), m_numbers(numbers), m_trunkWays(trunkWays), m_placeOf(numbers.count(), noIndex)
{
    const auto endAt = [&](ItemId id) {
        const Group& group = itemOf<Group>(plan.design, id);
        return ConnectionEnd{&plan.design.partOf(group), isSwitch(group.role)};
    };
    for (const Connection& connection : plan.design.connections) {
        m_ends.push_back({endAt(connection.lower), endAt(connection.upper)});
        m_hasChoicesByHand = m_hasChoicesByHand || connection.media.isAny();
    }
}

[[gnu::flatten]] void SetInHand::take(int firstLink)
{
    m_links.clear();
    m_places.clear();
    m_cages.clear();
    m_trunked.clear();
    m_longest = m_longestDirect = {};
    for (int id = firstLink; m_links.empty() || id != firstLink; id = m_plan.nextInSet[id]) {
        const Link& link = m_plan.links[id];
        const Medium least = m_trunkWays.crossesHalls(link) ? Medium::SingleMode : link.leastMedium;
        const auto& [lower, upper] = m_ends[link.connection];
        m_links.push_back(id);
        std::array<int, 2>& places = m_places.emplace_back();
        places[0] = use(link.lower, lower, link.gbps, least);
        places[1] = use(link.upper, upper, link.gbps, least);
        m_longest = std::max(m_longest, link.route);
        if (m_trunkWays.carries(link))
            m_trunked.push_back(id);
        else
            m_longestDirect = std::max(m_longestDirect, link.route);
    }
}

int SetInHand::use(const LinkEnd& end, const ConnectionEnd& device, Gbps gbps, Medium least)
{
    int& place = m_placeOf[m_numbers.of(end)];
    if (place == noIndex) {
        place = countOf(m_cages);
        UsedCage& cage = m_cages.emplace_back();
        cage.bank = &bankOfCage(*device.part, end.port.cage);
        cage.ways = end.port.ways;
        cage.onSwitch = device.isSwitch;
        std::tie(cage.links, cage.gbps, cage.least) = std::tuple(std::uint8_t{1}, gbps, least);
        return place;
    }
    UsedCage& cage = m_cages[place];
    ++cage.links;
    cage.gbps = std::max(cage.gbps, gbps);
    cage.least = std::max(cage.least, least);
    return place;
}

std::optional<MediaChoice> SetInHand::chosenByHand() const
{
    std::optional<MediaChoice> chosen;
    const auto take = [&](const Part*& slot, const std::string& id) {
        slot = id.empty() ? slot : &m_plan.design.part(id);
    };
    for (int member = 0; m_hasChoicesByHand && member < countOf(m_links); ++member) {
        const ChosenMedia& media = m_plan.design.connections[m_plan.links[m_links[member]].connection].media;
        if (!media.isAny())
            continue;
        if (!chosen)
            chosen = MediaChoice{.modules = std::vector<const Part*>(m_cages.size())};
        take(chosen->cable, media.cable);
        take(chosen->modules[m_places[member][0]], media.lowerModule);
        take(chosen->modules[m_places[member][1]], media.upperModule);
    }
    return chosen;
}

std::optional<Metres> SetInHand::longestPathWith(const Part& fibre) const
{
    if (m_trunked.size() == m_links.size())
        return m_trunkWays.longestPath(m_trunked, fibre);
    const Metres* direct = stockedLength(fibre, m_longestDirect);
    const std::optional<Metres> trunked = m_trunked.empty() ? Metres() : m_trunkWays.longestPath(m_trunked, fibre);
    return direct && trunked ? std::optional(std::max(*direct, *trunked)) : std::nullopt;
}

} // namespace spinewright
