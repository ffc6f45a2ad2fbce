#include "core/plan/wiring/patterns.h"

namespace spinewright {

void spreadEvenly(const std::vector<int>& lowers, const std::vector<int>& uppers, int linksEach,
                  std::vector<WantedLinks>& wanted)
{
    const int count = countOf(uppers);
    if (count == 0)
        return;
    const int toAll = linksEach / count;
    const int extra = linksEach % count;
    const auto wrapped = [count](int place) { return place < count ? place : place - count; };
    int first = 0;
    for (const int lower : lowers) {
        for (int step = 0; step < (toAll > 0 ? count : extra); ++step) {
            const int upper = toAll > 0 ? step : wrapped(first + step);
            const bool getsExtra = wrapped(upper - first + count) < extra;
            wanted.push_back({lower, uppers[upper], toAll + (getsExtra ? 1 : 0)});
        }
        first = (first + extra) % count;
    }
}

void alignRails(const PatternInput& input, int rails, int leavesPerBlock, std::optional<int> railsPerLeaf,
                std::vector<WantedLinks>& wanted)
{
    const int blocks = std::max(1, countOf(input.uppers) / leavesPerBlock);
    const int hostsPerBlock = divideRoundingUp(input.lowerCapacity, blocks);
    for (int host = 0; host < countOf(input.lowers); ++host) {
        for (int rail = 0; rail < rails; ++rail) {
            const int inBlock = railsPerLeaf ? rail / *railsPerLeaf : rail * leavesPerBlock / rails;
            const int leaf = ((host / hostsPerBlock) * leavesPerBlock) + inBlock;
            if (leaf < countOf(input.uppers))
                wanted.push_back({input.lowers[host], input.uppers[leaf], 1, (rail * input.planes) + input.plane});
        }
    }
}

void alignSwitches(const Plan& plan, const PatternInput& input, int positions, int linksEach,
                   std::vector<WantedLinks>& wanted)
{
    const std::ptrdiff_t share = countOf(input.uppers) / positions;
    std::vector<std::vector<int>> byPosition(positions);
    for (const int lower : input.lowers)
        byPosition[plan.devices[lower].index % positions].push_back(lower);
    for (int position = 0; position < positions; ++position) {
        const auto first = input.uppers.begin() + (position * share);
        spreadEvenly(byPosition[position], {first, first + share}, linksEach, wanted);
    }
}

void takeSparePorts(const PatternInput& input, std::vector<int> spare, int linksEach, std::vector<WantedLinks>& wanted)
{
    for (const int lower : input.lowers) {
        for (int link = 0; link < linksEach && !spare.empty(); ++link) {
            const auto roomiest = std::ranges::max_element(spare);
            --*roomiest;
            wanted.push_back({lower, input.uppers[roomiest - spare.begin()]});
        }
    }
}

std::vector<int> wireWithinRacks(const Plan& plan, const PatternInput& input, int linksEach,
                                 std::vector<WantedLinks>& wanted)
{
    std::map<int, std::vector<int>> hostsByRack;
    std::map<int, std::vector<int>> switchesByRack;
    for (const int host : input.lowers)
        hostsByRack[plan.devices[host].rack].push_back(host);
    for (const int upper : input.uppers)
        switchesByRack[plan.devices[upper].rack].push_back(upper);
    std::vector<int> unserved;
    for (const auto& [rack, hosts] : hostsByRack) {
        if (switchesByRack.contains(rack))
            spreadEvenly(hosts, switchesByRack[rack], linksEach, wanted);
        else
            unserved.insert(unserved.end(), hosts.begin(), hosts.end());
    }
    return unserved;
}

} // namespace spinewright
