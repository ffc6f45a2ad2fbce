#include "core/base/background.h"
#include "core/base/partition.h"
#include "core/plan/media_choice.h"
#include "core/plan/routes.h"
#include "core/plan/stages.h"
#include "core/plan/trunks.h"

#include "core/base/cancellation.h"

#include <cmath>
#include <utility>

namespace spinewright {
namespace {

class Cabler {
public:
    explicit Cabler(Plan& plan) : m_plan(plan), m_chooser(plan.design), m_trunks(plan) {}

    void run()
    {
        // Routing writes only the links' lengths and the trays, which the cages do not depend on.
        auto routing = inBackground(m_plan.links.size(), [this] {
            routeLinks(m_plan);
            layTrays(m_plan);
        });
        findCages();
        chainSets();
        routing.get();
        stopIfCancelled();
        equipEachSet();
        m_trunks.addPanels();
    }

private:
    void findCages()
    {
        std::vector<int> firstCage{0};
        for (const Device& device : m_plan.devices)
            firstCage.push_back(firstCage.back() + (device.links > 0 ? device.part->cageCount() : 0));
        std::vector<int> usedAs(firstCage.back(), noIndex);
        const auto use = [&](const LinkEnd& end, Gbps gbps) {
            int& id = usedAs[firstCage[end.device] + end.port.cage];
            if (id == noIndex) {
                const Device& device = m_plan.devices[end.device];
                id = countOf(m_cages);
                m_cages.push_back(
                    {end.device, bankOfCage(*device.part, end.port.cage).form, end.port.ways, isSwitch(device.role)});
            }
            ++m_cages[id].links;
            m_cages[id].gbps = std::max(m_cages[id].gbps, gbps);
            return id;
        };
        m_linkCages.reserve(m_plan.links.size());
        m_cages.reserve(std::min(usedAs.size(), 2 * m_plan.links.size()));
        for (const Link& link : m_plan.links)
            m_linkCages.push_back({use(link.lower, link.gbps), use(link.upper, link.gbps)});
    }

    /// Links that share a cage, directly or through others, are a set and get one medium.
    void chainSets()
    {
        Partition sets(countOf(m_cages));
        for (const auto& [lower, upper] : m_linkCages)
            sets.join(lower, upper);
        m_firstInSet.assign(m_cages.size(), noIndex);
        m_nextInSet.resize(m_plan.links.size());
        for (int link = countOf(m_nextInSet) - 1; link >= 0; --link)
            m_nextInSet[link] = std::exchange(m_firstInSet[sets.root(m_linkCages[link][0])], link);
    }

    void equipEachSet()
    {
        m_placeInSet.assign(m_cages.size(), noIndex);
        std::vector<int> links;
        std::vector<UsedCage> cages;
        std::vector<Metres> routes;
        for (const int head : m_firstInSet) {
            links.clear();
            cages.clear();
            routes.clear();
            for (int link = head; link != noIndex; link = m_nextInSet[link]) {
                links.push_back(link);
                routes.push_back(m_plan.links[link].route);
                for (const int cage : m_linkCages[link]) {
                    if (m_placeInSet[cage] != noIndex)
                        continue;
                    m_placeInSet[cage] = countOf(cages);
                    cages.push_back(m_cages[cage]);
                }
            }
            if (!links.empty())
                equip(links, {cages, routes});
        }
    }

    const std::optional<MediaChoice>& chooseFor(const std::vector<int>& links, const CageSet& set)
    {
        if (std::ranges::none_of(links, [&](int id) { return m_trunks.carries(m_plan.links[id]); }))
            return m_chooser.recall(set);
        m_throughTrunks =
            m_chooser.chooseOptics(set, [&](const Part& fibre) { return m_trunks.longestPath(links, fibre); });
        return m_throughTrunks;
    }

    void equip(const std::vector<int>& links, const CageSet& set)
    {
        const std::optional<MediaChoice>& choice = chooseFor(links, set);
        if (!choice)
            return;
        const bool isAssembly = choice->modules.empty();
        const Metres longest = std::ranges::max(set.routes);
        const auto moduleAt = [&](int cage) { return isAssembly ? nullptr : choice->modules[m_placeInSet[cage]]; };
        int leg = 0;
        for (const int id : links) {
            Link& link = m_plan.links[id];
            link.medium = choice->medium;
            link.bought = m_plan.numberOf({choice->cable, moduleAt(m_linkCages[id][0]), moduleAt(m_linkCages[id][1])});
            if (m_trunks.carries(link)) {
                m_trunks.lay(link, *choice->cable);
                continue;
            }
            link.length = stockedLength(*choice->cable, isAssembly ? longest : link.route).value_or(link.route);
            if (isAssembly && links.size() > 1) {
                link.assembly = links.front();
                link.leg = leg++;
            }
        }
    }

    Plan& m_plan;
    MediaChooser m_chooser;
    TrunkLayer m_trunks;
    std::optional<MediaChoice> m_throughTrunks;
    std::vector<UsedCage> m_cages;
    std::vector<int> m_placeInSet; ///< By cage.
    std::vector<int> m_firstInSet; ///< By the cage at a set's root.
    std::vector<int> m_nextInSet;  ///< By link.
    std::vector<std::array<int, 2>> m_linkCages;
};

} // namespace

void cable(Plan& plan)
{
    Cabler(plan).run();
}

} // namespace spinewright
