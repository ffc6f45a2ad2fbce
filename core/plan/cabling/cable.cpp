#include "core/base/background.h"
#include "core/plan/cabling/kept_cables.h"
#include "core/plan/cabling/link_sets.h"
#include "core/plan/cabling/media_choice.h"
#include "core/plan/cabling/routes.h"
#include "core/plan/cabling/trunks.h"
#include "core/plan/stages.h"

namespace spinewright {

namespace {

/// Gives each set of links its media.
class Cabler {
public:
    Cabler(Plan& plan, const CageNumbers& cages)
        : m_plan(plan), m_links(plan.links.edit()), m_next(plan.nextInSet.read()), m_cageNumbers(cages),
          m_chooser(plan.design), m_trunks(plan), m_placeInSet(cages.count(), noIndex)
    {
        const Design& design = plan.design;
        const auto endAt = [&](ItemId id) {
            const Group& group = itemOf<Group>(design, id);
            return ConnectionEnd{&design.partOf(group), isSwitch(group.role)};
        };
        for (const Connection& connection : design.connections)
            m_ends.push_back({endAt(connection.lower), endAt(connection.upper)});
    }

    void equipAll(const std::vector<int>& sets)
    {
        if (m_plan.built)
            m_kept.emplace(m_plan, m_trunks);
        for (const int first : sets) {
            gather(first);
            if (!m_kept || chosenByHand() || !m_kept->keepAll(m_setLinks))
                equip();
        }
        if (m_kept)
            m_kept->finish();
        m_trunks.addPanels();
    }

    /// Returns the sets' links, or nothing if the trunks cannot stay as they are.
    std::optional<std::vector<int>> equipAgain(const std::vector<int>& sets)
    {
        std::vector<int> links;
        for (const int first : sets) {
            gather(first);
            for (const int id : m_setLinks) {
                Link& link = m_links[id];
                std::tie(link.length, link.medium, link.media, link.leg, link.assembly) =
                    std::tuple(link.route, std::nullopt, noIndex, link.trunk == noIndex ? 0 : link.leg, noIndex);
                links.push_back(id);
            }
            equip();
        }
        const bool hasLostTrunk = std::ranges::any_of(links, [&](int id) {
            const Link& link = m_links[id];
            return link.trunk != noIndex && (link.media == noIndex || !m_plan.linkMedia[link.media].lowerModule);
        });
        return hasLostTrunk || m_hasOtherTrunk || m_trunks.needsPanels() ? std::nullopt
                                                                         : std::optional(std::move(links));
    }

private:
    struct ConnectionEnd {
        const Part* part = nullptr;
        bool isSwitch = false;
    };

    /// Takes a set in hand.
    [[gnu::flatten]] void gather(int first)
    {
        m_setLinks.clear();
        m_setPlaces.clear();
        m_setCages.clear();
        m_trunked.clear();
        m_longest = m_longestDirect = {};
        for (int id = first; m_setLinks.empty() || id != first; id = m_next[id]) {
            const Link& link = m_links[id];
            const Medium least = m_trunks.crossesHalls(link) ? Medium::SingleMode : link.leastMedium;
            const auto& [lower, upper] = m_ends[link.connection];
            m_setLinks.push_back(id);
            std::array<int, 2>& places = m_setPlaces.emplace_back();
            places[0] = use(link.lower, lower, link.gbps, least);
            places[1] = use(link.upper, upper, link.gbps, least);
            m_longest = std::max(m_longest, link.route);
            if (m_trunks.carries(link))
                m_trunked.push_back(id);
            else
                m_longestDirect = std::max(m_longestDirect, link.route);
        }
    }

    /// Returns the cage's place in the set.
    int use(const LinkEnd& end, const ConnectionEnd& device, Gbps gbps, Medium least)
    {
        int& place = m_placeInSet[m_cageNumbers.of(end)];
        if (place == noIndex) {
            place = countOf(m_setCages);
            UsedCage& cage = m_setCages.emplace_back();
            cage.bank = &bankOfCage(*device.part, end.port.cage);
            cage.ways = end.port.ways;
            cage.onSwitch = device.isSwitch;
            std::tie(cage.links, cage.gbps, cage.least) = std::tuple(std::uint8_t{1}, gbps, least);
            return place;
        }
        UsedCage& cage = m_setCages[place];
        ++cage.links;
        cage.gbps = std::max(cage.gbps, gbps);
        cage.least = std::max(cage.least, least);
        return place;
    }

    /// What the user has chosen for the set in hand, if anything.
    std::optional<MediaChoice> chosenByHand() const
    {
        std::optional<MediaChoice> chosen;
        const auto take = [&](const Part*& slot, const std::string& id) {
            slot = id.empty() ? slot : &m_plan.design.part(id);
        };
        for (int member = 0; m_hasChoicesByHand && member < countOf(m_setLinks); ++member) {
            const ChosenMedia& media = m_plan.design.connections[m_links[m_setLinks[member]].connection].media;
            if (!media.isAny())
                continue;
            if (!chosen)
                chosen = MediaChoice{.modules = std::vector<const Part*>(m_setCages.size())};
            take(chosen->cable, media.cable);
            take(chosen->modules[m_setPlaces[member][0]], media.lowerModule);
            take(chosen->modules[m_setPlaces[member][1]], media.upperModule);
        }
        return chosen;
    }

    std::optional<Metres> longestPathWith(const Part& fibre) const
    {
        if (m_trunked.size() == m_setLinks.size())
            return m_trunks.longestPath(m_trunked, fibre);
        const Metres* direct = stockedLength(fibre, m_longestDirect);
        const std::optional<Metres> trunked = m_trunked.empty() ? Metres() : m_trunks.longestPath(m_trunked, fibre);
        return direct && trunked ? std::optional(std::max(*direct, *trunked)) : std::nullopt;
    }

    const std::optional<MediaChoice>& choose()
    {
        const CageSet set{m_setCages, countOf(m_setLinks), m_longest};
        const auto longestPath = [this](const Part& fibre) { return longestPathWith(fibre); };
        if (const std::optional<MediaChoice> chosen = chosenByHand()) {
            m_optics = m_chooser.complete(set, longestPath, *chosen);
            return m_optics;
        }
        if (const Part* built = m_kept ? m_kept->fibreAmong(m_setLinks) : nullptr) {
            m_optics = m_chooser.chooseOptics(
                set, [&](const Part& fibre) { return &fibre == built ? longestPath(fibre) : std::nullopt; });
            if (m_optics)
                return m_optics;
        }
        return m_trunked.empty() ? m_chooser.recall(set) : m_chooser.recallOptics(set, longestPath);
    }

    int numberOf(const LinkMedia& media)
    {
        if (m_lastMedia == noIndex || m_plan.linkMedia[m_lastMedia] != media)
            m_lastMedia = m_plan.numberOf(media);
        return m_lastMedia;
    }

    void equip()
    {
        const std::optional<MediaChoice>& choice = choose();
        if (!choice)
            return;
        const bool isAssembly = choice->modules.empty();
        const auto moduleAt = [&](int place) { return isAssembly ? nullptr : choice->modules[place]; };
        for (int member = 0; member < countOf(m_setLinks); ++member) {
            Link& link = m_links[m_setLinks[member]];
            const LinkMedia media{choice->cable, moduleAt(m_setPlaces[member][0]), moduleAt(m_setPlaces[member][1])};
            if (m_kept && !isAssembly && m_kept->keepIfAlike(link, media))
                continue;
            link.medium = choice->medium;
            link.media = numberOf(media);
            if (!isAssembly &&
                (m_trunked.size() == m_setLinks.size() || (!m_trunked.empty() && m_trunks.carries(link)))) {
                m_hasOtherTrunk = !m_trunks.lay(link, *choice->cable) || m_hasOtherTrunk;
                continue;
            }
            const Metres needed = isAssembly ? m_longest : link.route;
            if (const Metres* length = link.isListed ? &needed : stockedLength(*choice->cable, needed))
                link.length = *length;
            if (isAssembly && m_setLinks.size() > 1) {
                link.assembly = m_setLinks.front();
                link.leg = member;
            }
        }
        if (m_kept && isAssembly)
            m_kept->keepAssembly(m_setLinks);
    }

    Plan& m_plan;
    std::vector<Link>& m_links;
    const std::vector<int>& m_next;
    const CageNumbers& m_cageNumbers;
    MediaChooser m_chooser;
    TrunkLayer m_trunks;
    std::vector<std::array<ConnectionEnd, 2>> m_ends; ///< By connection.
    bool m_hasChoicesByHand =
        std::ranges::any_of(m_plan.design.connections, [](const Connection& each) { return each.media.isAny(); });
    std::optional<KeptCables> m_kept;
    std::optional<MediaChoice> m_optics;
    int m_lastMedia = noIndex;
    bool m_hasOtherTrunk = false;  ///< A trunk of an earlier plan would have to be of another part.
    std::vector<int> m_placeInSet; ///< By cage.

    // The set in hand. These are members so that their room is used again.
    std::vector<int> m_setLinks;
    std::vector<std::array<int, 2>> m_setPlaces; ///< Of each link's cages in m_setCages.
    std::vector<UsedCage> m_setCages;
    std::vector<int> m_trunked; ///< Those of its links that go through trunks.
    Metres m_longest;
    Metres m_longestDirect; ///< Of the others.
};

} // namespace

void cable(Plan& plan)
{
    // Routing writes only the links' lengths and the trays, which the sets do not depend on.
    auto routing = inBackground(plan.links.size(), [&plan] { routeLinks(plan); });
    const CageNumbers cages(plan);
    const std::vector<int> sets = findLinkSets(plan, cages);
    Cabler cabler(plan, cages);
    routing.get();
    stopIfCancelled();
    cabler.equipAll(sets);
}

std::optional<std::vector<int>> recable(Plan& plan, const Plan& earlier)
{
    auto routing = inBackground(earlier.links.size(), [&] { return rerouteLinks(plan, earlier); });
    const CageNumbers cages(plan);
    Cabler cabler(plan, cages);
    std::vector<int> rerouted;
    for (const auto& [link, route] : routing.get()) {
        plan.links[link].route = route;
        rerouted.push_back(link);
    }
    stopIfCancelled();
    return cabler.equipAgain(setsHolding(plan, rerouted));
}

} // namespace spinewright
