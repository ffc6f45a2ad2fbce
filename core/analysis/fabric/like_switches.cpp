#include "core/analysis/fabric/like_switches.h"

#include <numeric>
#include <unordered_map>

namespace spinewright {

namespace {

using Digest = std::uint64_t;

/// The finaliser of SplitMix64, so that sums of digests do not collide.
Digest scrambled(Digest value)
{
    value += 0x9e3779b97f4a7c15U;
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31U);
}

/// Numbers the different digests, and returns how many there are.
int classify(const std::vector<Digest>& digests, std::vector<int>& classOf)
{
    std::unordered_map<Digest, int> numbers;
    for (std::size_t vertex = 0; vertex < digests.size(); ++vertex)
        classOf[vertex] = numbers.try_emplace(digests[vertex], countOf(numbers)).first->second;
    return countOf(numbers);
}

/// Each switch's digest takes in those of its neighbours.
std::vector<Digest> refined(const FabricGraph& graph, const std::vector<Digest>& digests)
{
    std::vector<Digest> next(digests.size());
    std::ranges::transform(digests, next.begin(), [](Digest digest) { return scrambled(~digest); });
    for (const FabricGraph::Trunk& trunk : graph.trunks) {
        next[trunk.lower] += scrambled(digests[trunk.upper] + trunk.capacity);
        next[trunk.upper] += scrambled(digests[trunk.lower] + trunk.capacity);
    }
    return next;
}

} // namespace

MergedSwitches mergeLikeSwitches(const FabricGraph& graph, const std::vector<Capacity>& fed,
                                 const std::vector<Capacity>& drained)
{
    std::vector<Digest> digests(fed.size());
    for (std::size_t vertex = 0; vertex < fed.size(); ++vertex)
        digests[vertex] = scrambled(scrambled(fed[vertex]) + drained[vertex]);
    MergedSwitches merged{.classOf = std::vector<int>(fed.size())};
    int classes = classify(digests, merged.classOf);
    // A fabric that is still coming apart after so many rounds has little that is alike.
    constexpr int mostRounds = 12;
    for (int round = 0, before = 0; classes != before; ++round) {
        digests = refined(graph, digests);
        if (round == mostRounds)
            std::iota(digests.begin(), digests.end(), 0);
        before = std::exchange(classes, classify(digests, merged.classOf));
    }

    merged.graph.switches.resize(classes);
    merged.fed.resize(classes);
    merged.drained.resize(classes);
    for (std::size_t vertex = 0; vertex < fed.size(); ++vertex) {
        merged.fed[merged.classOf[vertex]] += fed[vertex];
        merged.drained[merged.classOf[vertex]] += drained[vertex];
    }
    std::unordered_map<long long, int> places;
    std::vector<FabricGraph::Trunk>& trunks = merged.graph.trunks;
    int last = noIndex;
    for (const FabricGraph::Trunk& trunk : graph.trunks) {
        const int lower = merged.classOf[trunk.lower];
        const int upper = merged.classOf[trunk.upper];
        if (lower == upper)
            continue;
        if (last == noIndex || trunks[last].lower != lower || trunks[last].upper != upper)
            last = places.try_emplace((1LL * lower * classes) + upper, countOf(trunks)).first->second;
        if (last == countOf(trunks))
            trunks.push_back({lower, upper});
        trunks[last].capacity += trunk.capacity;
    }
    return merged;
}

FabricGraph withTwinTopsJoined(const FabricGraph& graph)
{
    std::vector<Digest> digests(graph.switches.size());
    std::vector<bool> isTop(digests.size(), true);
    graph.forEachHostClass([&](const FabricGraph::HostClass& hosts) {
        for (const FabricGraph::Attachment& attachment : hosts.attachments)
            isTop[attachment.leaf] = false;
    });
    for (const FabricGraph::Trunk& trunk : graph.trunks) {
        isTop[trunk.lower] = false;
        digests[trunk.upper] += scrambled(scrambled(trunk.lower) + trunk.capacity + graph.tiers[trunk.upper]);
    }
    std::unordered_map<Digest, int> firsts;
    std::vector<int> twins(digests.size());
    for (int vertex = 0; vertex < countOf(twins); ++vertex)
        ++twins[isTop[vertex] ? firsts.try_emplace(digests[vertex], vertex).first->second : vertex];
    FabricGraph joined{graph.switches, graph.tiers, {}, graph.nodes, graph.storage, graph.others};
    for (const FabricGraph::Trunk& trunk : graph.trunks)
        if (twins[trunk.upper] > 0)
            joined.trunks.push_back({trunk.lower, trunk.upper, trunk.capacity * twins[trunk.upper]});
    return joined;
}

} // namespace spinewright
