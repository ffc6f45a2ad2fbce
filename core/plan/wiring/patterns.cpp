#include "core/plan/wiring/patterns.h"

#include "core/plan/wiring/kept_links.h"

namespace spinewright {

namespace {

void spreadWithin(const PatternInput& input, const std::vector<int>& lowers, const std::vector<int>& uppers,
                  int linksEach, std::vector<WantedLinks>& wanted)
{
    if (!input.kept || !input.kept->spread(lowers, uppers, linksEach, wanted))
        spreadEvenly(lowers, uppers, linksEach, wanted);
}

} // namespace

void spreadOverAll(const PatternInput& input, int linksEach, std::vector<WantedLinks>& wanted)
{
    spreadWithin(input, input.lowers, input.uppers, linksEach, wanted);
}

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

void alignRails(const PatternInput& input, const std::vector<int>& nics, int leavesPerBlock,
                std::optional<int> railsPerLeaf, std::vector<WantedLinks>& wanted)
{
    const int rails = countOf(nics);
    const int blocks = std::max(1, countOf(input.uppers) / leavesPerBlock);
    const int hostsPerBlock = divideRoundingUp(input.lowerCapacity, blocks);
    const std::vector<int> keptBlocks =
        input.kept && blocks > 1 ? input.kept->blocksOf(input, leavesPerBlock, hostsPerBlock) : std::vector<int>();
    std::vector<int> leafInBlock(rails);
    for (int rail = 0; rail < rails; ++rail)
        leafInBlock[rail] = railsPerLeaf ? rail / *railsPerLeaf : rail * leavesPerBlock / rails;
    for (int host = 0; host < countOf(input.lowers); ++host) {
        const int block = keptBlocks.empty() ? host / hostsPerBlock : keptBlocks[host];
        for (int rail = 0; rail < rails; ++rail)
            if (const int leaf = (block * leavesPerBlock) + leafInBlock[rail]; leaf < countOf(input.uppers))
                wanted.push_back(
                    {input.lowers[host], input.uppers[leaf], 1, (nics[rail] * input.planes) + input.plane});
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
        spreadWithin(input, byPosition[position], {first, first + share}, linksEach, wanted);
    }
}

void takeSparePorts(const PatternInput& input, std::vector<int> spare, int linksEach, std::vector<WantedLinks>& wanted)
{
    for (const int lower : input.lowers) {
        for (int link = 0; link < linksEach && !spare.empty(); ++link) {
            auto roomiest = std::ranges::max_element(spare);
            const auto built = std::ranges::find(input.uppers, input.kept ? input.kept->upperOf(lower, link) : noIndex);
            if (built != input.uppers.end() && spare[built - input.uppers.begin()] > 0)
                roomiest = spare.begin() + (built - input.uppers.begin());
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
            spreadWithin(input, hosts, switchesByRack[rack], linksEach, wanted);
        else
            unserved.insert(unserved.end(), hosts.begin(), hosts.end());
    }
    return unserved;
}

} // namespace spinewright
