#include "core/plan/cabling/link_sets.h"

#include "core/base/partition.h"

namespace spinewright {

std::vector<int> findLinkSets(Plan& plan, const CageNumbers& cages)
{
    const std::vector<Link>& links = plan.links.read();
    // Cages are numbered again as they are first used, which gives the sets their order, and so the trunks theirs.
    std::vector<int> usedAs(cages.count(), noIndex);
    int used = 0;
    const auto use = [&](const LinkEnd& end) {
        int& number = usedAs[cages.of(end)];
        if (number == noIndex)
            number = used++;
        return number;
    };
    Partition sets(std::min(cages.count(), 2 * countOf(links)));
    std::vector<int> lowerCageOf(links.size());
    for (int link = 0; link < countOf(links); ++link) {
        lowerCageOf[link] = use(links[link].lower);
        sets.join(lowerCageOf[link], use(links[link].upper));
    }

    // By the cage at each set's root.
    std::vector<int> firsts(used, noIndex);
    std::vector<int> lasts(used);
    std::vector<int>& next = plan.nextInSet.edit();
    next.resize(links.size());
    for (int link = 0; link < countOf(links); ++link) {
        const int root = sets.root(lowerCageOf[link]);
        if (firsts[root] == noIndex)
            firsts[root] = link;
        else
            next[lasts[root]] = link;
        lasts[root] = link;
        next[link] = firsts[root];
    }
    std::erase(firsts, noIndex);
    return firsts;
}

WholeSets setsHolding(const Plan& plan, const std::vector<int>& links)
{
    std::vector<bool> isSeen(plan.links.size());
    WholeSets sets;
    for (int link : links) {
        if (isSeen[link])
            continue;
        int& first = sets.firsts.emplace_back(link);
        for (; !isSeen[link]; link = plan.nextInSet[link]) {
            isSeen[link] = true;
            sets.links.push_back(link);
            first = std::min(first, link);
        }
    }
    return sets;
}

} // namespace spinewright
