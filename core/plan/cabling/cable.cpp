#include "core/base/background.h"
#include "core/plan/cabling/kept_cables.h"
#include "core/plan/cabling/link_sets.h"
#include "core/plan/cabling/set_in_hand.h"
#include "core/plan/stages.h"

#include <deque>
#include <mutex>
#include <ranges>

namespace spinewright {

namespace {

/// Gives sets of links their media. Several can work on one plan at once, each on sets of its own.
class Cabler {
public:
    /// Is given each link that goes through a trunk.
    using OnTrunked = std::function<void(Link&, const TrunkLeg&)>;

    Cabler(Plan& plan, const CageNumbers& cages, std::mutex& numbering, OnTrunked onTrunked)
        : m_plan(plan), m_links(plan.links.edit()), m_numbering(numbering), m_onTrunked(std::move(onTrunked)),
          m_chooser(plan.design), m_trunkWays(plan), m_set(plan, cages, m_trunkWays)
    {
    }

    void equip(std::span<const int> sets, KeptCables* kept = nullptr)
    {
        m_kept = kept;
        for (const int first : sets) {
            m_set.take(first);
            if (!m_kept || m_set.chosenByHand() || !m_kept->keepAll(m_set.links()))
                equipSet();
        }
    }

private:
    const std::optional<MediaChoice>& choose()
    {
        const auto longestPath = [this](const Part& fibre) { return m_set.longestPathWith(fibre); };
        if (const std::optional<MediaChoice> chosen = m_set.chosenByHand()) {
            m_optics = m_chooser.complete(m_set.cages(), longestPath, *chosen);
            return m_optics;
        }
        if (const Part* built = m_kept ? m_kept->fibreAmong(m_set.links()) : nullptr) {
            m_optics = m_chooser.chooseOptics(
                m_set.cages(), [&](const Part& fibre) { return &fibre == built ? longestPath(fibre) : std::nullopt; });
            if (m_optics)
                return m_optics;
        }
        return m_set.hasTrunked() ? m_chooser.recallOptics(m_set.cages(), longestPath)
                                  : m_chooser.recall(m_set.cages());
    }

    int numberOf(const LinkMedia& media)
    {
        // From the back, as like links follow each other.
        for (const auto& [known, number] : std::views::reverse(m_numbers))
            if (known == media)
                return number;
        const std::scoped_lock lock(m_numbering);
        return m_numbers.emplace_back(media, m_plan.numberOf(media)).second;
    }

    void equipSet()
    {
        const std::optional<MediaChoice>& choice = choose();
        if (!choice)
            return;
        const std::vector<int>& members = m_set.links();
        const bool isAssembly = choice->modules.empty();
        const auto moduleAt = [&](int place) { return isAssembly ? nullptr : choice->modules[place]; };
        for (int member = 0; member < countOf(members); ++member) {
            Link& link = m_links[members[member]];
            const auto& [lower, upper] = m_set.places()[member];
            const LinkMedia media{choice->cable, moduleAt(lower), moduleAt(upper)};
            if (m_kept && !isAssembly && m_kept->keepIfAlike(link, media))
                continue;
            link.medium = choice->medium;
            link.media = numberOf(media);
            if (!isAssembly && m_set.isTrunked(link)) {
                m_onTrunked(link, m_trunkWays.measure(link, *choice->cable));
                continue;
            }
            const Metres needed = isAssembly ? m_set.cages().longest : link.route;
            if (const Metres* length = link.isListed ? &needed : stockedLength(*choice->cable, needed))
                link.length = *length;
            if (isAssembly && members.size() > 1)
                std::tie(link.assembly, link.leg) = std::pair(members.front(), member);
        }
        if (m_kept && isAssembly)
            m_kept->keepAssembly(members);
    }

    Plan& m_plan;
    std::vector<Link>& m_links;
    std::mutex& m_numbering; ///< Guards the plan's linkMedia.
    OnTrunked m_onTrunked;
    MediaChooser m_chooser;
    TrunkWays m_trunkWays;
    SetInHand m_set;
    KeptCables* m_kept = nullptr;
    std::optional<MediaChoice> m_optics;
    std::vector<std::pair<LinkMedia, int>> m_numbers;
};

} // namespace

void cable(Plan& plan)
{
    // Routing writes only the links' lengths and the trays, which the sets do not depend on.
    auto routing = inBackground(plan.links.size(), [&plan] { routeLinks(plan); });
    const CageNumbers cages(plan);
    const std::vector<int> sets = findLinkSets(plan, cages);
    std::mutex numbering;
    TrunkLayer trunks(plan);
    Cabler first(plan, cages, numbering, [&](Link& link, const TrunkLeg& leg) { trunks.lay(link, leg); });
    routing.get();
    stopIfCancelled();
    if (plan.built) {
        KeptCables kept(plan, trunks);
        first.equip(sets, &kept);
        kept.finish();
    } else {
        // Trunks are filled in the order of the sets, so the second half's legs wait for the first's.
        const std::size_t half = sets.size() / 2;
        std::deque<std::pair<Link*, TrunkLeg>> waiting;
        auto second = inBackground(plan.links.size(), [&] {
            Cabler(plan, cages, numbering, [&](Link& link, const TrunkLeg& leg) {
                waiting.emplace_back(&link, leg);
            }).equip(std::span(sets).subspan(half));
        });
        first.equip(std::span(sets).first(half));
        second.get();
        for (const auto& [link, leg] : waiting)
            trunks.lay(*link, leg);
    }
    trunks.addPanels();
}

std::optional<std::vector<int>> recable(Plan& plan, const Plan& earlier)
{
    auto routing = inBackground(earlier.links.size(), [&] { return newRoutes(plan, earlier); });
    std::vector<Link>& links = plan.links.edit();
    const CageNumbers cages(plan);
    std::mutex numbering;
    TrunkLayer trunks(plan);
    bool trunksHold = true;
    Cabler cabler(plan, cages, numbering,
                  [&](Link& link, const TrunkLeg& leg) { trunksHold = trunks.lay(link, leg) && trunksHold; });
    std::vector<int> rerouted;
    for (const auto& [link, route] : routing.get()) {
        links[link].route = route;
        rerouted.push_back(link);
    }
    stopIfCancelled();

    const WholeSets changed = setsHolding(plan, rerouted);
    for (const int id : changed.links) {
        Link& link = links[id];
        std::tie(link.length, link.medium, link.media, link.leg, link.assembly) =
            std::tuple(link.route, std::nullopt, noIndex, link.trunk == noIndex ? 0 : link.leg, noIndex);
    }
    cabler.equip(changed.firsts);
    const auto hasLeftTrunk = [&](int id) {
        return links[id].trunk != noIndex &&
               (links[id].media == noIndex || !plan.linkMedia[links[id].media].lowerModule);
    };
    if (!trunksHold || trunks.needsPanels() || std::ranges::any_of(changed.links, hasLeftTrunk))
        return std::nullopt;
    return changed.links;
}

} // namespace spinewright
